package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// questionsInSight names the settings that the rules page shows a control for.
func (p *phone) questionsInSight() []string {
	p.t.Helper()
	return evaluate[[]string](p, `[...new Set([...document.querySelectorAll("#questions :is(input, select, textarea)")].filter((e) => e.checkVisibility()).map((e) => e.name))]`)
}

func TestTheRulesPageAsksLittleAndFollowsTheAnswers(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	e := s.create(fields{"title": "Friday", "preset": "classic", "dice": "tallied", "players": guestList(20), "rules": fields{"cap_at_goal": true}})
	host := s.phone("the host").open(e.hostLink()).open(e.page("house-rules"))
	host.see("Who moves after a round?", "Winners up, losers down")
	if got := host.questionsInSight(); !slices.Equal(got, []string{"games", "rounds", "triple_points", "round_ends"}) {
		t.Errorf("besides who moves, the page begins by asking %q", got)
	}
	host.inspect("at-first")

	host.tap("Who moves after a round?")
	host.tap("Losers move, winners stay")
	host.settle()
	host.choose("Partners at the head table", "Stay together")
	host.settle()
	host.choose("Does a big room move in groups?", "In groups of 3 tables")
	host.settle()
	host.inspect("moving")
	host.tap("Who moves after a round?")
	host.see("Losers move, winners stay. Change", "partners stay together")

	host.tap("More rules")
	host.seeNo("Slow players")
	host.tap("The bell and ties")
	host.see("A team that goes past 21")
	host.choose("When does a round end?", "When a timer rings")
	host.seeNo("A team that goes past 21")
	host.choose("A timer rings the bell after", "There is no timer")
	host.see("Nothing would end a round")
	host.choose("Does any Bunco end the round?", "Yes, it rings the bell")
	host.see("On a Bunco or a timer")
	host.choose("When does a round end?", "Head table reaches 21")
	host.see("A team that goes past 21")
	host.choose("If someone has not had a turn yet", "They get their turn first")
	host.settle()

	host.tap("Rolling and scoring")
	host.fill("Points for two of the number", "5")
	host.fill("Points for three of a lower number", "3")
	host.tap("Notes and spelling")
	host.fill("Anything else for the rule sheet", "1. Bring <b>$5</b>.\n2. No phones.")
	host.tap("Save the rules")
	host.tap("Read the rule sheet")
	host.see("From your host 1. Bring <b>$5</b>. 2. No phones.")
	host.inspect("opened")

	host.tap("Keep these rules in a file")
	file := host.download("Download the rules")
	for _, line := range []string{
		`movement = "losers-down"`, "head_keeps_partners = true", "group_tables = 3", "bunco_rings_bell = true", "everyone_rolls = true",
		"pair_points = 5", "low_triple_points = 3", `round_time = "0s"`, `turn_time = "20s"`, "cap_at_goal = true",
	} {
		if !strings.Contains(file, "\n"+line+"\n") {
			t.Errorf("the rules lack %s:\n%s", line, file)
		}
	}
	host.resize(laptop)
	host.open(e.page("house-rules")).see("In each group of 3 tables, losers move", "With 5 tables")
	host.screenshot("laptop")
	host.wantPrinted(e, "rules", 1)
}

func TestTheLongestRulesPrintOnOnePageUnlessTheNotesAreLongToo(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	host := s.laptop("the host")
	for lines, pages := range map[int]int{0: 1, 4: 1, 20: 2} {
		e := s.create(fields{"title": longTitle, "preset": "forum", "dice": "tallied", "players": guestList(56), "rules": fields{
			"pair_points": 5, "low_triple_points": 3, "wipeout": true, "everyone_rolls": true, "bunco_rings_bell": true, "round_time": "5m",
			"head_keeps_partners": true, "group_tables": 8, "one_prize_each": true, "must_be_present": true,
			"house_notes": strings.Repeat("Dice that fall off the table are rolled again, all three, and whoever dropped them buys the coffee.\n", lines),
		}})
		host.open(e.hostLink()).wantPrinted(e, fmt.Sprint("rules?notes=", lines), pages)
	}
}
