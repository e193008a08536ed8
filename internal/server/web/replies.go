package web

import (
	"net/http"
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/web/page"
)

// reply reads the rows of a party. A row with no name is nobody.
func (f form) reply() live.Reply {
	answer, given := map[string]guests.Reply{"yes": guests.Yes, "maybe": guests.Maybe, "no": guests.No}[f.Get("answer")]
	if !given {
		answer = guests.Invited
	}
	a := live.Reply{Answer: answer, Email: f.Get("email")}
	for i := range guests.MaxParty {
		field := func(name string) string { return f.Get(page.PartyField(i, name)) }
		if i == 0 || strings.TrimSpace(field("name")) != "" {
			a.People = append(a.People, live.Replier{
				ID: record.ID(field("id")), Name: field("name"), Relation: guests.Relation(field("relation")), OnlyEating: field("eating") != "",
			})
		}
	}
	return a
}

func (f form) namesake() live.Namesake { return live.Namesake(f.Get("namesake")) }

func (s *site) invitation(w http.ResponseWriter, r *http.Request) error {
	e, err := s.byCode(r)
	if err != nil {
		return err
	}
	refused := &refusal.Error{}
	if r.Method == http.MethodPost {
		f := form{r.PostForm}
		party, err := e.Reply(f.reply(), access.Token(f.Get("nonce")), f.namesake())
		if err == nil {
			var tokens []access.Token
			for _, joined := range party {
				tokens = append(tokens, joined.Token)
			}
			keep(w, r, e, tokens...)
			return goTo(w, r, page.Path(e.ID, "play", string(party[0].ID)))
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
	v := &visit{site: s, r: r, event: e}
	err = v.look(func(scene page.Scene) (err error) {
		file, err = scene.Calendar()
		return err
	})
	if err == nil {
		sendFile(w, "bunco.ics", "text/calendar; charset=utf-8", []byte(file))
	}
	return err
}

func (v *visit) changeReply(_ http.ResponseWriter, f form) (string, error) {
	a, key := f.reply(), ""
	if a.People[0].ID == "" {
		key = f.key("reply", "signups", page.PartyField(0, "name"))
	}
	_, err := v.do(f, key, a)
	if id := a.People[0].ID; slices.ContainsFunc(v.callers, func(c live.Caller) bool { return id != "" && c.Player == id }) {
		return page.Path(v.event.ID, "play", string(id)), err
	}
	return page.Path(v.event.ID, "people"), err
}
