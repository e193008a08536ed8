package game_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// openOrder returns a forum's round 1, rolling for 1s, in which the first roll says who starts.
func openOrder(t *testing.T, seating string) *event {
	g := declare(t, rules.Forum(), seating)
	g.enter(record.FirstRoll{On: true})
	g.opens(seating)
	return g
}

func order(seats string) game.Order {
	a := game.Order{Order: record.Order{Table: 1}}
	if seats != "" {
		a.Seats = tables(seats)[0]
	}
	return a
}

func typed(id record.ID, dice string) game.Roll {
	return game.Roll{Table: 1, Player: id, Dice: new(faces(dice))}
}

func (g *event) wantOrder(seats, rollers string, known bool) {
	g.t.Helper()
	g.want("seats", g.table(1).Seats, tables(seats)[0])
	g.want("who may roll", g.Names(g.table(1).Rollers()...), g.Names(ids(rollers)...))
	g.want("the order is known", g.OrderKnown(g.table(1)), known)
}

var undoAtHead = game.Undo{Undo: record.Undo{Table: 1}}

func TestTheFirstTwoRollersSettleTheOrderAndUndoOpensIt(t *testing.T) {
	g := openOrder(t, oneTable)
	g.wantOrder(oneTable, oneTable, false)
	g.refused(host, typed("", "123"), refusal.Malformed)
	g.refused(as("ann"), typed("bea", "123"), refusal.NotYours)
	g.refused(host, typed("bea", "723"), refusal.Malformed)

	g.do(as("bea"), typed("", "123"))
	g.wantOrder("bea cy di ann", "bea", false)
	g.want("points", g.table(1).Points, [2]int{1, 0})
	g.refused(as("ann"), typed("", miss), refusal.NotYourTurn)
	g.do(host, typed("", miss))
	g.wantOrder("bea cy di ann", "cy ann", false)
	g.want("the refusal", g.refused(as("di"), typed("", miss), refusal.NotYourTurn).Detail, "It’s Cy or Ann’s turn.")

	g.do(host, typed("ann", miss))
	g.wantOrder("bea ann di cy", "di", true)

	g.do(host, undoAtHead)
	g.wantOrder("bea cy di ann", "cy ann", false)
	g.do(host, undoAtHead)
	g.do(host, undoAtHead)
	g.wantOrder(oneTable, oneTable, false)
}

func TestPastedRollsSettleTheOrder(t *testing.T) {
	g := openOrder(t, "ghost1 bea cy di")
	rolls := []game.NamedRoll{{Player: "cy", Dice: faces(miss)}, {Player: "bea", Dice: faces("112")}, {Player: "bea", Dice: faces(miss)}, {Player: "cy", Dice: faces(miss)}}
	trial, err := g.Try()
	tried := make([]game.Tried, len(rolls))
	for i := 0; i < len(rolls) && err == nil; i++ {
		tried[i], err = trial.Roll(rolls[i])
	}
	if err != nil {
		t.Fatal(err)
	}
	g.want("the first roll is her own", tried[0].Player, record.ID("cy"))
	g.want("the last is the ghost's", tried[3].Player, record.ID("ghost1"))
	g.want("the seats that the totals go by", tried[3].Seats, tables("cy bea ghost1 di")[0])
	g.wantOrder("ghost1 bea cy di", "ghost1 bea cy di", false)
	g.do(host, game.Rolls{Rolls: rolls})
	g.wantOrder("cy bea ghost1 di", "di", true)
	g.want("points", g.table(1).Points, [2]int{0, 2})
}

func TestAGhostStartsIfItsPartnerSaysSo(t *testing.T) {
	g := openOrder(t, "ann bea cy ghost1")
	g.refused(as("ann"), typed("ghost1", miss), refusal.NotYours)
	g.do(as("bea"), typed("ghost1", miss))
	g.wantOrder("ghost1 ann bea cy", "ann cy", false)
}

