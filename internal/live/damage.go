package live

import (
	"fmt"
	"slices"

	"bunco/internal/event/guests"
	"bunco/internal/store"
)

// checkSound finds damage that reads without an error. To play on would show a
// game with parts missing, or throw dice that can never be verified.
func (d *data) checkSound() error {
	var what string
	switch hash := d.game.SeedHash; {
	case d.head.Revision == 0:
		what = "it has no revisions"
	case d.row.Plan.Dice.Check() != nil:
		what = "its details are missing"
	case hash != "" && !d.game.Finished() && hash != d.row.Seed.Hash():
		what = "its dice seed is not the one that its record began with"
	case slices.ContainsFunc(d.guests.All, func(g *guests.Guest) bool { return g.ID == "" }):
		what = "a guest's details are missing"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", store.ErrDamaged, what)
}
