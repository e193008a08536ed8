package clubs

import (
	"bytes"
	"slices"
	"strings"

	"bunco/internal/club"
	"bunco/internal/event/guests"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

// groups are how the club's people are listed.
var groups = []struct {
	status       club.Status
	heading, one string
}{{club.Regular, "Members", "A member"}, {club.Sub, "Subs", "A sub"}, {club.Left, "Have left the club", "Has left the club"}}

func (v *visit) everyone() []*club.Person {
	return slices.Concat(v.With(club.Regular), v.With(club.Sub), v.With(club.Left))
}

func (v *visit) options(people []*club.Person) []ui.Option {
	return ui.Map(people, func(p *club.Person) ui.Option { return ui.Option{Value: string(p.ID), Label: v.Label(p.ID)} })
}

// looksAfter reports whether the visitor may change what is known of someone.
func (v *visit) looksAfter(id club.PersonID) bool { return v.organises || id == v.me }

func (v *visit) seesAddressOf(p *club.Person) bool { return v.SeesAddress(v.callers[0], p) }

// contact is someone's phone number and e-mail address, if the visitor may see them.
func (v *visit) contact(p *club.Person) string {
	if !v.seesAddressOf(p) {
		return ""
	}
	return strings.Join(slices.DeleteFunc([]string{p.Phone, string(p.Email)}, func(part string) bool { return part == "" }), " · ")
}

func peoplePage(v *visit) (ui.Page, error) {
	return ui.Page{Title: "People", Tab: moreTab, Frame: ui.Wide, Script: polls, Body: v.people()}, nil
}

// A personView is one person's history, and what can be changed about her.
type personView struct {
	*visit
	p *club.Person
}

func personPage(v *visit) (ui.Page, error) {
	p := v.Person(club.PersonID(v.r.HTTP.PathValue("person")))
	if p == nil {
		return ui.Page{}, refusal.NotFound.Say("That person is not in the club.")
	}
	return ui.Page{Title: v.Label(p.ID), Tab: moreTab, Body: (&personView{v, p}).html()}, nil
}

// allTime adds up every night that she has played.
func (v *personView) allTime() (all club.Standing) {
	for _, night := range v.HistoryOf(v.p.ID) {
		all.Add(night.Totals)
		all.Nights, all.Won = all.Nights+1, all.Won+night.Won
	}
	return all
}

func (v *personView) others() []ui.Option {
	return v.options(slices.DeleteFunc(v.everyone(), func(p *club.Person) bool { return p == v.p }))
}

// merged lists the entries that have been joined to hers.
func (v *personView) merged() []club.Person {
	return slices.DeleteFunc(slices.Clone(v.People), func(p club.Person) bool { return p.MergedInto != v.p.ID })
}

func (v *personView) typed(field, stored string) string {
	return v.b.Typed("set-person", field, stored)
}

// addPerson reads what was typed as a list's line is read, if that holds more than one name, such as a phone number.
func addPerson(v *visit, f handle.Form) (string, error) {
	people, unsure := readList(v.r, []byte(f.Get("name")))
	if unsure != nil || f.Has("namesake") || len(people) == 0 || len(people) == 1 && people[0].Phone+people[0].Email == "" {
		return sendCommand(v, f)
	}
	_, err := v.do(f, club.Import{People: people, Sub: f.Has("sub")})
	return "", err
}

func importPeople(v *visit, f handle.Form) (string, error) {
	if err := v.callers[0].MustOrganise(); err != nil {
		return "", err
	}
	people, err := readPeople(v.r, f)
	if err == nil && len(people) == 0 {
		err = refusal.Malformed.Say("Please paste some names, or choose a file.")
	}
	if err == nil {
		_, err = v.do(f, club.Import{People: people, Sub: f.Has("sub")})
	}
	return "", err
}

// readPeople reads a form's file or its pasted names, and refuses a list with any row in doubt.
func readPeople(r *handle.Request, f handle.Form) ([]guests.Listed, error) {
	file, err := r.Upload()
	if err != nil {
		return nil, err
	}
	if len(file) == 0 {
		file = []byte(f.Get("text"))
	}
	return readList(r, file)
}

func readList(r *handle.Request, file []byte) ([]guests.Listed, error) {
	if len(bytes.TrimSpace(file)) == 0 {
		return nil, nil
	}
	list, err := r.Limits.ReadList(r.HTTP, file)
	if err != nil {
		return nil, err
	}
	return list.Certain()
}
