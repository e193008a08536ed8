package simulation

import (
	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
)

// moves are what people would do next to get on with the game.
func (p *party) moves() (moves []*request) {
	g := p.disk.game
	switch phase := g.Phase(); {
	case phase == game.Signup && p.oneIn(3):
		return []*request{p.request(p.host, oneOf(p.world, p.planning(), event.Command(event.Stay{Player: p.anyone(), On: true})))}
	case phase == game.Finished, phase == game.Signup && !p.oneIn(4):
		return []*request{p.mischief()}
	case g.Paused() && p.oneIn(3):
		return []*request{p.request(p.host, game.Resume{})}
	case phase == game.PickingPhase && p.oneIn(6):
		t := oneOf(p.world, g.Picking.Tables...)
		choice := game.TableChoice{Table: t.Number, Partners: [2]record.ID{t.Seats[0], p.anyOf(t.Seats)}}
		return []*request{p.request(p.host, game.SetTeams{Round: g.Picking.Round, Start: true, Tables: []game.TableChoice{choice}})}
	case phase == game.PickingPhase && !p.oneIn(4):
		t := oneOf(p.world, g.Picking.Tables...)
		return []*request{p.request(p.as(p.anyOf(t.Seats)), game.Pick{Partner: p.anyOf(t.Seats), Seen: game.Saw(t.Version)})}
	case phase != game.Playing, g.Dice == rules.Cards && len(g.Rounds) < g.Rules.TotalRounds() && p.oneIn(2):
		return []*request{p.request(p.host, game.NextRound{Round: len(g.Rounds) + 1})}
	case g.Dice == rules.Cards && len(g.Rounds) == g.Rules.TotalRounds() && p.oneIn(8):
		return []*request{p.request(p.host, game.End{})}
	case g.Dice == rules.Cards:
		return []*request{p.request(p.host, p.anyCard())}
	}
	for _, t := range g.Current().Tables {
		if !t.Done() && !p.oneIn(8) {
			moves = append(moves, p.playAt(t))
		}
	}
	return moves
}

func (p *party) playAt(t *game.Table) *request {
	roller := oneOf(p.world, t.Rollers()...)
	g, by, seen := p.disk.game, p.as(roller), oneOf(p.world, game.Saw(t.Version), game.Seen{})
	if deputy := g.TurnClock(t).Deputy; deputy != "" {
		by = p.as(deputy)
	}
	switch {
	case g.Dice == rules.Tallied:
		return p.request(oneOf(p.world, by, p.pad(t.Number)), game.Sheet{Sheet: p.anySheet(g.Current(), t), Seen: seen})
	case g.Dice == rules.Rolled:
		return p.request(by, game.Roll{Table: t.Number, WholeTurn: g.RollsWholeTurns() && p.oneIn(2), Seen: seen})
	case g.MayRoll(t, p.host.Actor()):
		// These dice favour the target, to keep the round short.
		faces := [3]dice.Face{p.face(), p.face(), oneOf(p.world, p.face(), g.Current().Target)}
		return p.request(oneOf(p.world, by, p.host), game.Roll{Table: t.Number, Player: roller, Dice: &faces, Seen: seen})
	}
	return p.request(by, game.Tiebreak{Tiebreak: record.Tiebreak{Table: t.Number, Dice: [2]dice.Face{p.face(), p.face()}}, Seen: seen})
}

func (p *party) pad(table int) event.Caller {
	who := access.AsPad(table)
	return event.Caller{Identity: who, Token: p.disk.rows.Details.SharedKey.Token(who)}
}

func (p *party) face() dice.Face { return dice.Face(1 + p.IntN(6)) }

func (p *party) anyOf(seats record.Seats) record.ID { return seats[p.IntN(4)] }

func (p *party) anySheet(r *game.Round, t *game.Table) record.Sheet {
	sheet := record.Sheet{Round: r.Number, Table: t.Number, Points: [2]int{p.IntN(22), p.IntN(22)}, Final: !p.oneIn(3)}
	if sheet.Level() {
		sheet.Winner = new(record.Team(p.IntN(2)))
	}
	for _, mark := range rules.Marks() {
		if p.oneIn(5) {
			*sheet.Marks(mark) = []record.ID{p.anyOf(t.Seats)}
		}
	}
	return sheet
}

func (p *party) anyCard() game.Card {
	totals := record.Totals{Points: p.IntN(120), Wins: p.IntN(4), Losses: p.IntN(4), Buncos: p.IntN(2)}
	return game.Card{Card: record.Card{Player: p.anyone(), Game: 1 + p.IntN(p.plan.Rules.Games), Totals: totals}}
}
