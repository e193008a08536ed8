package eventfile

import (
	"cmp"
	"context"
	"errors"
	"io"
	"reflect"
	"slices"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
	"bunco/internal/text/names"
)

// maxPlayers leaves room for three ghosts beside every guest.
const maxPlayers = 4 * guests.Max

// replay plays the record as a server will when it loads the event, threads and all.
func (f *File) replay(ctx context.Context, lines io.Reader, entries, maxPosts int) error {
	f.Game = game.New(f.Plan)
	threads := thread.Follow(f.Game)
	err := record.Read(lines, func(e record.Entry) error {
		switch n := f.Record.Entries(); {
		case n == entries:
			return refusal.Malformed.Say("The file’s first line says that the record has only %d lines.", entries)
		case ctx.Err() != nil:
			return ctx.Err()
		case n%64 == 0 && posts(f.Game, threads) > maxPosts: // one short line can put a notice on every table
			return refusal.TooLarge.Say("The tables’ threads come to more than %d posts.", maxPosts)
		}
		if err := f.checkEntry(e); err != nil {
			return err
		}
		return cmp.Or(f.Game.Apply(e), f.Record.Add(e))
	})
	if line, ok := errors.AsType[*record.LineError](err); ok {
		reason := refusal.Malformed // the engine's reason would suggest a conflict with a game on this server
		if refusal.TooLarge.Is(err) {
			reason = refusal.TooLarge
		}
		return reason.Say("Line %d of the record of play: %v", line.Line, line.Err)
	}
	if err != nil || f.Record.Entries() < entries { // a truncated record replays without an error
		return errDamaged()
	}
	return nil
}

func posts(g *game.State, threads *thread.Threads) (n int) {
	if threads.Kept() {
		for i := range g.Tables() {
			n += len(threads.Of(i + 1))
		}
	}
	return n
}

// checkEntry validates the fields that pages show and the engine does not check.
func (f *File) checkEntry(e record.Entry) error {
	switch fact := e.Fact.(type) {
	case record.Event:
		if f.Plan.Dice == rules.Rolled {
			fact.SeedHash = ""
		}
		if !reflect.DeepEqual(fact, f.Plan) {
			return refusal.Malformed.Say("Its format, title, dice or rules are not those in the file’s first line.")
		}
	case record.Player:
		if err := checkPlayer(fact, f.Game); err != nil {
			return err
		}
	case record.Roll:
		if by := fact.By; by != "" && by != record.ByHost && by != record.ByHouse && f.Game.Player(by) == nil {
			return refusal.Malformed.Say("It was rolled by %.40q, who is not in this event.", by)
		}
	case record.Prizes:
		if err := pot.CheckPrizes(fact.Prizes, guests.Max); err != nil {
			return err
		}
	case record.Sheet:
		if err := game.RoomForMarks(max(len(fact.Buncos), len(fact.Triples), len(fact.Wipeouts))); err != nil {
			return err
		}
	case record.Round:
		for _, throw := range slices.Concat(fact.DieOffs...) {
			if slices.ContainsFunc(throw[:], func(face dice.Face) bool { return face != 0 && !face.Valid() }) {
				return refusal.Malformed.Say("The dice thrown to see who starts must show 1 to 6.")
			}
		}
	}
	return checkTime(e.At)
}

func checkPlayer(p record.Player, g *game.State) error {
	switch name, err := names.Name(p.Name); {
	case err != nil:
		return err
	case name != p.Name:
		return refusal.Malformed.Say("The name %.40q has stray spaces or hidden characters.", p.Name)
	case p.Ghost && numberIn(string(p.ID), "ghost", "") == 0: // or a later guest might be given the same
		return refusal.Malformed.Say("%.40q is not a ghost’s id. One looks like ghost1.", p.ID)
	case len(g.Players) >= maxPlayers && g.Player(p.ID) == nil:
		return refusal.TooLarge.Say("An event has at most %d people and ghosts.", maxPlayers)
	}
	return checkLabel(p.Name, p.Label)
}

// checkConsistent checks that the record agrees with the rest of the file.
func (f *File) checkConsistent() error {
	g, list := f.Game, guests.NewList(f.Guests)
	if err := CanMove(g); err != nil {
		return err
	}
	if g.Dice == rules.Rolled && g.Started() && (g.Seed == nil || g.Seed.Hash() != g.SeedHash) {
		return refusal.Malformed.Say("The record of play does not end by revealing the dice that it began with.")
	}
	for _, p := range g.Players {
		if guest := list.Get(p.ID); !p.Ghost && (guest == nil || guest.Player() != p.Player) {
			return refusal.Malformed.Say("%s (%.40q) is in the record of play, but not on the guest list as the same person.", names.InSentence(p.Name), p.ID)
		}
	}
	person := func(id record.ID) bool { return g.Player(id) != nil && !g.Player(id).Ghost }
	for _, m := range f.Messages {
		if m.Author != "" && !person(m.Author) {
			return refusal.Malformed.Say("Message %d is from %.40q, who did not play.", m.ID, m.Author)
		}
	}
	if winner := f.Pot.Door.Winner; winner != "" && (!person(winner) || !g.Player(winner).Played) {
		return refusal.Malformed.Say("The door prize went to %.40q, who did not play.", winner)
	}
	if g.Dice != rules.Rolled && slices.ContainsFunc(f.Guests, func(g guests.Guest) bool { return g.Computer }) {
		return refusal.Malformed.Say("Computer players cannot roll real dice.")
	}
	return nil
}
