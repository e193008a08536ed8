package web

import (
	"net/http"
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/page"
)

// reply reads the rows of a party. A row with no name is nobody.
func (f form) reply() event.Reply {
	answer, given := map[string]guests.Reply{"yes": guests.Yes, "maybe": guests.Maybe, "no": guests.No}[f.Get("answer")]
	if !given {
		answer = guests.Invited
	}
	a := event.Reply{Answer: answer, Email: f.Get("email")}
	for i := range guests.MaxParty {
		field := func(name string) string { return f.Get(page.PartyField(i, name)) }
		if i == 0 || strings.TrimSpace(field("name")) != "" {
			a.People = append(a.People, event.Replier{
				ID: record.ID(field("id")), Name: field("name"), Relation: guests.Relation(field("relation")), OnlyEating: field("eating") != "",
			})
		}
	}
	return a
}

func (f form) namesake() event.Namesake { return event.Namesake(f.Get("namesake")) }

func (s *site) invitation(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	refused := &refusal.Error{}
	if r.Method == http.MethodPost {
		f := form{r.PostForm}
		reply := event.FirstReply{Reply: f.reply(), Namesake: f.namesake()}
		err := s.signUp(w, r, e, reply.People[0].Name, reply)
		if err == nil {
			return nil
		}
		refused = s.refuse(w, r, err)
	}
	return s.showPublic(w, r, e, page.Invitation, refused)
}

func (s *site) calendar(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	var file string
	v := &eventRequest{site: s, r: r, event: e}
	err = v.look(func(scene page.Scene) (err error) {
		file, err = scene.Calendar()
		return err
	})
	if err == nil {
		sendFile(w, "bunco.ics", "text/calendar; charset=utf-8", []byte(file))
	}
	return err
}

func (v *eventRequest) changeReply(_ http.ResponseWriter, f form) (string, error) {
	a := f.reply()
	_, err := v.do(f, a)
	if id := a.People[0].ID; slices.ContainsFunc(v.callers, func(c event.Caller) bool { return id != "" && c.Player == id }) {
		return page.Path(v.event.ID, "play", string(id)), err
	}
	return page.Path(v.event.ID, "people"), err
}
