package compat

import (
	"bytes"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	clubs "bunco/internal/club"
	"bunco/internal/live"
	"bunco/internal/store"
)

func TestEveryKeptEventBecomesTheFirstNightOfAClub(t *testing.T) {
	each(t, ".json", func(t *testing.T, k kept) {
		dir := t.TempDir()
		if _, err := store.Restore(t.Context(), dir, filepath.Join(k.folder, store.FileName)); err != nil {
			t.Fatal(err)
		}
		c := openClub(t, dir)
		defer c.close()
		e, err := c.service.ByJoinCode(t.Context(), k.Keys.JoinCode)
		c.must(err)
		n := &night{c, k.Keys, e}
		made, err := e.StartClub(t.Context(), n.as(host), "America/Toronto")
		c.must(err)
		n.wantEveryKeyToFit()
		n.playOn(k)

		state, err := c.service.Club(t.Context(), made.ID)
		c.must(err)
		standings := state.Standings(0)
		n.read(func(v live.View) {
			for _, p := range v.Results().Players {
				counted := func(s clubs.Standing) bool {
					return state.Person(s.Person).Name == v.Guests.Get(p.ID).Name && s.Nights == 1 && s.Totals == p.Totals
				}
				if g := v.Guests.Get(p.ID); !g.Computer && !g.Unnamed() && !slices.ContainsFunc(standings, counted) {
					t.Errorf("%+v is not in the standings: %+v", p, standings)
				}
			}
		})

		var file bytes.Buffer
		c.must(c.service.WriteClubFile(t.Context(), made.ID, &file))
		id, _, err := c.service.OpenClubFile(t.Context(), file.Bytes())
		c.must(err)
		moved, err := c.service.Club(t.Context(), id)
		c.must(err)
		if !reflect.DeepEqual(moved.Standings(0), standings) || !reflect.DeepEqual(moved.Kitty(), state.Kitty()) {
			t.Errorf("once moved it has %+v and %+v, and had %+v and %+v", moved.Standings(0), moved.Kitty(), standings, state.Kitty())
		}
	})
}
