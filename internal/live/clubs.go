package live

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/look"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/worker/panics"
)

// ClubStore is what clubs need of a database.
type ClubStore interface {
	ClubStamp(context.Context, club.ID) (store.Stamp, error)
	Club(context.Context, club.ID) (store.Club, error)
	SaveClub(ctx context.Context, d *club.Details, version int64) error
	DeleteClub(context.Context, club.ID) error
	ClubByCode(context.Context, access.Code) (club.ID, error)
	Scrub(context.Context)
}

// Club returns a club with all that any server has acknowledged, its nights' changes too.
// That costs one row, unless something has changed, however many nights it has had.
func (s *Service) Club(ctx context.Context, id club.ID) (*club.State, error) {
	if !id.Valid() {
		return nil, errNoClub()
	}
	stamp, err := s.store.ClubStamp(ctx, id)
	if err != nil {
		return nil, s.cannotReadClub(id, err)
	}
	if state := s.clubs.get(id, stamp); state != nil && state.Current(s.timeOfDay()) {
		return state, nil
	}
	state, stored, err := s.readClub(ctx, id)
	if err == nil {
		s.clubs.put(stored.Stamp, state)
	}
	return state, err
}

func (s *Service) readClub(ctx context.Context, id club.ID) (state *club.State, stored store.Club, err error) {
	defer panics.Contain(&err)
	if stored, err = s.store.Club(ctx, id); err != nil {
		return nil, stored, s.cannotReadClub(id, err)
	}
	return club.Load(stored.Details, stored.Nights, s.timeOfDay()), stored, nil
}

func errNoClub() error {
	return refusal.NotFound.Say("There is no such club here. Check the link with its organiser.")
}

func (s *Service) cannotReadClub(id club.ID, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		s.clubs.drop(id)
		return errNoClub()
	}
	if night, ok := errors.AsType[store.DamageError](err); ok {
		return s.refuseDamaged("club", id, night.ID, err)
	}
	if errors.Is(err, store.ErrDamaged) {
		return s.refuseDamaged("club", id, id, err)
	}
	s.log.Error("cannot read a club", "club", id, "error", err)
	return errNoDatabase()
}

// ClubByCode returns the club whose way back in begins with a code.
func (s *Service) ClubByCode(ctx context.Context, code access.Code) (*club.State, error) {
	id, err := s.store.ClubByCode(ctx, code)
	if err != nil {
		return nil, s.cannotReadClub("", err)
	}
	return s.Club(ctx, id)
}

// Mails reports whether this server can send e-mail.
func (s *Service) Mails() bool { return s.posted != nil }

func (s *Service) clubEnv() club.Env {
	return club.Env{Now: s.timeOfDay(), Mails: s.Mails(), NewToken: access.NewToken}
}

// DoInClub carries out a club's command, and answers once it is on disk and the club's
// nights have followed. A key, if not empty, makes it safe to repeat.
func (s *Service) DoInClub(ctx context.Context, id club.ID, by club.Caller, key string, c club.Command) (result club.Result, err error) {
	if err := checkKey(key); err != nil {
		return result, err
	}
	if !s.enter() {
		return result, errRestarting()
	}
	defer s.workers.Done()
	defer panics.Contain(&err)
	defer s.clubs.lock(id)()
	ctx = context.WithoutCancel(ctx) // the nights must follow, though the sender has gone

	t, result, err := s.decideInClub(ctx, id, by, key, c)
	switch {
	case err != nil:
		return result, err
	case t.Deletes:
		return result, s.deleteClub(ctx, t.State)
	case t.Scrubs:
		s.store.Scrub(ctx)
	}
	if _, waiting := t.NextLetter(); waiting {
		tellSender(s.posted)
	}
	if by == club.Server { // its commands concern no night, so one that is damaged need not hold up the mail
		return result, nil
	}
	for _, night := range t.Opens {
		err = cmp.Or(err, s.openNight(ctx, t.State, t.Night(night)))
	}
	if err = cmp.Or(err, s.leadNights(ctx, t.State)); refusal.NotSaved.Is(err) { // the club's own part has been
		err = refusal.MaybeSaved.Say("The club has that, but the server could not finish with its nights. Nothing is lost. Please try again.").After(retryAfter)
	}
	return result, err
}

