package live

import (
	"cmp"
	"context"

	"bunco/internal/event"
	"bunco/internal/event/access"
)

// Identify returns who the tokens stand for, each identity once, in order.
// It refuses if none is the event's.
func (e *Event) Identify(tokens ...access.Token) ([]event.Caller, error) {
	callers, err := e.identify(tokens)
	// A cookie has the host's token first. With several servers, this one may not have seen its link opened.
	if err == nil && len(tokens) > 0 && (len(callers) == 0 || callers[0].Token != tokens[0]) && e.adopt(tokens[0]) {
		callers, err = e.identify(tokens)
	}
	if err == nil && len(callers) == 0 {
		err = event.NoToken()
	}
	return callers, err
}

func (e *Event) identify(tokens []access.Token) (callers []event.Caller, err error) {
	err = e.Read(func(v View) { callers = v.Identify(tokens...) })
	return callers, err
}

// adopt looks on disk for a token that another process has granted, as
// "bunco host-link" does.
func (e *Event) adopt(token access.Token) bool {
	find := func() (access.Identity, error) {
		return e.service.store.Grant(context.Background(), e.ID, token.Hash())
	}
	if _, err := find(); err != nil {
		return false
	}
	// Look again as the writer, since it may have been cancelled meanwhile.
	return e.write(func(t *tx) error {
		who, err := find()
		if err == nil {
			t.Adopt(token, who)
		}
		return err
	}) == nil
}

// ReadAs is Read for a caller whose token may have been cancelled since it was shown.
func (e *Event) ReadAs(by event.Caller, look func(View) error) error {
	var refused error
	err := e.Read(func(v View) {
		if refused = v.Check(by); refused == nil {
			refused = look(v)
		}
	})
	return cmp.Or(err, refused)
}
