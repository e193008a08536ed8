package api

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"

	"bunco/internal/club"
	"bunco/internal/format/clubfile"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/limit"
)

func (a *api) clubRoutes() []route {
	const one = Prefix + "/clubs/{id}"
	return []route{{
		method: http.MethodPost, path: Prefix + "/clubs", id: "create-club", serve: a.createClub,
		summary: "Create a club. Its organiser's token is shown only in this answer.",
		request: reflect.TypeFor[NewClub](), response: reflect.TypeFor[CreatedClub](), status: http.StatusCreated,
		params: []string{limit.PasswordHeader},
	}, {
		method: http.MethodPost, path: Prefix + "/events/{id}/club", id: "start-club", serve: a.startClub,
		summary: "Make a club with this event as its first night. For the host, who gets the same club if she asks again.",
		request: reflect.TypeFor[StartClub](), response: reflect.TypeFor[CreatedClub](), status: http.StatusCreated,
		params: []string{"id", limit.PasswordHeader},
	}, {
		method: http.MethodGet, path: one, id: "get-club", serve: readClub(a, a.clubOf),
		summary:  "The club, with as much of its people as the caller may see.",
		response: reflect.TypeFor[Club](), params: []string{"id", "as"},
	}, {
		method: http.MethodPost, path: one + "/actions", id: "act-in-club", serve: a.actInClub,
		summary: "Carry out one of a club's actions. The answer comes once it is on disk.",
		request: reflect.TypeFor[clubAction](), response: reflect.TypeFor[club.Result](), params: []string{"id", "Idempotency-Key", "as"},
	}, {
		method: http.MethodPost, path: one + "/events", id: "open-night", serve: a.openNight,
		summary: "Make the coming night's event, or an extra night's if that has one. For an organiser.",
		request: reflect.TypeFor[NewNight](), response: reflect.TypeFor[CreatedNight](), status: http.StatusCreated,
		params: []string{"id", "Idempotency-Key"},
	}, {
		method: http.MethodGet, path: one + "/nights", id: "get-nights", serve: readClub(a, nightsOf),
		summary:  "Every night so far and the year ahead, by day.",
		response: reflect.TypeFor[Nights](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/nights/{night}", id: "get-night", serve: readClub(a, nightListOf),
		summary:  "One night's list, gaps, messages and scores, with the caller's tokens for its event.",
		response: reflect.TypeFor[NightList](), params: []string{"id", "night", "as"},
	}, {
		method: http.MethodGet, path: one + "/standings", id: "get-standings", serve: readClub(a, standingsOf),
		summary:  "A season's finished nights, added up.",
		response: reflect.TypeFor[Standings](), params: []string{"id", "season"},
	}, {
		method: http.MethodGet, path: one + "/records", id: "get-records", serve: readClub(a, recordsOf),
		summary:  "The best that anyone has done in one night, and who holds the Bear.",
		response: reflect.TypeFor[Records](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/members/{member}", id: "get-member", serve: readClub(a, historyOf),
		summary:  "Someone's history and, for her or an organiser, what she owes.",
		response: reflect.TypeFor[History](), params: []string{"id", "member", "as"},
	}, {
		method: http.MethodGet, path: one + "/kitty", id: "get-kitty", serve: readClub(a, organiserOnly(kittyOf)),
		summary:  "The ledger, and who owes what. For an organiser.",
		response: reflect.TypeFor[Kitty](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/links", id: "get-club-links", serve: readClub(a, organiserOnly(clubLinksOf)),
		summary:  "Each member's and sub's token, and the caller's way back in. For an organiser.",
		response: reflect.TypeFor[ClubLinks](), params: []string{"id"},
	}, {
		method: http.MethodGet, path: one + "/file", id: "get-club-file", serve: a.clubFile,
		summary:  "The whole club as one file, for an organiser to open on another server.",
		response: reflect.TypeFor[binary](), contentType: clubfile.ContentType, params: []string{"id"},
	}, {
		method: http.MethodPost, path: Prefix + "/club-files", id: "open-club-file", serve: a.openClubFile,
		summary: "Make a new club from a club's file. Its organiser's token is shown only in this answer.",
		request: reflect.TypeFor[binary](), requestType: clubfile.ContentType, response: reflect.TypeFor[CreatedClub](), status: http.StatusCreated,
		params: []string{limit.PasswordHeader},
	}}
}

// A clubView is a club, and who is asking.
type clubView struct {
	*club.State
	by club.Caller
}

// clubCaller is [api.sender] for the club in the path.
func (a *api) clubCaller(r *http.Request) (clubView, error) {
	state, err := a.events.Club(r.Context(), club.ID(r.PathValue("id")))
	if err != nil {
		return clubView{}, err
	}
	callers := state.Identify(tokensFor(r, state.ID, cookie.HeldOfClub)...)
	if len(callers) == 0 {
		return clubView{}, club.NoToken()
	}
	as := state.Resolve(club.PersonID(r.URL.Query().Get("as")))
	i := slices.IndexFunc(callers, func(c club.Caller) bool { return as == "" || c.Person == as })
	if i < 0 {
		return clubView{}, refusal.NotYours.Say("You hold no token for that member.")
	}
	return clubView{state, callers[i]}, nil
}

// organiser is clubCaller for what only an organiser may do.
func (a *api) organiser(r *http.Request) (clubView, error) {
	v, err := a.clubCaller(r)
	return v, cmp.Or(err, v.by.MustOrganise())
}

// isOrRuns reports whether the caller is that person, or an organiser.
func (v clubView) isOrRuns(id club.PersonID) bool {
	return v.by.Role == club.Organiser || v.by.Person == id
}

type clubReader[T any] func(clubView, *http.Request) (T, error)

func readClub[T any](a *api, read clubReader[T]) func(http.ResponseWriter, *http.Request) error {
	return func(w http.ResponseWriter, r *http.Request) error {
		v, err := a.clubCaller(r)
		if err != nil {
			return err
		}
		return show(a, w, r, func() (T, error) { return read(v, r) })
	}
}

func organiserOnly[T any](read func(clubView) T) clubReader[T] {
	return func(v clubView, _ *http.Request) (body T, err error) {
		if err = v.by.MustOrganise(); err == nil {
			body = read(v)
		}
		return body, err
	}
}
