package game_test

import (
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

func TestOnlyTheHostRunsTheEvent(t *testing.T) {
	for _, c := range []struct {
		action game.Action
		after  game.Action
	}{
		{game.NextRound{}, nil},
		{game.Card{Card: record.Card{Player: "ann", Game: 1}}, nil},
		{game.Bell{}, nil},
		{game.Replace{Player: "ann"}, nil},
		{game.Bear{Bear: record.Bear{Player: "ann"}}, nil},
		{game.Prizes{Prizes: record.Prizes{Prizes: rules.Hall().Prizes}}, nil},
		{game.End{}, nil},
		{game.Rolloff{Rolloff: record.Rolloff{For: rules.MostWins, Order: ids("ann bea")}}, game.End{}},
		{game.Pause{}, nil},
		{game.Resume{}, game.Pause{}},
		{game.Away{Player: "bea"}, nil},
		{game.Back{Player: "bea"}, nil},
	} {
		t.Run(string(c.action.Type()), func(t *testing.T) {
			g := play(t, rules.Classic(), oneTable, with(rules.Cards))
			if c.after != nil {
				g.do(host, c.after)
			}
			g.refused(watcher, c.action, refusal.NotYours)
			g.refused(as("ann"), c.action, refusal.NotYours)
			g.refused(pad(1), c.action, refusal.NotYours)
			g.do(host, c.action)
		})
	}
}

func TestATablesBusinessIsForItsPlayersAndTheHost(t *testing.T) {
	type seen = game.Seen
	for name, c := range map[string]struct {
		dice   rules.Dice
		before []record.Fact
		action func(seen) game.Action
	}{
		"roll": {rules.Typed, nil, func(v seen) game.Action {
			return game.Roll{Table: 1, Dice: new(faces(miss)), Seen: v}
		}},
		"undo": {rules.Typed, []record.Fact{record.Roll{Table: 1, Player: "ann", Dice: faces(miss)}}, func(v seen) game.Action {
			return game.Undo{Undo: record.Undo{Table: 1}, Seen: v}
		}},
		"tiebreak": {rules.Typed, []record.Fact{record.Bell{}}, func(v seen) game.Action {
			return game.Tiebreak{Tiebreak: record.Tiebreak{Table: 1, Dice: [2]dice.Face{3, 3}}, Seen: v}
		}},
		"sheet": {rules.Tallied, nil, func(v seen) game.Action {
			return game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1, Points: [2]int{1, 0}}, Seen: v}
		}},
		"swap": {rules.Tallied, nil, func(v seen) game.Action {
			return game.Swap{Swap: record.Swap{Round: 1, Players: [2]record.ID{"ann", "bea"}}, Seen: v}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, by := range []game.Actor{as("ann"), host} {
				g := play(t, rules.Forum(), twoTables, with(c.dice))
				g.enter(c.before...)
				action := c.action(game.Saw(g.table(1).Version))
				g.refused(watcher, action, refusal.NotYours)
				g.refused(as("ed"), action, refusal.NotYours)
				g.refused(as("mo"), action, refusal.NotYours)
				g.do(by, action)
				g.refused(by, action, refusal.Stale) // a double tap
			}
		})
	}
}

func TestARefusalSaysWhoseTurnItIs(t *testing.T) {
	g := online(t, "", oneTable)
	g.want("refusal", g.refused(as("bea"), press, refusal.NotYourTurn).Detail, "It’s Ann’s turn.")
	g.want("Bea may roll", g.MayRoll(g.table(1), as("bea")), false)
	g.want("Ann may roll", g.MayRoll(g.table(1), as("ann")), true)
}

func TestAHostWhoPlaysRollsTheirOwnTurn(t *testing.T) {
	g := online(t, "", oneTable)
	g.wantRoll(g.do(game.Actor{Host: true, Player: "ann"}, press).Entries, "ann", "")
}

