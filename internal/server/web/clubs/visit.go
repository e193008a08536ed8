package clubs

import (
	"io"
	"net/http"
	"slices"
	"sync"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/event/look"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// The tabs of a club's pages.
const (
	nextTab   ui.Tab = "Next"
	seasonTab ui.Tab = "Season"
	kittyTab  ui.Tab = "Kitty"
	moreTab   ui.Tab = "Club"
)

// polls keeps a page current.
const polls = "polls.js"

// A visit is a club as one browser sees it. A club's state never changes, so templates read it directly.
type visit struct {
	*club.State
	b *ui.Basics
	r *handle.Request

	callers   []club.Caller // any organiser first
	organises bool
	me        club.PersonID // the member whose link this browser opened last, if any
}

func open(r *handle.Request) (*visit, error) {
	state, callers, err := r.OpenClub(clubID(r))
	if err != nil {
		return nil, err
	}
	v := &visit{State: state, r: r, callers: callers, organises: callers[0].Role == club.Organiser, b: &ui.Basics{
		Request: r.HTTP, Origin: sync.OnceValue(r.Origin), Now: time.Now(), OfClub: true,
		ID: state.ID, Title: state.Name, Dice: state.Pattern.Dice, Rules: &state.Pattern.Rules, Decor: look.Look{Theme: state.Pattern.Theme},
	}}
	v.me = v.member().Person
	return v, nil
}

func clubID(r *handle.Request) club.ID { return club.ID(r.HTTP.PathValue("club")) }

// IsOrganisers reports whether a request is for a club's page, from its organiser's browser.
func IsOrganisers(r *handle.Request) bool {
	_, callers, err := r.OpenClub(clubID(r))
	return err == nil && callers[0].Role == club.Organiser
}

func inClub(h func(*visit) error) handle.Func {
	return func(r *handle.Request) error {
		v, err := open(r)
		if err != nil {
			return err
		}
		return h(v)
	}
}

// member returns the caller that is the visitor herself, or the zero Caller.
func (v *visit) member() club.Caller {
	if i := slices.IndexFunc(v.callers, func(by club.Caller) bool { return by.Role == club.Member }); i >= 0 {
		return v.callers[i]
	}
	return club.Caller{}
}

func (v *visit) runs(n *club.Night) bool { return v.Runs(v.callers[0], n) }

func (v *visit) place(n *club.Night) string { return v.PlaceFor(v.callers[0], n) }

func (v *visit) path(parts ...string) string { return v.b.Path(parts...) }

func (v *visit) link(token access.Token) string { return v.b.Origin().URL(club.LinkPath(v.ID, token)) }

// name is someone's label, safe to put in a sentence.
func (v *visit) name(id club.PersonID) string { return names.InSentence(v.Label(id)) }

func (v *visit) money(a rules.Amount) string { return v.Pattern.Rules.Money(a) }

// once makes a form that adds something count once, however often it is sent.
func (v *visit) once() string { return ui.Number(v.Last) }

// night returns the night in the page's address.
func (v *visit) night() (*club.Night, error) {
	if n := v.Night(club.NightID(v.r.HTTP.PathValue("night"))); n != nil {
		return n, nil
	}
	return nil, refusal.NotFound.Say("The club has no such night.")
}

// A builder makes a page, or refuses a visitor who may not see it.
type builder func(*visit) (ui.Page, error)

func organisers(build builder) builder {
	return func(v *visit) (ui.Page, error) {
		if !v.organises {
			return ui.Page{}, refusal.NotYours.Say("This page is for the club’s organiser.")
		}
		return build(v)
	}
}

func (build builder) show(v *visit) error {
	if !ui.Scripted(v.r.HTTP) {
		v.r.KeepClub(v.State) // a cookie lasts 400 days at most, and a club longer
	}
	return build.answer(v, http.StatusOK, "")
}

func (build builder) answer(v *visit, code int, notice string) error {
	return v.r.SendHTML(code, func(html io.Writer) error { return build.render(html, v, notice) })
}

func (build builder) render(html io.Writer, v *visit, notice string) error {
	p, err := build(v)
	if err != nil {
		return err
	}
	p.Head = ui.Stylesheet("only-club.css")
	layout := ui.NewClubLayout(v.b, p, []ui.MenuItem{
		{Label: string(nextTab), Icon: "calendar", Path: v.path()}, {Label: string(seasonTab), Icon: "cup", Path: v.path("season")},
		{Label: string(kittyTab), Icon: "gift", Path: v.path("kitty")}, {Label: string(moreTab), Icon: "people", Path: v.path("more")},
	})
	if ui.Scripted(v.r.HTTP) {
		return handle.Render(html, layout.Fragment(""))
	}
	return handle.Render(html, layout.Document(notice))
}
