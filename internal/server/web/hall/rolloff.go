package hall

import (
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
)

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
