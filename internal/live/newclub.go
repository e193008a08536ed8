package live

import (
	"context"
	"errors"

	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// CreatedClub is a new club, with the only copy of its organiser's token.
type CreatedClub struct {
	*club.State
	Organiser access.Token
	Members   []club.Joined
}

func newClubSecrets(id club.ID) club.Secrets {
	return club.Secrets{ID: id, Code: access.NewJoinCode(), Key: access.NewToken()}
}

// CreateClub makes a club, and answers once it is on disk.
func (s *Service) CreateClub(ctx context.Context, p club.Plan) (CreatedClub, error) {
	if err := s.checkSpace(ctx, "a new club"); err != nil {
		return CreatedClub{}, err
	}
	token := access.NewToken()
	state, result, err := club.New(p, newClubSecrets(access.NewEventID()), token, s.clubEnv())
	if err != nil {
		return CreatedClub{}, err
	}
	if err := s.store.SaveClub(ctx, &state.Details, 0); err != nil {
		return CreatedClub{}, s.notSaved(state.ID, err)
	}
	return CreatedClub{state, token, result.People}, nil
}

// StartClub makes a club with this event as its first night. The organiser's token follows
// from the host's, so a second press finds the same club. The zone is for an event that has no date.
func (e *Event) StartClub(ctx context.Context, by event.Caller, zone guests.Zone) (CreatedClub, error) {
	s, token := e.service, by.Token.Derive("club")
	id := token.EventID()
	defer s.clubs.lock(id)()
	var state *club.State
	var follow event.FollowClub
	err := e.ReadAs(by, func(v View) (err error) {
		switch err = by.Actor().MustHost(); {
		case err != nil || v.Club.ID == id:
		case v.Club.ID != "":
			err = refusal.Stale.Say("This is already a night of the club “%s”.", v.Club.Name)
		default:
			state, follow, err = club.FromEvent(v.State, zone, newClubSecrets(id), token, s.clubEnv())
		}
		return err
	})
	if err == nil && state != nil {
		err = s.adopt(context.WithoutCancel(ctx), e, state, follow)
	}
	if err == nil {
		state, err = s.Club(ctx, id)
	}
	if err != nil {
		return CreatedClub{}, err
	}
	created := CreatedClub{State: state, Organiser: token}
	if len(state.Identify(token)) == 0 { // it has been cancelled since the first press
		return CreatedClub{}, club.NoToken()
	}
	for _, p := range state.With(club.Regular) {
		created.Members = append(created.Members, club.Joined{ID: p.ID, Name: p.Name, Token: state.TokenOf(p.ID)})
	}
	return created, nil
}

// adopt saves a new club, and then ties its first night to it. A club that an earlier try left with no night is replaced.
func (s *Service) adopt(ctx context.Context, e *Event, state *club.State, follow event.FollowClub) error {
	if err := s.checkSpace(ctx, "a new club"); err != nil {
		return err
	}
	left, err := s.store.Club(ctx, state.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return s.cannotReadClub(state.ID, err)
	}
	if err := s.store.SaveClub(ctx, &state.Details, left.Version); err != nil {
		return s.notSaved(state.ID, err)
	}
	_, err = e.Do(event.Server, "", follow)
	return err
}
