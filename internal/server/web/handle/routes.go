package handle

import (
	"bunco/internal/live"
	"bunco/internal/server/web/ui"
)

// Routes are what one audience's package adds to the site.
type Routes struct {
	// Pages are by path under /e/{event}/. Each is also its own stream, and takes forms.
	Pages map[string]ui.Builder
	// Forms are by the "do" field. Most forms need no handler, since "do" names a
	// command and their other fields are that command's.
	Forms map[string]FormFunc
	// Others are by [http.ServeMux] pattern.
	Others map[string]Func
}

// A Func answers a request. If it returns an error it has sent nothing.
type Func func(*Request) error

// A FormFunc carries out a form. It returns the page to go to next, or "" to stay.
type FormFunc func(*Request, Form) (next string, err error)

// InEvent opens the event in the address before it calls a handler.
func InEvent(h Func) Func {
	return func(r *Request) error {
		if err := r.Open(r.EventID()); live.Damaged(err) {
			return r.answerDamaged(err)
		} else if err != nil {
			return err
		}
		return h(r)
	}
}

// ByCode opens the event whose join code is in the address before it calls a handler.
func ByCode(h Func) Func {
	return func(r *Request) error {
		if err := r.OpenByCode(); err != nil {
			return err
		}
		return h(r)
	}
}
