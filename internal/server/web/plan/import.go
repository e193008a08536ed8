package plan

import (
	"strings"

	"github.com/go-json-experiment/json"

	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/format/roster"
	"bunco/internal/refusal"
	"bunco/internal/server/limit"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/tagged"
)

// A listRead is the result of the form that reads a guest list. Nothing is saved yet.
type listRead struct {
	roster.List
	missing []bool // which of its people are not on the guest list yet
}

func (l listRead) newcomers() int {
	n := 0
	for _, missing := range l.missing {
		if missing {
			n++
		}
	}
	return n
}

type importView struct {
	*ui.Basics
	list listRead
}

// importPage takes a pasted or uploaded guest list, and shows how it was read before it is saved.
func importPage(c *ui.Context) ui.Page {
	list, _ := c.FormResult.(listRead)
	return ui.Page{Title: "Add a list", Tab: ui.HostTab, Body: (&importView{c.Basics, list}).html()}
}

// readList shows how a guest list is read, and saves nothing.
func readList(r *handle.Request, f handle.Form) (string, error) {
	if _, err := r.Host(); err != nil {
		return "", err
	}
	file, err := r.Upload()
	switch text := strings.TrimSpace(f.Get("text")); {
	case err != nil:
		return "", err
	case len(file) > 0 && text != "":
		return "", refusal.Malformed.Say("There are both pasted names and a file. Please add one, and then the other.")
	case len(file) == 0:
		file = []byte(text)
	}
	list, err := r.Limits.ReadList(r.HTTP, file)
	if err != nil {
		return "", err
	}
	read := listRead{List: list}
	err = r.Look(func(c *ui.Context) (err error) {
		read.missing, err = c.Missing(list.People)
		return err
	})
	if err == nil {
		r.FormResult = read
	}
	return "", err
}

func importList(r *handle.Request, f handle.Form) (string, error) {
	a, people := event.Import{Reply: readListedAs(f)}, []byte(f.Get("people"))
	if err := limit.Values(people); err != nil {
		return "", err
	}
	if err := json.Unmarshal(people, &a.People); err != nil {
		return "", tagged.Explain(err, "people")
	}
	_, err := r.Do(f, a)
	return ui.Path(r.Event.ID, "people"), err
}

// readListedAs reads the reply that the host gives for everyone on a list.
func readListedAs(f handle.Form) guests.Reply {
	if f.Get("reply") == string(guests.Invited) {
		return guests.Invited
	}
	return guests.Yes
}