// decideInClub decides again if another server has saved meanwhile.
func (s *Service) decideInClub(ctx context.Context, id club.ID, by club.Caller, key string, c club.Command) (*club.Tx, club.Result, error) {
	const tries = 50
	for range tries {
		state, stored, err := s.readClub(ctx, id)
		if err != nil {
			return nil, club.Result{}, err
		}
		t, result, err := state.Do(by, key, c, s.clubEnv())
		if err == nil && slices.ContainsFunc(t.Opens, func(n club.NightID) bool { return t.Events[n] == nil }) {
			err = s.checkSpace(ctx, "a new night") // before the club has saved any of it
		}
		if err != nil || t.Deletes {
			return t, result, err
		}
		if err = s.store.SaveClub(ctx, &t.Details, stored.Version); err == nil {
			return t, result, nil
		} else if !errors.Is(err, store.ErrChanged) {
			return nil, club.Result{}, s.notSaved(id, err)
		}
	}
	return nil, club.Result{}, refusal.TooSoon.Say("The club is very busy. Please try again.").After(time.Second)
}

// CatchUp tells a club's nights of any change that a crash kept from them, and returns the club as it then is.
func (s *Service) CatchUp(ctx context.Context, state *club.State) (*club.State, error) {
	if len(state.Behind()) == 0 {
		return state, nil
	}
	defer s.clubs.lock(state.ID)()
	state, err := s.Club(ctx, state.ID)
	if err == nil {
		err = s.leadNights(ctx, state)
	}
	if err != nil {
		return nil, err
	}
	return s.Club(ctx, state.ID)
}

// leadNights tells each night's event what has changed. With several servers an older
// state may arrive last, so it looks again at those that it has told, until there is nothing left to say.
func (s *Service) leadNights(ctx context.Context, state *club.State) (err error) {
	const looks = 3
	behind := state.Behind()
	for look := 0; look < looks && len(behind) > 0; look++ {
		for id, follow := range behind {
			err = cmp.Or(err, s.tell(id, event.Server, follow))
		}
		if err != nil {
			return refusal.MaybeSaved.Say("The club has that, but one of its nights could not be told: %v", err)
		}
		if state, err = s.Club(ctx, state.ID); err != nil {
			return err
		}
		for id, told := range behind {
			if n, e := state.Night(told.Night), state.Events[told.Night]; n != nil && e != nil {
				if behind[id] = state.Follow(n); behind[id].Digest != e.Digest {
					continue
				}
			}
			delete(behind, id)
		}
	}
	return nil
}

// tell sends a command to an event, unless that has been deleted. One that is damaged can
// only be deleted, and catches up once it is restored.
func (s *Service) tell(id access.EventID, by event.Caller, c event.Command) error {
	e, err := s.Event(id)
	if err == nil {
		_, err = e.Do(by, "", c)
	}
	if _, deletes := c.(event.Delete); deletes && Damaged(err) {
		return e.DeleteDamaged()
	}
	if refusal.NotFound.Is(err) || Damaged(err) {
		return nil
	}
	return err
}

// openNight makes a night's event, unless it has one. Its id follows from the night's, so two servers cannot make two.
func (s *Service) openNight(ctx context.Context, state *club.State, n *club.Night) error {
	if n == nil || state.Events[n.ID] != nil {
		return nil
	}
	var picture look.Picture
	if earlier, err := s.Event(state.PictureFrom()); err == nil {
		picture, _ = earlier.wholePicture(ctx) // the night can do without
	}
	id := state.EventID(n)
	t, tokens, err := event.New(state.PlanOf(n), newSecrets(id), access.NewToken(), s.env())
	if err == nil {
		err = keepPicture(t, picture)
	}
	if _, err = s.saveNew(t, tokens, err); err != nil {
		if _, missing := s.Event(id); missing == nil {
			return nil
		}
	}
	return err
}

// deleteClub removes the nights first, so that a failure leaves a club that can be deleted again.
func (s *Service) deleteClub(ctx context.Context, state *club.State) error {
	for _, night := range state.Events {
		if err := s.tell(night.Event, event.Server, event.Delete{}); err != nil {
			return err
		}
	}
	if err := s.store.DeleteClub(ctx, state.ID); err != nil && !errors.Is(err, store.ErrChanged) {
		return s.notSaved(state.ID, err)
	}
	s.clubs.drop(state.ID)
	return nil
}