func TestOnlyTypedDiceCanBeToldWhatTheyShow(t *testing.T) {
	g := online(t, `"tie": "high-die"`, oneTable)
	g.refused(as("ann"), game.Roll{Table: 1, Dice: new(faces("444"))}, refusal.Malformed)
	g.refused(host, game.Tiebreak{Tiebreak: record.Tiebreak{Table: 1, Dice: [2]dice.Face{6, 1}}}, refusal.WrongDice)

	g = play(t, rules.Hall(), oneTable)
	g.refused(as("ann"), press, refusal.Malformed)
	g.refused(host, game.Roll{Table: 1, Dice: new(faces("444")), Player: "bea"}, refusal.NotYourTurn)
}

func TestPlayersCannotReachOtherTablesOrPastRounds(t *testing.T) {
	g := play(t, rules.Hall(), twoTables, with(rules.Tallied))
	across := game.Swap{Swap: record.Swap{Round: 1, Players: [2]record.ID{"ann", "ed"}}}
	g.refused(as("ann"), across, refusal.NotYours)
	g.do(host, across)

	correction := game.Sheet{Sheet: g.final(1, 5, 21)}
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	g.refused(as("bea"), correction, refusal.NotYours)
	g.do(host, correction)
}

func TestBeforePlayEveryOtherActionIsTooEarly(t *testing.T) {
	for _, action := range []game.Action{
		game.Sheet{Sheet: record.Sheet{Round: 1, Table: 1}},
		game.Swap{Swap: record.Swap{Round: 1, Players: [2]record.ID{"ann", "bea"}}},
		game.Undo{}, game.Tiebreak{}, game.Card{}, game.Bell{}, game.Replace{}, game.Bear{}, game.Prizes{},
		game.End{}, game.Rolloff{}, game.Pause{}, game.Resume{}, game.Away{}, game.Back{},
	} {
		signup(t, rules.Hall(), oneTable, with(rules.Tallied)).refused(host, action, refusal.NotStarted)
	}
}

func TestTablesNeverMakeEachOthersTapsStale(t *testing.T) {
	g := online(t, "", twoTables)
	seen := game.Saw(g.table(1).Version)
	g.rollsAt(2, "412 123")
	g.wantRoll(g.do(as("ann"), game.Roll{Table: 1, Seen: seen}).Entries, "ann", "")
}

func TestAPressOnItsWayOutlivesTheDeadline(t *testing.T) {
	g := online(t, "", oneTable)
	seen := game.Saw(g.table(1).Version)
	g.wantEntries(g.after(turn), "late")
	g.do(as("ann"), game.Roll{Table: 1, Seen: seen})
}

func TestAPressMeantForTheLastRoundIsStale(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("444")
	seen := game.Saw(g.table(1).Version)
	g.do(host, game.NextRound{Round: 2})
	g.refused(host, game.NextRound{Round: 2}, refusal.Stale)
	g.refused(host, game.Roll{Table: 1, Dice: new(faces(miss)), Seen: seen}, refusal.Stale)
}

func TestACorrectionToAPastRoundIsStaleAfterAnother(t *testing.T) {
	g := play(t, rules.Hall(), oneTable, with(rules.Tallied))
	correction := game.Sheet{Sheet: g.final(1, 5, 21)}
	g.firstTeamsWin()
	g.do(host, game.NextRound{})
	correction.Seen = game.Saw(g.table(1).Version)
	g.do(host, correction)
	g.refused(host, correction, refusal.Stale)
}

func TestAPickIsStaleOnceTheTableHasChanged(t *testing.T) {
	g := pickingAgain(t, twoTables)
	first, second := game.Saw(g.Picking.Tables[0].Version), game.Saw(g.Picking.Tables[1].Version)
	g.replace("gus", "mo")
	g.refused(as("ann"), game.Pick{Partner: "ed", Seen: first}, refusal.Stale)
	g.do(as("bea"), game.Pick{Partner: "flo", Seen: second})
}

func TestAPressForATurnThatTheBellEndedIsStale(t *testing.T) {
	g := play(t, rules.Hall(), oneTable)
	g.rolls("412 123 412")
	seen := game.Saw(g.table(1).Version)
	g.bell()
	g.refused(host, game.Roll{Table: 1, Dice: new(faces(miss)), Seen: seen}, refusal.Stale)
}
