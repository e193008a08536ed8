package live_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/refusal"
)

func (r *room) wantOnDisk(want bool, texts ...string) {
	r.Helper()
	files, err := os.ReadDir(r.dir)
	r.must(err)
	var all []byte
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(r.dir, file.Name()))
		r.must(err)
		all = append(all, content...)
	}
	for _, text := range texts {
		if bytes.Contains(all, []byte(text)) != want {
			r.Errorf("%q is on disk: %t", text, !want)
		}
	}
}

func TestWhatIsDeletedIsGoneFromTheDisk(t *testing.T) {
	inRoom(t, "", func(r *room) {
		r.do(r.Host, event.SetInvitation{Title: "Quince night", Typed: invitation.Typed{Where: "9 Medlar Lane"}})
		for email, forget := range map[string]event.Command{"one@example.org": event.Forget{Player: "p1"}, "two@example.org": event.Subscribe{}} {
			r.do(caller(r.Players[0]), event.Reply{Answer: guests.Yes, Email: email, People: []event.Replier{{ID: "p1", Name: "Ann"}}})
			r.wantOnDisk(true, email)
			r.do(caller(r.Players[0]), forget)
			r.wantOnDisk(false, email)
		}
		_, err := r.event().Do(r.Host, "a key", event.AddPlayer{Name: "Zenobia"})
		r.must(err)
		r.start()
		known := []string{"Quince night", "Medlar", "Zenobia"}
		r.wantOnDisk(true, known...)
		r.do(r.Host, event.Delete{})
		r.wantOnDisk(false, known...)
		_, err = r.service.Event(r.Event.ID)
		r.refused(refusal.NotFound, err)
	})
}
