package live

import (
	"context"

	"bunco/internal/bunco/dice"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// Created is a new event, with the only copies of its tokens.
type Created struct {
	Event *Event
	event.Tokens
}

// Create makes an event, and answers once it is on disk.
func (s *Service) Create(p event.Plan) (Created, error) {
	return s.saveNew(event.New(p, newSecrets(access.NewEventID()), access.NewToken(), s.env()))
}

// Again makes a new event like this one. The same key, if not empty, gives the same event and host again.
func (e *Event) Again(by event.Caller, key, title string, reply guests.Reply) (Created, error) {
	var plan event.Plan
	err := e.ReadAs(by, func(v View) (err error) {
		plan, err = v.Again(by, title, reply)
		return err
	})
	if err != nil {
		return Created{}, err
	}
	picture, err := e.wholePicture(context.Background())
	if err != nil {
		return Created{}, err
	}
	s, host := e.service, access.NewToken()
	if key != "" {
		host = by.Token.Derive("again " + key).Derive(title + "\n" + string(reply))
	}
	s.copying.Lock() // so that a request sent twice at once finds the first one's event
	defer s.copying.Unlock()
	made, err := s.Event(host.EventID())
	if refusal.NotFound.Is(err) {
		t, tokens, err := event.New(plan, newSecrets(host.EventID()), host, s.env())
		if err == nil {
			err = keepPicture(t, picture)
		}
		return s.saveNew(t, tokens, err)
	}
	c := Created{Event: made}
	if err == nil {
		err = made.Read(func(v View) { c.Tokens = v.Tokens(host) })
	}
	return c, err
}

func newSecrets(id access.EventID) event.Secrets {
	return event.Secrets{
		ID: id, JoinCode: access.NewJoinCode(), Seed: dice.NewSeed(),
		SharedKey: access.SharedKey(access.NewToken()), MailKey: access.NewToken(),
	}
}

// saveNew saves a new event, and loads it.
func (s *Service) saveNew(t *event.Tx, tokens event.Tokens, err error) (Created, error) {
	if err == nil {
		err = s.checkSpace(context.Background(), "a new event")
	}
	if err == nil {
		err = s.storeNew(t)
	}
	if err != nil {
		return Created{}, err
	}
	e, err := s.Event(t.ID)
	return Created{e, tokens}, err
}

// storeNew saves an event's first change. Nobody else knows of it yet, so this needs no queue.
func (s *Service) storeNew(t *event.Tx) error {
	if err := t.Err(); err != nil {
		return err
	}
	lock, err := s.store.Lock(t.ID)
	if err == nil {
		err = lock.Save(&store.Change{ID: t.ID, Stamp: store.NewStamp(), Change: t.End()})
		lock.Unlock()
	}
	if err != nil {
		return s.notSaved(t.ID, err)
	}
	return nil
}
