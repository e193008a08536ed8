package limit

import (
	"context"
	"net/http"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
)

// CreateClub makes a new club, which takes the password and costs as much as an event of its size.
func (s *Set) CreateClub(r *http.Request, events *live.Service, plan club.Plan) (created live.CreatedClub, err error) {
	err = s.NewEvent(r, len(plan.Members)+len(plan.List)+len(plan.Subs), func() (err error) {
		created, err = events.CreateClub(r.Context(), plan)
		return err
	})
	return created, err
}

// StartClub makes a club of an event. It takes the password too, since a club makes events without one.
func (s *Set) StartClub(r *http.Request, e *live.Event, by event.Caller, zone guests.Zone) (created live.CreatedClub, err error) {
	if err := by.Actor().MustHost(); err != nil {
		return created, err
	}
	err = s.NewEvent(r, 0, func() (err error) {
		created, err = e.StartClub(r.Context(), by, zone)
		return err
	})
	return created, err
}

// OpenClubFile costs what an event's file does, even if it is refused.
func (s *Set) OpenClubFile(r *http.Request, events *live.Service, file []byte) (id club.ID, organiser access.Token, err error) {
	err = s.openFile(r, func(ctx context.Context) (err error) {
		id, organiser, err = events.OpenClubFile(ctx, file)
		return err
	})
	return id, organiser, err
}

// DoInClub carries out a club's command, unless the request's address has sent too many like it.
// A night counts as a new event, but the club's own people need no password for it.
func (s *Set) DoInClub(r *http.Request, events *live.Service, id club.ID, by club.Caller, key string, command club.Command) (result club.Result, err error) {
	do := func() error {
		result, err = events.DoInClub(r.Context(), id, by, key, command)
		return err
	}
	switch c := command.(type) {
	case club.OpenNight:
		err = s.Events.Spend(Address(r), 1, do)
		return result, err
	case club.Subscribe:
		if c.Email != "" {
			err = s.Confirms.Spend(Address(r), 1, do)
			return result, err
		}
	}
	err = do()
	return result, err
}
