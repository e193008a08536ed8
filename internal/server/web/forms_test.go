package web_test

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/live"
	"bunco/internal/text/names"
)

func TestHowYouPlaySetsThePaceWhateverTheRules(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		way, preset string
		dice        rules.Dice
		pace        rules.Pace
		rounds      int
	}{
		{"days", "hall", rules.Rolled, rules.Forum().Pace, 20},
		{"online", "forum", rules.Rolled, rules.Hall().Pace, 6},
		{"paper", "", rules.Cards, rules.Hall().Pace, 24},
		{"days", "", rules.Rolled, rules.Forum().Pace, 6},
		{"room", "classic", rules.Tallied, rules.Hall().Pace, 24},
	} {
		door := s.visitor().open("/new").form("Create").with("title", c.way).with("way", c.way).with("rules", c.preset).send().want(http.StatusOK)
		e, err := s.events.Event(access.EventID(path.Base(path.Dir(door.address))))
		must(t, err)
		must(t, e.Read(func(v live.View) {
			if g := v.Game; g.Title != c.way || g.Dice != c.dice || g.Rules.Pace != c.pace || g.Rules.TotalRounds() != c.rounds {
				t.Errorf("%s with %s made %q with %s dice and %+v", c.way, c.preset, g.Title, g.Dice, g.Rules)
			}
		}))
	}
}

func TestARefusedEventKeepsWhatWasTyped(t *testing.T) {
	v := newSite(t).visitor()
	for _, typed := range []url.Values{
		{"title": {`Al's "big" <night>`}, "when": {"now"}, "day": {""}, "time": {""}, "where": {""}, "zone": {""}, "online": {"typed"}, "days": {"rolled"}, "rules": {"forum"}},
		{"title": {strings.Repeat("x", names.MaxTitle+1)}, "way": {"days"}, "when": {"later"}, "day": {"2099-03-07"}, "time": {"19:00"}, "where": {"Al’s"}, "zone": {""}, "online": {"rolled"}, "days": {"typed"}, "rules": {"hall"}},
	} {
		again := v.request(http.MethodPost, "/new", typed).wantRefusal(http.StatusUnprocessableEntity).form("Create")
		if got, want := again.fields.Encode(), typed.Encode(); got != want {
			t.Errorf("the form holds %s, want %s", got, want)
		}
	}
}

func TestARefusedNameIsKept(t *testing.T) {
	p := newSite(t).party("Ann")
	long := `"><b>` + strings.Repeat("x", names.MaxName)
	for _, c := range []struct {
		on            screen
		button, field string
	}{
		{p.visitor().open(p.joinLink), "Join", "name"},
		{p.host.open(p.page("host")), "Add", "their-name"},
		{p.host.open(p.page("host")), "I’m in", "my-name"},
		{p.host.open(p.page("people")), "Add", "their-name"},
		{p.players["p1"].open(p.page("people/p1")), "Save", "name"},
	} {
		refused := c.on.form(c.button).with("name", long).send().wantRefusal(http.StatusUnprocessableEntity)
		if got := refused.value(c.field); got != long {
			t.Errorf("after %q on %s, the field holds %q", c.button, c.on.address, got)
		}
	}
	p.wantGuests("Ann")
}

func TestJoiningByCode(t *testing.T) {
	p := newSite(t).party()
	code, v := path.Base(p.joinLink), p.visitor()
	refused := v.open("/").form("Join").with("code", "no such").send().wantRefusal(http.StatusNotFound)
	if got := refused.value("code"); got != "no such" {
		t.Errorf("the field holds %q", got)
	}
	sloppy := " " + strings.ToLower(code[:4]+" "+code[4:])
	refused.form("Join").with("code", sloppy).send().want(http.StatusOK, "Spring Bunco").form("Join").with("name", " Ann ").send()
	p.wantGuests("Ann")
}

func TestOneJoinFormSentTwiceJoinsOnce(t *testing.T) {
	p := newSite(t).party()
	form := p.visitor().open(p.joinLink).form("Join").with("name", "Ann")
	first := form.send().want(http.StatusOK, "Ann")
	form.visitor = p.visitor() // as if the first answer, with its cookie, had been lost
	if second := form.send().want(http.StatusOK, "Ann"); second.address != first.address {
		t.Errorf("the second try went to %s, and the first to %s", second.address, first.address)
	}
	p.wantGuests("Ann")

	p.visitor().open(p.joinLink).form("Join").with("name", "Ann").send().form("No, I’m someone else").send()
	p.wantGuests("Ann, Ann (2)")
}

func TestTheHostAddsPeopleAndPlaysToo(t *testing.T) {
	p := newSite(t).party()
	form := p.host.open(p.page("host")).form("Add").with("name", "Ann")
	form.send()
	door := form.send().want(http.StatusOK, "Ann")
	p.wantGuests("Ann")
	p.host.open(p.page("play/p1")).want(http.StatusForbidden)

	door.form("Add").with("name", "Ann").send().form("I’m in").with("name", "Hal").send().want(http.StatusOK)
	p.wantGuests("Ann, Ann (2), Hal")
	p.host.open(p.page("play/p3")).want(http.StatusOK, "Hal").form("Start playing").send().want(http.StatusOK, "Head table")
}

func TestStartSentTwiceStartsOnce(t *testing.T) {
	p := newSite(t).party("Ann", "Bea", "Cyd", "Dot")
	form := p.host.open(p.page("host")).form("Start playing")
	form.send().want(http.StatusOK, "Head table")
	before := p.everything()
	form.send().wantRefusal(http.StatusConflict)
	p.wantUnchanged(before)
}

func TestRolling(t *testing.T) {
	p := newSite(t).party("Ann", "Bea", "Cyd", "Dot")
	p.start()
	holder, _ := p.headTable()
	mine := p.page("play/" + string(holder))
	roll := p.players[holder].open(mine).form("Roll just once")

	for id, other := range p.players {
		if id == holder {
			continue
		}
		theirs := p.page("play/" + string(id))
		other.request(http.MethodPost, theirs, roll.with("as", access.AsPlayer(id).Key()).fields).wantRefusal(http.StatusConflict)
		other.request(http.MethodPost, theirs, roll.with("as", access.AsPlayer(holder).Key()).fields).wantRefusal(http.StatusForbidden)
	}
	if _, rolls := p.headTable(); rolls != 0 {
		t.Fatalf("others made %d rolls out of turn", rolls)
	}

	if after := roll.send().want(http.StatusOK, "At the table"); after.address != mine {
		t.Errorf("the roll went to %s, want %s", after.address, mine)
	}
	roll.send().wantRefusal(http.StatusConflict)
	if _, rolls := p.headTable(); rolls != 1 {
		t.Errorf("one form sent twice made %d rolls", rolls)
	}
}

func TestFormsThatNoPageSends(t *testing.T) {
	p := newSite(t).party("Ann")
	p.host.request(http.MethodPost, p.page("host"), url.Values{"do": {"dance"}}).want(http.StatusUnprocessableEntity)
	p.wantGuests("Ann")
}
