package clubs

import (
	"cmp"
	"slices"
	"time"

	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/format/calendar"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

func yearPage(v *visit) (ui.Page, error) {
	return ui.Page{Title: "The year", Tab: moreTab, Script: polls, Body: v.year()}, nil
}

func changeNightPage(v *visit) (ui.Page, error) {
	n, err := v.night()
	switch {
	case err != nil:
		return ui.Page{}, err
	case v.Started(n):
		return ui.Page{}, refusal.Started.Say("Play has started on that night, so its day and host can no longer change.")
	}
	return ui.Page{Title: n.When(), Tab: moreTab, Body: v.changeNight(n)}, nil
}

// yearPath is where a night in the year's list leads.
func (v *visit) yearPath(n *club.Night) string {
	if v.organises && !v.Started(n) {
		return v.path("year", string(n.ID))
	}
	return v.path("night", string(n.ID))
}

// whose says who hosts a night, for a list of them.
func (v *visit) whose(n *club.Night) string {
	if n.Skipped {
		return "Skipped"
	}
	return cmp.Or(v.Label(n.Host), v.place(n), "No host yet")
}

// swaps are the other nights whose hosts could take this one.
func (v *visit) swaps(n *club.Night) (options []ui.Option) {
	for _, other := range v.Ahead() {
		if other != n && !other.Skipped && !v.Started(other) {
			options = append(options, ui.Option{Value: string(other.ID), Label: v.whose(other) + ", " + other.Day.Format("January 2006")})
		}
	}
	return options
}

func (v *visit) hosts() []ui.Option {
	return append([]ui.Option{{Label: "Nobody"}}, v.options(slices.Concat(v.With(club.Regular), v.With(club.Sub)))...)
}

func weeks() []ui.Option {
	options := []ui.Option{{Value: "0", Label: "No usual day"}}
	for _, week := range []int{1, 2, 3, 4, club.LastWeek} {
		options = append(options, ui.Option{Value: ui.Number(week), Label: "The " + club.WeekName(week)})
	}
	return options
}

func weekdays() []ui.Option {
	return ui.Map(club.Weekdays(), func(day club.Weekday) ui.Option { return ui.Option{Value: string(day), Label: day.Name()} })
}

// calendarFeed needs only its own token, since a calendar app has no cookie.
func calendarFeed(r *handle.Request) error {
	state, err := r.Events.Club(r.HTTP.Context(), clubID(r))
	if err != nil {
		return err
	}
	reader, known := state.FeedReader(access.Token(r.HTTP.PathValue("token")))
	if !known {
		return refusal.NoToken.Say("This calendar’s link no longer works. The club’s page for the year has the new one.")
	}
	const evening = 3 * time.Hour
	var entries []calendar.Entry
	for i := range state.Nights {
		n := &state.Nights[i]
		when, err := state.InvitationOf(n)
		if err != nil {
			return err
		}
		if when.Where = state.PlaceFor(reader, n); n.Host != "" {
			when.Note = "Host: " + state.Label(n.Host)
		}
		entries = append(entries, calendar.Entry{Invitation: when, ID: string(state.ID) + "-" + string(n.ID), Title: state.Name, Length: evening})
	}
	r.SendFile("bunco.ics", "text/calendar; charset=utf-8", []byte(calendar.Feed(state.Name, entries, time.Now())))
	return nil
}
