package live

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"slices"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/look"
	"bunco/internal/format/clubfile"
	"bunco/internal/format/eventfile"
	"bunco/internal/refusal"
	"bunco/internal/worker/panics"
)

// WriteClubFile writes a whole club as one file. The caller must have checked that an organiser asks.
// If it refuses, it has written nothing.
func (s *Service) WriteClubFile(ctx context.Context, id club.ID, w io.Writer) error {
	state, err := s.Club(ctx, id)
	if err != nil {
		return err
	}
	f, pictures, size := clubfile.File{Saved: s.timeOfDay()}, map[string]look.Picture{"": {}}, 0
	for _, n := range state.Nights {
		if state.Events[n.ID] == nil || size > clubfile.MaxFile { // Bytes will refuse it
			continue
		}
		switch night, err := s.packNight(ctx, state.Events[n.ID].Event, pictures); {
		case err == nil:
			f.Nights, size = append(f.Nights, night), size+len(night.Event)
		case !refusal.NotFound.Is(err): // which means that it has been deleted meanwhile
			return inNight(&n, err)
		}
	}
	// The club is read again, so that it has anyone whom a night has heard of meanwhile.
	if state, err = s.Club(ctx, id); err != nil {
		return err
	}
	f.Club, f.Nights = state.Details, slices.DeleteFunc(f.Nights, func(n clubfile.Night) bool { return state.Events[n.Tie.Night] == nil })
	file, err := f.Bytes()
	if err == nil {
		_, err = w.Write(file)
	}
	return err
}

func inNight(n *club.Night, err error) error {
	r := *refusal.From(err)
	r.Detail = "The night of " + n.Day.Format("2 January 2006") + ": " + r.Detail
	return &r
}

// packNight reads the night's picture only if it is not among those that have been read.
func (s *Service) packNight(ctx context.Context, id access.EventID, pictures map[string]look.Picture) (n clubfile.Night, err error) {
	e, err := s.Event(id)
	if err != nil {
		return n, err
	}
	var p Packed
	var refused error
	err = e.Read(func(v View) {
		n.Tie = v.Club
		p, refused = v.pack(v.Tokens("").Host)
	})
	if err = cmp.Or(err, refused); err != nil {
		return n, err
	}
	var read bool
	if n.Picture, read = pictures[p.event.Look.Picture.ID]; !read {
		n.Picture, err = e.wholePicture(ctx)
		pictures[n.Picture.ID] = n.Picture
	}
	var file bytes.Buffer
	err = cmp.Or(err, p.Write(ctx, &file))
	n.Event = file.Bytes()
	return n, err
}

// OpenClubFile makes a new club from a file, with ids and links of its own. It stores nothing until all of it has been checked.
func (s *Service) OpenClubFile(ctx context.Context, file []byte) (id club.ID, organiser access.Token, err error) {
	if !s.unpacking.TryLock() {
		return "", "", errUnpacking()
	}
	defer s.unpacking.Unlock()
	if !s.enter() {
		return "", "", errRestarting()
	}
	defer s.workers.Done()
	defer panics.Contain(&err)

	if err := s.checkSpace(ctx, "a new club"); err != nil {
		return "", "", err
	}
	organiser = access.NewToken()
	state, nights, err := s.checkClubFile(ctx, file, organiser)
	if err == nil {
		err = s.saveMovedClub(context.WithoutCancel(ctx), state, nights)
	}
	if err != nil {
		return "", "", err
	}
	return state.ID, organiser, nil
}

// checkClubFile plays each night and keeps only what it tells the club, so that memory holds one night at a time.
func (s *Service) checkClubFile(ctx context.Context, file []byte, organiser access.Token) (*club.State, []clubfile.Night, error) {
	ctx, cancel := context.WithTimeout(ctx, longestCheck)
	defer cancel()
	f, err := clubfile.Read(ctx, file)
	if err != nil {
		return nil, nil, err
	}
	state, err := club.Restore(f.Club, newClubSecrets(access.NewEventID()), organiser, s.clubEnv())
	if err != nil {
		return nil, nil, err
	}
	var told []event.ClubNight
	for i := range f.Nights {
		n := &f.Nights[i]
		if n.Tie, err = state.RestoreTie(n.Tie); err != nil {
			return nil, nil, refusal.From(err).Say("The night %.20q: %v", n.Tie.Night, err)
		}
		t, err := s.restoreNight(ctx, state, *n)
		if err != nil {
			return nil, nil, inNight(state.Night(n.Tie.Night), err)
		}
		told = append(told, *t.End().Night)
	}
	return club.Load(state.Details, told, s.timeOfDay()), f.Nights, nil
}

func (s *Service) restoreNight(ctx context.Context, state *club.State, n clubfile.Night) (*event.Tx, error) {
	f, err := eventfile.Read(ctx, n.Event, s.longest.Entries)
	if err != nil {
		return nil, err
	}
	f.Club = n.Tie
	// Its own host's token is thrown away, since the club's take its place.
	t, _, err := event.Restore(f.Event, f.Record, f.Game, newSecrets(state.EventID(state.Night(n.Tie.Night))), access.NewToken(), s.env())
	if err != nil {
		return nil, err
	}
	return t, cmp.Or(keepPicture(t, f.Look.Picture), keepPicture(t, n.Picture), t.Err())
}

// saveMovedClub saves the club after its nights, so that nobody can meet part of one. After a failure it removes what it can.
func (s *Service) saveMovedClub(ctx context.Context, state *club.State, nights []clubfile.Night) (err error) {
	defer func() {
		if err != nil {
			_ = s.deleteClub(ctx, state) // the first error is the one that matters
		}
	}()
	for _, n := range nights {
		t, err := s.restoreNight(ctx, state, n)
		if err == nil {
			_, err = t.Do(event.Server, "", state.Follow(state.Night(n.Tie.Night)))
		}
		if err == nil {
			err = s.storeNew(t)
		}
		if err != nil {
			return err
		}
	}
	if err := s.store.SaveClub(ctx, &state.Details, 0); err != nil {
		return s.notSaved(state.ID, err)
	}
	saved, err := s.Club(ctx, state.ID)
	if err != nil {
		return err
	}
	return s.leadNights(ctx, saved)
}
