package compat

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/look"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// noise does not compress, so it takes several lines of an event's file.
func noise(t *testing.T) []byte {
	m := image.NewGray(image.Rect(0, 0, 700, 600))
	_, _ = rand.NewChaCha8([32]byte{}).Read(m.Pix)
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAKeptEventTakesAPictureThatGoesWhereverItDoes(t *testing.T) {
	each(t, ".json", func(t *testing.T, k kept) {
		if k.name != "planned" {
			return
		}
		restored := func(file string) (*club, *night, string) {
			dir := t.TempDir()
			if _, err := store.Restore(t.Context(), dir, file); err != nil {
				t.Fatal(err)
			}
			c := openClub(t, dir)
			e, err := c.service.ByJoinCode(t.Context(), k.Keys.JoinCode)
			c.must(err)
			return c, &night{c, k.Keys, e}, dir
		}
		c, n, dir := restored(filepath.Join(k.folder, store.FileName))
		defer c.close()
		wantLook := func(where string, e *live.Event) {
			t.Helper()
			var got look.Look
			c.must(e.Read(func(v live.View) { got = v.Look }))
			jpeg, err := e.Picture(t.Context())
			c.must(err)
			m, _, err := image.Decode(bytes.NewReader(jpeg))
			if err != nil || m.Bounds().Dx() != 700 || got.Theme != "autumn" || got.Picture.Width != 700 || got.Picture.JPEG != nil {
				t.Errorf("%s, the look is %s and %d wide (%v)", where, got.Theme, got.Picture.Width, err)
			}
		}
		n.do(host, event.SetLook{Theme: "autumn"})
		_, err := n.event.SetPicture(t.Context(), n.as(host), noise(t))
		c.must(err)
		wantLook("once migrated", n.event)

		packed, err := n.event.Pack(n.as(host))
		c.must(err)
		var file bytes.Buffer
		c.must(packed.Write(t.Context(), &file))
		moved, err := c.service.Unpack(t.Context(), file.Bytes())
		c.must(err)
		again, err := n.event.Again(n.as(host), "", "Next time", guests.Invited)
		c.must(err)
		backup := filepath.Join(t.TempDir(), "backup.db")
		_, err = store.Backup(t.Context(), dir, backup)
		c.must(err)

		n.do(host, event.Delete{})
		if _, err := n.event.Picture(t.Context()); !refusal.NotFound.Is(err) {
			t.Errorf("a deleted event’s picture gives %v", err)
		}
		wantLook("once moved", moved.Event)
		wantLook("hosted again", again.Event)
		other, fromBackup, _ := restored(backup)
		defer other.close()
		wantLook("from a backup", fromBackup.event)
	})
}