func TestTheHostSetsTheOrderUntilSomeoneRolls(t *testing.T) {
	g := openOrder(t, twoTables)
	g.refused(as("ann"), order("di cy bea ann"), refusal.NotYours)
	for _, wrong := range []string{"ann cy bea di", "ann bea ann bea", "ed flo gus hal"} {
		g.refused(host, order(wrong), refusal.WrongSeats)
	}
	g.replace("di", "mo")
	g.do(host, order("mo cy bea ann"))
	g.wantOrder("mo cy bea ann", "mo", true)
	g.rolls(miss)
	g.refused(host, order(""), refusal.Picked)
	g.do(host, undoAtHead)
	g.wantOrder("mo cy bea ann", "mo", true)
	g.want("the other table's order is known", g.OrderKnown(g.table(2)), false)
	g.do(host, order(""))
	g.wantOrder("mo cy bea ann", "mo cy bea ann", false)
}

func TestFirstRollIsRememberedUntilItIsTurnedOff(t *testing.T) {
	g := signup(t, house(t, `"target": "in-order"`), twoTables)
	g.do(host, game.NextRound{})
	g.rollsAt(2, "123")
	g.do(host, game.FirstRoll{FirstRoll: record.FirstRoll{On: true}})
	g.want("a table with no roll is open", g.OrderKnown(g.table(1)), false)
	g.want("a table that has begun is not", g.OrderKnown(g.table(2)), true)
	g.rolls("111")
	g.do(host, game.NextRound{})
	g.want("the next round is open", g.OrderKnown(g.table(2)) || g.table(2).DieOff != nil, false)
	g.do(host, game.FirstRoll{})
	g.want("a starter is drawn", g.OrderKnown(g.table(1)) && g.OrderKnown(g.table(2)), true)
}

func TestOnlyTypedDiceHaveAnOrderToSet(t *testing.T) {
	for _, kind := range []rules.Dice{rules.Rolled, rules.Tallied, rules.Cards} {
		g := play(t, rules.Hall(), oneTable, with(kind))
		g.illegal(record.FirstRoll{On: true}, refusal.WrongDice)
		g.illegal(order(oneTable).Order, refusal.WrongDice)
	}
}

func two(names string) [2]record.ID { return [2]record.ID(ids(names)) }

func choices(round int, start bool, tables ...game.TableChoice) game.SetTeams {
	return game.SetTeams{Round: round, Start: start, Tables: tables}
}

func TestEveryTablesPickIsSavedAtOnceOrNotAtAll(t *testing.T) {
	g := signup(t, rules.Forum(), threeTables)
	g.env.FirstRoll = true
	g.do(host, game.NextRound{})
	g.do(as("ivy"), game.Pick{Partner: "jo"})
	head := game.TableChoice{Table: 1, Partners: two("ann bea"), Order: two("di ann")}
	g.refused(as("ann"), choices(1, true, head), refusal.NotYours)
	g.refused(host, choices(1, false, head), refusal.Stale)
	g.refused(host, choices(1, true, head, head), refusal.Malformed)
	g.refused(host, choices(1, true, head, game.TableChoice{Table: 2, Partners: two("ed ann")}), refusal.Stale)
	g.refused(host, choices(1, true, head, game.TableChoice{Table: 2, Partners: two("ed flo"), Order: two("ed flo")}), refusal.WrongSeats)

	g.do(host, choices(1, true, head))
	g.wantOrder("di ann cy bea", "di", true)
	g.want("a player's own pick", g.partnerOf("ivy"), record.ID("jo"))
	g.wantEntries(g.do(host, choices(1, true, head)).Entries, "")

	g.rolls("222")
	medium := game.TableChoice{Table: 2, Partners: two("ed hal"), Order: two("hal flo")}
	g.refused(host, choices(1, false, medium, game.TableChoice{Table: 1, FirstRoll: true}), refusal.Picked)
	g.do(host, choices(1, false, medium, head))
	g.want("the table that was put right", g.table(2).Seats, tables("hal flo ed gus")[0])
}

func TestPicksGoStraightIntoTheComingRound(t *testing.T) {
	g := openOrder(t, oneTable)
	g.rolls("111")
	g.refused(host, choices(1, true, game.TableChoice{Table: 1, Partners: two("ann bea")}), refusal.Stale)
	g.refused(host, choices(2, true, game.TableChoice{Table: 1, Partners: two("ann cy")}), refusal.SamePartner)
	g.wantEntries(g.do(host, choices(2, true, game.TableChoice{Table: 1, Partners: two("ann di")})).Entries, "round")
	g.want("her partner", g.partnerOf("ann"), record.ID("di"))
	g.refused(host, choices(1, true, game.TableChoice{Table: 1, Partners: two("ann bea")}), refusal.Stale)
}
