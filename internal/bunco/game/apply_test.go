package game_test

import (
	"fmt"
	"strings"
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestTheEventEntryComesFirstAndOnce(t *testing.T) {
	g := signup(t, rules.Hall(), "")
	g.illegal(player("ann"), refusal.Malformed)
	newer, oddDice := g.plan, g.plan
	newer.Format, oddDice.Dice = 2, "loaded"
	g.illegal(newer, refusal.Malformed)
	g.illegal(oddDice, refusal.Malformed)
	g.enter(g.plan)
	g.illegal(g.plan, refusal.Malformed)
	g.wantPhase(game.Signup)
}

func TestAnEmptyRecordIsRefused(t *testing.T) {
	if _, err := game.Replay(strings.NewReader("\n")); !refusal.Malformed.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestDeclaringAnIDAgainOnlyRenames(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.enter(record.Player{ID: "ann", Name: "Annie", Ghost: true})
	g.want("first card", g.Results().Players[0], game.Standing{ID: "ann", Name: "Annie"})
	g.illegal(record.Player{Name: "Nobody"}, refusal.Malformed)
}

func TestRoundsCountOnAcrossGames(t *testing.T) {
	g := play(t, house(t, `"rounds": 1`), oneTable)
	g.rolls("444")
	round := g.round("ann cy bea di")
	round.Round = 1
	g.illegal(round, refusal.NoSuchRound)
	g.opens("ann cy bea di")
	g.rolls("444")
	g.wantPhase(game.Finished)
	g.illegal(g.round(oneTable), refusal.Finished)
	g.illegal(record.End{}, refusal.Finished)
	g.enter(player("mo"))
	g.illegal(record.Replace{Player: "ann", With: "mo"}, refusal.Finished)
}

func TestEachKindOfDiceTakesOnlyItsOwnEntries(t *testing.T) {
	for _, c := range []struct {
		fact    record.Fact
		allowed string
	}{
		{record.Roll{}, "rolled typed"},
		{record.Tiebreak{}, "rolled typed"},
		{record.Late{}, "rolled"},
		{record.Undo{}, "typed"},
		{record.Sheet{}, "tallied"},
		{record.Swap{}, "tallied"},
		{record.Card{}, "cards"},
		{record.Bear{}, "tallied cards"},
	} {
		for _, kind := range allDice {
			g := play(t, rules.Classic(), oneTable, with(kind))
			wrong := refusal.WrongDice.Is(g.apply(c.fact))
			g.want(fmt.Sprintf("%s refused with %s dice", c.fact.Type(), kind), wrong, !strings.Contains(c.allowed, string(kind)))
		}
	}
}

func TestEndingDropsAnUnfinishedRoundWholeButUnseatsNobody(t *testing.T) {
	g := play(t, house(t, `"round_ends": "each-table", "bear": "bunco"`), twoTables)
	g.rolls("444")
	g.rollsAt(2, "444")
	g.opens("ed gus bea di | ann cy flo hal")
	g.replace("bea", "mo")
	g.rollsAt(2, "444")
	g.wantCard("ann", card{Points: 42, Wins: 2, Buncos: 2})
	g.enter(record.End{})
	g.wantCard("ann", card{Points: 21, Wins: 1, Buncos: 1})
	g.wantCard("mo", card{})
	g.wantBear("ed")
	g.want("rounds", g.Results().Rounds, 1)
	g.want("Mo is seated", g.Seated("mo"), true)
	g.illegal(g.roll(1, miss), refusal.Finished)
	g.illegal(undo, refusal.Finished)
	g.wantNoDeadline()
}

func TestWithNoRoundDoneThereAreNoAwards(t *testing.T) {
	g := play(t, rules.Forum(), oneTable)
	g.enter(record.End{})
	g.wantPhase(game.Finished)
	g.wantAwards("")
}

func TestAScorecardHasALineForEachRound(t *testing.T) {
	g := tallied(t, oneTable)
	g.enter(g.final(1, 21, 8, "ann"))
	g.opens("ann cy bea di")
	var got []string
	for _, line := range g.Scorecard("ann") {
		got = append(got, fmt.Sprintf("with %s: %d–%d, %d", line.Partner, line.Points, line.Against, line.Buncos))
	}
	g.want("lines", got, []string{"with cy: 21–8, 1", "with bea: 0–0, 0"})
}
