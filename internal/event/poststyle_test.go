package event_test

import (
	"reflect"
	"strings"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/poststyle"
)

func TestThePostStyleHasDefaultsAndIsHostedAgain(t *testing.T) {
	p := create(t, event.Plan{Title: "Spring", Dice: rules.Typed, Rules: rules.Forum(), Tables: 3, Zone: "Europe/Paris"})
	want := poststyle.Style{Markup: poststyle.BBCode, Zone: "Europe/Paris", Round: "stage", Tables: []string{"High Table", "Medium Table", "Low Table"}, Currency: "B"}
	if got := p.FullPostStyle(); !reflect.DeepEqual(got, want) {
		t.Errorf("a new event's style is %+v", got)
	}

	p.do(p.host, event.SetPostStyle{Style: poststyle.Style{Markup: poststyle.Plain, Zone: " America/New York", Round: " heat\n", Tables: []string{"", "Den", ""}}})
	plan, err := p.Again(p.host, "Autumn", guests.Yes)
	p.must(err)
	want.Markup, want.Zone, want.Round, want.Tables[1] = poststyle.Plain, "America/New_York", "heat", "Den"
	if got := create(t, plan).FullPostStyle(); !reflect.DeepEqual(got, want) {
		t.Errorf("hosted again, the style is %+v", got)
	}
}

func TestABadPostStyleIsRefusedByItsCause(t *testing.T) {
	long := strings.Repeat("x", poststyle.MaxWord+1)
	for cause, style := range map[string]poststyle.Style{
		"markup": {Markup: "html"}, "time zone": {Zone: "Mars/Olympus"}, "“Local”": {Zone: "Local"}, "round": {Round: long}, "currency": {Currency: long},
		"table’s name": {Tables: []string{long}}, "Two tables": {Tables: []string{"Den", "den"}}, "At most": {Tables: make([]string, poststyle.MaxTables+1)},
	} {
		if _, err := style.Tidy(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v gives %v, want it to name %s", style, err, cause)
		}
	}
}
