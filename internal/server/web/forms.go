package web

import (
	"strings"

	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// formHandlers are every audience's. Any page takes any form.
var formHandlers = func() map[string]handle.FormFunc {
	all := map[string]handle.FormFunc{}
	for _, routes := range audiences {
		for do, h := range routes.Forms {
			if all[do] != nil {
				panic("two forms are called " + do)
			}
			all[do] = h
		}
	}
	return all
}()

func formHandler(do string) handle.FormFunc {
	if h := formHandlers[do]; h != nil {
		return h
	}
	return sendCommand
}

// sendCommand decodes a form into the command that its "do" field names, and sends it.
// A "then" field names one of the event's pages to go to afterwards, or "/" for the home page.
func sendCommand(r *handle.Request, f handle.Form) (string, error) {
	c, err := f.Command()
	if err == nil {
		_, err = r.Do(f, c)
	}
	switch then := f.Get("then"); then {
	case "", "/":
		return then, err
	default:
		return ui.Path(r.Event.ID, strings.Split(then, "/")...), err
	}
}
