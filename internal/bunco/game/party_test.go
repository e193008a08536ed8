package game_test

import (
	"fmt"
	"math/rand/v2"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/refusal"
)

// A party plays an event at random: mostly properly, with some mischief.
type party struct {
	*event
	*rand.Rand
}

func (p party) playOut() {
	p.planSeats()
	p.env.FirstRoll = p.IntN(2) == 0
	p.attempt(host, game.NextRound{})
	for steps := 0; !p.Finished(); steps++ {
		if steps == 20_000 {
			p.t.Fatalf("the event has stalled in round %d", len(p.Rounds))
		}
		p.pass(time.Second)
		if p.IntN(3) == 0 {
			p.mischief()
		}
		p.progress()
		p.wantOneSeatEach()
		p.wantEveryoneToHaveRolled()
	}
	for _, a := range p.Results().Awards {
		if len(a.Tied) > 1 && p.IntN(len(a.Tied)) == 0 {
			p.Shuffle(len(a.Tied), func(i, j int) { a.Tied[i], a.Tied[j] = a.Tied[j], a.Tied[i] })
			p.do(host, game.Rolloff{Rolloff: record.Rolloff{For: a.For, Order: a.Tied}})
		}
	}
}

// planSeats may have some people stay put, and start at tables with gaps in them.
func (p party) planSeats() {
	if odds := p.IntN(6); odds > 1 {
		p.env.Stays = func(record.ID) bool { return p.IntN(odds) == 0 }
	}
	if p.IntN(3) > 0 {
		return
	}
	p.env.Planned = func(people []record.ID) (tables []record.Seats) {
		for len(people) > 0 {
			var seats record.Seats
			people = people[copy(seats[:min(p.IntN(10), 4)], people):]
			tables = append(tables, seats)
		}
		p.Shuffle(len(tables), func(i, j int) { tables[i], tables[j] = tables[j], tables[i] })
		return tables
	}
}

func (p party) attempt(by game.Actor, a game.Action) {
	out, err := p.try(by, a)
	if err != nil && refusal.From(err).Reason == refusal.Internal {
		p.t.Fatalf("%s %+v: %v", a.Type(), a, err)
	}
	p.check(out)
}

func (p party) check(out game.Outcome) {
	for _, e := range out.Entries {
		if opened, ok := e.Fact.(record.Round); ok {
			p.wantNewPartners(opened)
			p.wantStayersStayed(opened)
		}
	}
}

func (p party) pass(d time.Duration) {
	p.env.Now = p.env.Now.Add(d)
	due, running := p.deadline()
	out := p.tick()
	p.want("something happened, just if it was due", len(out.Entries) > 0, running && !due.After(p.env.Now))
	p.check(out)

	due, running = p.deadline()
	p.want("a deadline is overdue", running && !due.After(p.env.Now), false)
	if p.Dice == rules.Rolled && p.Rules.TurnTime > 0 && !running && !p.Paused() && !p.Held && !p.AtBreak() && !p.Finished() {
		p.t.Fatalf("no clock is running in round %d", len(p.Rounds))
	}
}

func (p party) anyone() record.ID { return p.Players[p.IntN(len(p.Players))].ID }
func (p party) face() dice.Face   { return dice.Face(1 + p.IntN(6)) }

func (p party) anyFrom() game.From {
	if p.Dice != rules.Tallied {
		return ""
	}
	return []game.From{"", game.ThisRound, game.NextRoundOn}[p.IntN(3)]
}

func (p party) progress() {
	switch phase := p.Phase(); {
	case phase == game.PickingPhase && p.IntN(4) > 0:
		for _, seats := range p.Tables() {
			p.attempt(as(seats[p.IntN(4)]), game.Pick{Partner: seats[p.IntN(4)]})
		}
	case phase != game.Playing && p.Started() && p.IntN(3) == 0:
		p.attempt(host, p.anyChoices(len(p.Rounds)+1, p.Proposed(p.env)))
	case phase != game.Playing:
		if p.IntN(2) == 0 {
			p.attempt(host, game.NextRound{})
		}
	case p.Dice == rules.Cards:
		for range p.Players {
			totals := card{Points: p.IntN(50), Wins: p.IntN(3), Losses: p.IntN(3), Buncos: p.IntN(2)}
			p.attempt(host, game.Card{Card: record.Card{Player: p.anyone(), Game: 1 + p.IntN(2), Totals: totals}})
		}
		if len(p.Rounds) == p.Rules.TotalRounds() {
			p.do(host, game.End{})
		}
		p.attempt(host, game.NextRound{})
	default:
		for _, t := range p.Current().Tables {
			if !t.Done() {
				p.playAt(t)
			}
		}
	}
}

func (p party) playAt(t *game.Table) {
	by := as(t.Holder())
	if deputy := p.TurnClock(t).Deputy; deputy != "" {
		by = as(deputy)
	}
	switch {
	case p.Dice == rules.Tallied:
		p.attempt(by, p.anySheet(p.Current(), t))
	case p.Dice == rules.Rolled:
		if !p.Player(by.Player).Ghost && p.IntN(4) > 0 {
			p.attempt(by, game.Roll{Table: t.Number, Seen: game.Saw(t.Version)})
		}
	case p.MayRoll(t, host):
		p.typeRoll(t)
	default:
		p.attempt(host, game.Tiebreak{Tiebreak: record.Tiebreak{Table: t.Number, Dice: [2]dice.Face{p.face(), p.face()}}})
	}
}

