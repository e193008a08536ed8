package live_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"log/slog"
	"reflect"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/bunco/verify"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

func (r *room) file() []byte {
	r.Helper()
	packed, err := r.event().Pack(r.Host)
	r.must(err)
	var file bytes.Buffer
	r.must(packed.Write(r.Context(), &file))
	return file.Bytes()
}

// elsewhere opens a file on another server, which can send mail. The caller takes it down.
func (r *room) elsewhere(file []byte) *room {
	r.Helper()
	there := &room{T: r.T, dir: r.TempDir()}
	var err error
	there.db, err = store.Open(r.Context(), there.dir)
	r.must(err)
	there.service, err = live.Start(r.Context(), there.db, slog.New(slog.NewTextHandler(r.Output(), nil)), live.WithMail(make(chan struct{}, 1)))
	r.must(err)
	there.Created, err = there.service.Unpack(r.Context(), file)
	r.must(err)
	return there
}

func (r *room) stored() *event.Rows {
	r.Helper()
	news, err := r.db.Since(r.Context(), r.Event.ID, 0)
	r.must(err)
	return news.Rows
}

func TestTheServersDiceMoveOnlyBeforePlayAndAfterIt(t *testing.T) {
	inRoom(t, "", func(r *room) {
		early := r.elsewhere(r.file())
		defer early.down()
		if seed := early.stored().Details.Seed; seed == r.stored().Details.Seed || seed == [32]byte{} {
			r.Errorf("the copy has the seed %s", seed)
		}

		r.start()
		holder, _ := r.holder()
		r.do(holder, game.Roll{Table: 1})
		r.do(holder, event.Say{Table: 1, Text: "Good luck!"})
		_, err := r.event().Pack(r.Host)
		r.refused(refusal.NotFinished, err)

		r.do(r.Host, game.End{})
		late := r.elsewhere(r.file())
		defer late.down()
		var before, after bytes.Buffer
		r.must(r.event().WriteRecord(r.Context(), &before))
		r.must(late.event().WriteRecord(r.Context(), &after))
		if before.String() != after.String() || !reflect.DeepEqual(late.stored().Messages, r.stored().Messages) {
			r.Errorf("it was:\n%s%v\nand is:\n%s%v", &before, r.stored().Messages, &after, late.stored().Messages)
		}
		_, err = verify.Record(func(visit func(record.Entry) error) error { return record.Read(bytes.NewReader(after.Bytes()), visit) })
		r.must(err)
	})
}

func TestNoSecretAndNoConsentTravels(t *testing.T) {
	inRoom(t, "", func(r *room) {
		here := r.elsewhere(r.file())
		defer here.down()
		ann := *here.do(event.Visitor, event.Join{Name: "Ann", Namesake: event.ThatsMe}).Player
		here.subscribe(ann, "ann@example.org")

		file, row := here.file(), here.stored().Details
		unpacker, err := gzip.NewReader(bytes.NewReader(file))
		r.must(err)
		text, err := io.ReadAll(unpacker)
		r.must(err)
		for _, secret := range []string{row.Seed.String(), string(row.SharedKey), string(row.MailKey), string(row.JoinCode), string(guests.Subscribed)} {
			if strings.Contains(string(text), secret) {
				r.Errorf("the file holds %s:\n%s", secret, text)
			}
		}

		there := r.elsewhere(file)
		defer there.down()
		if got, want := there.stored().Guests[0].Contact, (guests.Contact{Email: "ann@example.org", FromHost: true}); got != want {
			r.Errorf("Ann arrives with %+v, want %+v", got, want)
		}
		for _, token := range []access.Token{here.Host.Token, here.Watch, ann.Token} {
			_, err := there.event().Identify(token)
			r.refused(refusal.NoToken, err)
		}
		there.do(event.Visitor, event.MailLinks{Email: "ann@example.org"})
		there.start()
		there.do(there.Host, game.End{})
		if to, _, err := there.db.NextLetter(r.Context()); !errors.Is(err, store.ErrNotFound) {
			r.Errorf("there is mail for %v (%v)", to, err)
		}
	})
}

func TestATimedRoundArrivesWithTheTimeThatItHadLeft(t *testing.T) {
	inRoom(t, "", func(r *room) {
		house, err := rules.Hall().With([]byte(`{"round_ends":"timer","round_time":"5m"}`))
		r.must(err)
		r.Created, err = r.service.Create(event.Plan{Title: "Timed", Dice: rules.Tallied, Rules: house, Players: []string{"Ann", "Bea"}})
		r.must(err)
		r.start()
		wait(2 * time.Minute)
		file := r.file()
		wait(time.Hour)

		there := r.elsewhere(file)
		defer there.down()
		wait(time.Hour)
		there.wantPlayed("pause")
		there.do(there.Host, game.Resume{})
		there.restart(3*time.Minute - time.Second)
		there.wantPlayed("pause resume")
		wait(time.Second)
		there.wantPlayed("pause resume bell")
	})
}

func TestAFileNeverOverwritesAndARefusedOneSavesNothing(t *testing.T) {
	inRoom(t, "", func(r *room) {
		file := r.file()
		r.do(r.Host, event.AddPlayer{Name: "Late Lil"})
		before := r.stored()
		for range 2 {
			_, err := r.service.Unpack(r.Context(), file)
			r.must(err)
		}
		_, err := r.service.Unpack(r.Context(), file[:len(file)-1])
		r.refused(refusal.Unreadable, err)
		free := r.fill("grants")
		_, err = r.service.Unpack(r.Context(), file)
		r.refused(refusal.NotSaved, err)
		free()
		events, err := r.db.Events(r.Context())
		r.must(err)
		if len(events) != 3 || !reflect.DeepEqual(r.stored(), before) {
			r.Errorf("there are %d events, want 3, with the first as it was", len(events))
		}
	})
}
