package web_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	ics "github.com/arran4/golang-ical"

	"bunco/internal/club"
	"bunco/internal/live"
)

// A circle is a club that was started on its form, in its organiser's browser.
type circle struct {
	*visitor
	id club.ID
}

func (s *site) circle(people string) circle {
	v := s.visitor()
	made := v.open("/club").form("Start the club").with("name", "Divas").with("text", people).with("buy-in", "5").with("zone", "America/Toronto").send()
	return circle{v, club.ID(strings.TrimPrefix(made.want(http.StatusOK, "Copy the invitation").address, "/c/"))}
}

func (c circle) page(parts ...string) screen { return c.open(club.Path(c.id, parts...)) }

func (c circle) state() *club.State {
	state, err := c.events.Club(c.t.Context(), c.id)
	must(c.t, err)
	return state
}

func TestABadClubIsRefusedAndNothingTypedIsLost(t *testing.T) {
	form := func() filledForm {
		return newSite(t).visitor().open("/club").form("Start the club").with("name", "Divas").with("text", "Ann\nBea")
	}
	for field, value := range map[string]string{"buy-in": "five", "time": "late", "week": "9", "dice": "loaded", "zone": "Mars/Base"} {
		refused := form().with(field, value).send()
		if refused.status < http.StatusBadRequest || refused.status >= http.StatusInternalServerError || refused.value("name") != "Divas" || !strings.Contains(refused.text(), "Ann Bea") {
			t.Errorf("%s=%s answered %d: %s", field, value, refused.status, refused.text())
		}
	}
}

func TestAnEntrySentTwiceCountsOnceAndAnotherLikeItCountsToo(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	spend := func() filledForm { return c.page("kitty").form("We spent it").with("note", "Dice").with("amount", "8") }
	first := spend()
	first.send()
	first.send().want(http.StatusOK, "In the kitty: −$8")
	spend().send().want(http.StatusOK, "In the kitty: −$16").press("Cross out").want(http.StatusOK, "In the kitty: −$8", "Put back")
	spend().with("amount", "8.005").send().wantRefusal(http.StatusUnprocessableEntity)
}

func TestANameLikeASubsIsAskedAbout(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	c.page("people").form("As a sub").with("name", "Pat Quill").send()
	asked := c.page().button("No-m1").send().form("Save").with("name", "Pat").send()
	asked.want(http.StatusConflict, "Who do you mean?").press("Yes, Pat Quill").want(http.StatusOK, "Sub: Pat Quill")
	asked = c.page().button("No-m2").send().form("Save").with("name", "Pat").send()
	asked.press("No, Pat is someone new").want(http.StatusOK, "For Ann", "For Bea")
}

func TestAPastNightIsTypedCorrectedAndRemoved(t *testing.T) {
	c := newSite(t).circle("Ann\nBea\nCy")
	form := c.page("past").form("Save this night").with("day", "2020-02-13").with("m1.wins", "14").with("m1.winnings", "12.50").with("bear", "m2")
	if refused := form.with("m2.wins", "lots").send().want(http.StatusUnprocessableEntity, "Bea: “lots” is not a number"); refused.value("m1.wins") != "14" {
		t.Error("a refusal lost what was typed")
	}
	form.with("m2.wins", "9").send()
	night := form.send().want(http.StatusOK, "Ann14$12.50", "Bea9").wantNo("Cy")
	edit := func() screen { return c.open(strings.Replace(night.address, "/night/", "/past/", 1)) }
	edit().form("Save this night").with("m2.wins", "19").send()
	c.page("season").want(http.StatusOK, "1 night", "Bea has had the Bear", "Most wins: 19", "Most prize money: $12.50")
	edit().press("Yes, remove it").want(http.StatusOK, "Each night is added here")
}

func TestTheClubsRulesAndPrizesReachItsNextNight(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	c.page("house-rules").form("Save the rules").with("games", "3").send().want(http.StatusOK, "Back to the club")
	c.page("money").form("Save").with("buy-in", "7").send().want(http.StatusOK, "Saved.").wantNo("Mark who has paid")
	c.page("look").button("theme-winter").send()
	c.page().press("Get this night ready").want(http.StatusOK, "The 2 who haven’t said are coming", "Back to the club")
	e, err := c.events.Event(c.state().EventID(c.state().Coming()))
	must(t, err)
	must(t, e.Read(func(v live.View) {
		if got := fmt.Sprint(v.Game.Rules.Games, " ", v.Pot.BuyIn, " ", v.Look.Theme); got != "3 7 winter" {
			t.Errorf("the night has games, buy-in and theme %s", got)
		}
	}))
}

func TestCancellingOtherOrganisersKeepsThisOneIn(t *testing.T) {
	c := newSite(t).circle("Ann")
	other := circle{c.site.visitor(), c.id}
	other.open(c.page("links").press("Make a link for a co-organiser").value("co-organiser-link")).want(http.StatusOK, "Mark their answers")
	oldCode := c.page("links").value("recovery")
	newCode := c.page("links").press("Yes, cancel them").want(http.StatusOK, "Only this device").value("recovery")
	other.page().want(http.StatusUnauthorized, "no longer works")
	other.open("/").form("Join").with("code", oldCode).send().want(http.StatusNotFound, "The first eight letters are right")
	other.open("/").form("Join").with("code", newCode).send().want(http.StatusOK, "Mark their answers")
}

