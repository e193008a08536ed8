package web_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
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
	spend().send().want(http.StatusOK, "In the kitty: −$16").press("Take back").want(http.StatusOK, "In the kitty: −$8", "Put back")
	spend().with("amount", "8.005").send().wantRefusal(http.StatusUnprocessableEntity)
}

func TestANameLikeASubsIsAskedAbout(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	c.page("people").form("As a sub").with("name", "Pat Quill").send()
	asked := c.page().button("No-m1").send().form("Save").with("name", "Pat").send()
	asked.want(http.StatusConflict, "Who do you mean?").press("Yes, Pat Quill").want(http.StatusOK, "Sub: Pat Quill")
	asked = c.page().button("No-m2").send().form("Save").with("name", "Pat").send()
	asked.press("someone new").want(http.StatusOK, "For Ann", "For Bea")
}

func TestAPastNightIsTypedCorrectedAndRemoved(t *testing.T) {
	c := newSite(t).circle("Ann\nBea\nCy")
	form := c.page("past").form("Save this night").with("day", "2020-02-13").with("m1.wins", "14").with("m1.winnings", "12.50").with("bear", "m2")
	if refused := form.with("m2.wins", "lots").send().want(http.StatusUnprocessableEntity, "Bea: “lots” is not a number"); refused.value("m1.wins") != "14" {
		t.Error("a refusal lost what was typed")
	}
	form.with("m2.wins", "9").send()
	night := form.send().want(http.StatusOK, "Ann 14 $12.50", "Bea 9").wantNo("Cy")
	edit := func() screen { return c.open(strings.Replace(night.address, "/night/", "/past/", 1)) }
	edit().form("Save this night").with("m2.wins", "19").send()
	c.page("season").want(http.StatusOK, "1 night", "Bea has had the Bear", "Most wins: 19", "Most won: $12.50")
	edit().press("Yes, remove it").want(http.StatusOK, "Each night is added here")
}

func TestTheClubsRulesAndPrizesReachItsNextNight(t *testing.T) {
	c := newSite(t).circle("Ann\nBea")
	c.page("house-rules").form("Save the rules").with("games", "3").send().want(http.StatusOK, "Back to the club")
	c.page("money").form("Save").with("buy-in", "7").send().want(http.StatusOK, "Saved.").wantNo("Mark who has paid")
	c.page("look").button("theme-winter").send()
	c.page().press("Host this night").want(http.StatusOK, "The 2 who haven’t said are coming", "Back to the club")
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
	other := circle{c.visitor.site.visitor(), c.id}
	other.open(c.page("links").press("Make a link for a co-organiser").value("co-organiser-link")).want(http.StatusOK, "Tick them off")
	oldCode := c.page("links").value("recovery")
	newCode := c.page("links").press("Yes, cancel them").want(http.StatusOK, "Only this device").value("recovery")
	other.page().want(http.StatusUnauthorized, "no longer works")
	other.open("/").form("Join").with("code", oldCode).send().want(http.StatusNotFound, "The first eight letters are right")
	other.open("/").form("Join").with("code", newCode).send().want(http.StatusOK, "Tick them off")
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
	feed, err := ics.ParseCalendar(bytes.NewReader(c.site.visitor().fetch(c.state().FeedPath())))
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