// typeRoll also checks that settling an open order changes no team, and keeps the dice going round.
func (p party) typeRoll(t *game.Table) {
	before, rollers, known := t.Seats, t.Rollers(), p.OrderKnown(t)
	roller := rollers[p.IntN(len(rollers))]
	seat := t.Turns % 4
	p.do(host, game.Roll{Table: t.Number, Player: roller, Dice: &[3]dice.Face{p.face(), p.face(), p.face()}})
	p.want("the roller's seat", t.Seats.Of(roller), seat)
	p.want("a known order has changed", known && t.Seats != before, false)
	for _, id := range before {
		p.want("a partner", t.Seats.PartnerOf(id), before.PartnerOf(id))
	}
}

// reorder asks for any order at all, of which a third keep the teams.
func (p party) reorder() {
	tables := p.Tables()
	i := p.IntN(len(tables))
	seats := tables[i]
	p.Shuffle(4, func(a, b int) { seats[a], seats[b] = seats[b], seats[a] })
	p.attempt(host, []game.Action{
		game.Order{Order: record.Order{Table: i + 1, Seats: seats}},
		game.Order{Order: record.Order{Table: i + 1}},
		game.FirstRoll{FirstRoll: record.FirstRoll{On: p.IntN(2) == 0}},
		p.anyChoices(len(p.Rounds), tables),
	}[p.IntN(4)])
}

// anyChoices has a pick, an order or both for a table or two, which may not be allowed.
func (p party) anyChoices(round int, tables []record.Seats) game.SetTeams {
	a := game.SetTeams{Round: round, Start: true}
	for range 1 + p.IntN(2) {
		i := p.IntN(len(tables))
		two := func() [2]record.ID {
			return [][2]record.ID{{}, {tables[i][p.IntN(4)], tables[i][p.IntN(4)]}}[p.IntN(2)]
		}
		a.Tables = append(a.Tables, game.TableChoice{Table: i + 1, Partners: two(), Order: two(), FirstRoll: p.IntN(6) == 0})
	}
	return a
}

func (p party) anySheet(r *game.Round, t *game.Table) game.Sheet {
	sheet := record.Sheet{Round: r.Number, Table: t.Number, Points: [2]int{p.IntN(9), p.IntN(9)}, Final: p.IntN(2) == 0}
	if sheet.Points[0] == sheet.Points[1] {
		sheet.Winner = new(record.Team(p.IntN(2)))
	}
	for _, marks := range []*[]record.ID{&sheet.Buncos, &sheet.Triples, &sheet.Wipeouts} {
		for p.IntN(4) == 0 {
			*marks = append(*marks, t.Lineup()[p.IntN(4)])
		}
	}
	return game.Sheet{Sheet: sheet}
}

func (p party) mischief() {
	switch p.IntN(17) {
	case 0:
		guest := record.ID(fmt.Sprint([]string{"p", "bot"}[p.IntN(2)], len(p.guests)))
		p.join(string(guest))
		if p.IntN(2) == 0 {
			p.attempt(host, game.Replace{Player: p.anyone(), With: guest, From: p.anyFrom()})
		}
	case 1:
		p.attempt(host, game.Replace{Player: p.anyone(), With: []record.ID{"", p.anyone()}[p.IntN(2)], From: p.anyFrom()})
	case 2:
		p.attempt(as(p.anyone()), []game.Action{game.Away{}, game.Away{Until: p.env.Now.Add(time.Minute)}, game.Back{}}[p.IntN(3)])
	case 3:
		p.attempt(host, []game.Action{game.Pause{}, game.Resume{}, game.Resume{}}[p.IntN(3)])
	case 4:
		p.pass(time.Duration(p.IntN(100)) * time.Second)
	case 5:
		p.attempt(host, game.Bear{Bear: record.Bear{Player: p.anyone()}})
	case 6:
		if p.IntN(4) == 0 {
			p.attempt(host, []game.Action{game.Bell{}, game.Bell{}, game.Bell{}, game.End{}}[p.IntN(4)])
		}
	case 7:
		p.attempt(host, []game.Action{repick(p.anyone(), p.anyone()), retract(len(p.Rounds)), game.Hold{}, game.Release{}}[p.IntN(4)])
	case 8:
		if mixups := p.Mixups(); len(mixups) > 0 {
			p.do(host, game.ConfirmSeats{ConfirmSeats: record.ConfirmSeats{Round: mixups[0].Round, Table: mixups[0].Table}, Moved: p.IntN(2) == 0})
		}
	case 9:
		p.attempt(host, stay(p.anyone(), p.IntN(2) == 0))
	case 10, 11:
		p.reorder()
	default:
		p.correct()
	}
}

func (p party) correct() {
	if len(p.Rounds) == 0 || p.Dice == rules.Cards {
		return
	}
	r := p.Rounds[p.IntN(len(p.Rounds))]
	t := r.Tables[p.IntN(len(r.Tables))]
	switch {
	case p.Dice != rules.Tallied:
		p.attempt(host, game.Undo{Undo: record.Undo{Table: []int{1, t.Number}[p.IntN(2)]}})
	case p.IntN(2) == 0:
		p.attempt(host, p.anySheet(r, t))
	case p.IntN(3) == 0:
		p.attempt(host, game.Credit{Credit: record.Credit{Round: r.Number, Table: t.Number, Seat: p.IntN(4), Player: p.anyone()}})
	default:
		p.attempt(host, game.Swap{Swap: swap(r.Number, p.anyone(), p.anyone()), AsPlayed: p.IntN(2) == 0, MovePoints: p.IntN(2) == 0})
	}
}