func TestAClubIsCarriedToAnotherSiteAndDeleted(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	c.page("kitty").form("It came in").with("note", "The jar").with("amount", "42").send()
	there := newSite(t).visitor().bring(c.fetch(club.Path(c.id, "download", "club")))
	there.want(http.StatusOK, "Ann is hosting").open(there.address+"/kitty").want(http.StatusOK, "In the kitty: $42")
	c.open("/").want(http.StatusOK, "Divas")
	c.page("file").press("Yes, delete it for good").wantNo("Divas")
	c.page().want(http.StatusNotFound)
}

func TestTheCalendarHasAYearOfEveningsAtTheSameLocalTime(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	skipped := c.state().Ahead()[3]
	c.page("year", string(skipped.ID)).press("Skip this night").want(http.StatusOK, "This night is skipped")
	feed, err := ics.ParseCalendar(bytes.NewReader(c.site.visitor().fetch(c.state().FeedPath(club.Caller{Role: club.Member, Person: "m1"}))))
	must(t, err)
	toronto, err := time.LoadLocation("America/Toronto")
	must(t, err)
	if len(feed.Events()) != 12 {
		t.Fatalf("it has %d nights", len(feed.Events()))
	}
	for i, night := range feed.Events() {
		starts, err := night.GetStartAt()
		must(t, err)
		if starts = starts.In(toronto); starts.Format("Mon 15:04") != "Thu 19:00" || (starts.Day()+6)/7 != 2 {
			t.Errorf("a night starts at %v", starts)
		}
		if cancelled := night.GetProperty(ics.ComponentPropertyStatus) != nil; cancelled != (i == 3) {
			t.Errorf("night %d is cancelled: %v", i, cancelled)
		}
	}
}

func (v *visitor) fetch(path string) []byte {
	v.t.Helper()
	r, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.url+path, nil)
	must(v.t, err)
	answer, err := v.client.Do(r)
	must(v.t, err)
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	must(v.t, err)
	return content
}

func TestAPastNightIsCorrectedAnyNumberOfTimesAndNeverDoubled(t *testing.T) {
	c := newSite(t).circle("Ann")
	first := c.page("past").form("Save this night").with("day", "2020-02-13").with("m1.wins", "10").with("m1.winnings", "$4")
	edit := strings.Replace(first.send().address, "/night/", "/past/", 1)
	for _, wins := range []string{"12", "10", "12"} {
		c.open(edit).form("Save this night").with("m1.wins", wins).send().want(http.StatusOK, "Ann"+wins+"$4")
	}
	first.with("m1.wins", "11").send().want(http.StatusConflict, "typed in already")
}

func TestADebtIsSettledOnce(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	kitty := c.page("kitty").form("Put them down as owed").with("amount", "10").send().want(http.StatusOK, "$20 in all")
	kitty.button("paid-m1").send().want(http.StatusOK, "In the kitty: $10", "✓ Paid", "$10 in all")
	kitty.button("paid-m1").send().want(http.StatusConflict, "has changed since you saw it", "In the kitty: $10")
}

func TestAPhoneNumberTypedAfterANameIsNotPartOfIt(t *testing.T) {
	c := newSite(t).circle("Ann")
	c.page("people").form("As a sub").with("name", "Tina Ray 555-201-0020").send()
	if subs := c.state().With(club.Sub); len(subs) != 1 || subs[0].Name != "Tina Ray" || subs[0].Phone != "555-201-0020" {
		t.Errorf("the subs are %+v", subs)
	}
}

func TestNamingASubDoesNotSendAwayOneWhoSaidYes(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	c.page("people").form("As a sub").with("name", "Tina").send()
	c.page().button("No-m1").send().button("No-m2").send().button("Yes-m3").send().want(http.StatusOK, "For Ann")
	ann := c.site.visitor().open(club.LinkPath(c.id, c.state().TokenOf("m1")))
	ann.want(http.StatusOK).request(http.MethodPost, ann.address, url.Values{"do": {"name-sub"}, "night": {string(c.state().Coming().ID)}, "person": {"m1"}, "name": {"Wanda"}})
	c.page().want(http.StatusOK, "Tina (for Bea)", "Wanda (for Ann)")
}

func TestANightsHostCannotOutlastHerTurn(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	host := c.site.visitor().open(club.LinkPath(c.id, c.state().TokenOf("m1"))).press("Get this night ready")
	pages := strings.TrimSuffix(host.address, "host")
	host.open(pages+"links").form("Make a link for a co-host").send().want(http.StatusForbidden, "only the club’s organiser")
	host.open(pages+"again").form("Yes, delete it for good").send().want(http.StatusForbidden, "only the club’s organiser")
	c.page("night", string(c.state().Coming().ID), "go").open(pages+"again").want(http.StatusOK, "leave the kitty").press("Yes, delete it for good").want(http.StatusOK)
}

func TestAMembersCalendarKeepsHomesPrivateAndEndsWhenSheLeaves(t *testing.T) {
	c := newSite(t).circle("Ann\nBea\nCy")
	for id, home := range map[string]string{"m1": "1 Elm Street", "m2": "2 Oak Road"} {
		c.page("people", id).form("Save the details").with("place", home).send().want(http.StatusOK)
	}
	feed := c.state().FeedPath(club.Caller{Role: club.Member, Person: "m3"})
	if text := string(c.fetch(feed)); strings.Count(text, "Elm Street") != 1 || strings.Contains(text, "Oak Road") {
		t.Errorf("it should give only the coming night's address: %s", text)
	}
	c.page("people", "m3").form("Save the details").with("status", "left").send()
	c.open(feed).want(http.StatusUnauthorized)
}
