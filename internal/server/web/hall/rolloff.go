package hall

import (
	"slices"
	"strings"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// A tie is people on the same count, with something to roll off for.
type tie struct {
	prize  rules.Prize
	tied   []record.ID
	first  int // the best place that they cover
	places int
	rolled bool
}

func ties(c *ui.Context) []tie {
	var ties []tie
	for _, p := range shared.Prizes(c) {
		for _, place := range p.Places {
			a := place[0]
			if n := len(ties); len(a.Tied) > 1 && (n == 0 || ties[n-1].prize.For != a.For || ties[n-1].tied[0] != a.Tied[0]) {
				ties = append(ties, tie{p.Prize, a.Tied, a.Place, min(len(a.Tied)-1, len(p.Amounts)-a.Place+1), len(place) == 1})
			}
		}
	}
	return ties
}

// field lists the tied in one field, since a form takes fewer fields than an event takes people.
func (t tie) field() string {
	ids := make([]string, len(t.tied))
	for i, id := range t.tied {
		ids[i] = string(id)
	}
	return strings.Join(ids, ",")
}

// byHand reports whether the tie is small enough to offer a list of its people for each place.
func (t tie) byHand() bool { return t.places*len(t.tied) <= 30_000 }

type rollOffView struct {
	tie
	prizeName string
	people    []ui.Person
}

// sendRollOff orders tied people as the host says, or by chance.
func sendRollOff(r *handle.Request, f handle.Form) (string, error) {
	order, placed := f.IDs("tied"), f.IDs("place")
	switch {
	case len(order) > guests.Max || len(placed) > rules.MaxPlaces:
		return "", refusal.TooLarge.Say("That roll-off has more people than the event.")
	case f.Has("chance"):
	case len(placed) == 0 || slices.Contains(placed, ""):
		return "", refusal.Malformed.Say("Please say who came in each place.")
	default:
		// The form asks only for the places that win something.
		order = slices.Concat(placed, slices.DeleteFunc(order, func(id record.ID) bool { return slices.Contains(placed, id) }))
	}
	_, err := r.Do(f, game.Rolloff{Rolloff: record.Rolloff{For: rules.Feat(f.Get("for")), Order: order}, Chance: f.Has("chance")})
	return "", err
}
