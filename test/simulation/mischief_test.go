package simulation

import (
	"fmt"
	"slices"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
)

// mischief is anything but getting on with the game. Much of it is refused.
func (p *party) mischief() *request {
	who := p.anyone()
	switch p.IntN(19) {
	case 0:
		return p.request(p.host, event.AddPlayer{Name: p.newName()})
	case 1:
		return p.request(event.Visitor, event.Join{Name: p.newName(), Namesake: event.SomeoneElse})
	case 2:
		return p.request(p.host, event.RemovePlayer{Player: who})
	case 3:
		return p.rename(who)
	case 4:
		return p.request(p.host, game.Replace{Player: who, With: oneOf(p.world, "", p.anyone(), p.anyone())})
	case 5:
		return p.request(p.as(who), game.Away{Until: oneOf(p.world, time.Time{}, p.now().Add(time.Minute))})
	case 6:
		return p.request(p.as(who), game.Back{})
	case 7:
		return p.request(p.host, oneOf[event.Command](p.world, game.Pause{}, game.Resume{}))
	case 8, 9:
		return p.request(p.as(who), event.Say{Table: max(p.disk.game.TableNumberOf(who), 1), Text: fmt.Sprint("Message ", p.next())})
	case 11:
		return p.request(p.host, event.Stay{Player: who, On: !p.oneIn(4)})
	case 12, 13:
		if !p.disk.game.Started() || p.oneIn(10) {
			return p.request(p.host, p.planning())
		}
	case 14:
		return p.request(p.host, oneOf(p.world, game.Give{Name: "Costume", Players: []record.ID{who}}, game.Give{Name: "Door"}))
	case 10:
		if p.oneIn(40) {
			return p.request(p.host, game.End{})
		}
		return p.request(oneOf(p.world, p.host, p.as(who)), oneOf[event.Command](p.world,
			game.Bell{}, game.Bear{Bear: record.Bear{Player: who}}, game.Roll{Table: 1}, game.NextRound{},
			game.Prizes{Prizes: record.Prizes{Prizes: rules.Forum().Prizes}}))
	}
	return p.request(p.host, p.correction())
}

func (p *party) correction() event.Command {
	g := p.disk.game
	if len(g.Rounds) == 0 || g.Dice == rules.Cards {
		return p.anyCard()
	}
	r := oneOf(p.world, g.Rounds...)
	t := oneOf(p.world, r.Tables...)
	switch {
	case g.Dice == rules.Typed && p.oneIn(3):
		reversed := record.Seats{t.Seats[3], t.Seats[2], t.Seats[1], t.Seats[0]}
		order := record.Order{Table: t.Number, Seats: oneOf(p.world, reversed, record.Seats{})}
		return oneOf[event.Command](p.world, game.Order{Order: order}, event.FirstRoll{On: p.oneIn(2)})
	case g.Dice != rules.Tallied:
		return game.Undo{Undo: record.Undo{Table: t.Number}}
	case p.oneIn(2):
		return game.Sheet{Sheet: p.anySheet(r, t)}
	}
	return game.Swap{Swap: record.Swap{Round: r.Number, Players: [2]record.ID{p.anyOf(t.Seats), p.anyone()}}}
}

// rename lets each guest have one new name on its way, so that it is known which came last.
func (p *party) rename(who record.ID) *request {
	if p.told.renaming[who] {
		return p.request(p.as(who), game.Back{})
	}
	p.told.renaming[who] = true
	return p.request(oneOf(p.world, p.host, p.as(who)), game.Rename{Player: who, Name: p.newName()})
}

func (p *party) newName() string {
	return oneOf(p.world, "Ann", fmt.Sprint("Guest ", p.next()))
}

// anyone is a guest, a ghost, or now and then someone who has left.
func (p *party) anyone() record.ID {
	ids := []record.ID{"p1"}
	for _, g := range p.told.guests {
		ids = append(ids, g.ID)
	}
	for _, player := range p.disk.game.Players {
		if player.Ghost && !slices.Contains(ids, player.ID) {
			ids = append(ids, player.ID)
		}
	}
	return oneOf(p.world, ids...)
}
