package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"bunco/internal/event/access"
	"bunco/internal/live"
)

func TestOnlyAGameOnAForumBeginsWithTheFirstRollSayingWhoStarts(t *testing.T) {
	for way, want := range map[string]string{"days": "Draw who starts instead", "online": "Let the first roll say who starts"} {
		host := newSite(t).visitor()
		made := host.request(http.MethodPost, "/new", url.Values{"way": {way}, way: {"typed"}, "when": {"now"}})
		host.open(strings.TrimSuffix(made.address, "host")+"order").want(http.StatusOK, want)
	}
}

func TestAPageOfPicksIsForOneRound(t *testing.T) {
	s := newSite(t)
	p := &party{site: s, host: s.visitor()}
	made := p.host.open("/new").form("Create").with("way", "days").with("days", "typed").send()
	var err error
	p.event, err = s.events.Event(access.EventID(strings.Split(made.address, "/")[2]))
	must(t, err)
	post := func(fields url.Values) { p.host.request(http.MethodPost, p.page("picks"), fields).want(http.StatusOK) }
	for _, name := range []string{"Ann", "Bea", "Cyd", "Dot"} {
		post(url.Values{"do": {"add-player"}, "name": {name}})
	}
	post(url.Values{"do": {"next-round"}})
	form := p.host.open(p.page("picks")).form("Save and start stage 1").with("1.pair", "p1,p2")
	refused := form.with("1.starter", "p3").send().want(http.StatusConflict, "goes second, after Cyd")
	refused.form("Save and start stage 1").with("1.second", "p2").send()
	var version string
	p.look(func(v live.View) {
		version = fmt.Sprint(v.Game.Current().Table(1).Version)
		if got := v.Game.Names(v.Game.Tables()[0][:]...); got != "Cyd, Bea, Dot and Ann" {
			t.Errorf("the order is %s", got)
		}
	})

	post(url.Values{"do": {"typed-roll"}, "table": {"1"}, "dice": {"111"}, "version": {version}})
	p.host.open(p.page("picks")).want(http.StatusOK, "Ann and Cyd", "Ann and Dot").wantNo("Ann and Bea")
	before := p.everything()
	form.with("1.starter", "first-roll").with("1.pair", "p1,p4").send().want(http.StatusConflict, "That was for round 1")
	p.wantUnchanged(before)
}
