package clubs

import (
	"net/http"
	"net/url"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

func newClubForm(r *handle.Request) error {
	typed := url.Values{"week": {"2"}, "weekday": {"thursday"}, "time": {"19:00"}}
	return r.Render(http.StatusOK, newClubPage(handle.Form{Values: typed}, "", r.AsksPassword(), ui.ClubExpiry(r.Events.Expiry())))
}

func newClub(r *handle.Request) error {
	plan, err := readPlan(r, r.Form())
	var created live.CreatedClub
	if err == nil {
		created, err = r.Limits.CreateClub(r.HTTP, r.Events, plan)
	}
	if err != nil {
		refused := r.Refuse(err)
		return r.Render(status.Of(refused), newClubPage(r.Form(), refused.Detail, r.AsksPassword(), ui.ClubExpiry(r.Events.Expiry())))
	}
	r.KeepClub(created.State, created.Organiser)
	return r.Redirect(club.Path(created.ID))
}

func usualIn(f handle.Form) club.Usual {
	return club.Usual{Week: f.Hidden("week"), Weekday: club.Weekday(f.Get("weekday")), Time: f.Get("time"), Zone: guests.Zone(f.Get("zone"))}
}

// readPlan shares a buy-in among the usual prizes, so that the first night pays out with nothing more to set.
func readPlan(r *handle.Request, f handle.Form) (p club.Plan, err error) {
	p = club.Plan{Name: f.Get("name"), Usual: usualIn(f), Pattern: event.Pattern{Dice: rules.Dice(f.Get("dice")), Rules: rules.Classic()}}
	p.Pattern.Rules.Pace = rules.Hall().Pace
	money := &p.Pattern.Pot
	if typed := strings.TrimSpace(f.Get("buy-in")); typed != "" && money.BuyIn.UnmarshalJSON([]byte(typed)) != nil {
		return p, refusal.Malformed.Say("The buy-in must be an amount, such as 5 or 2.50, not “%.20s”.", typed)
	}
	if money.BuyIn > 0 {
		*money = money.Split(p.Pattern.Rules.Prizes)
	}
	if p.List, err = readPeople(r, f); err == nil {
		p.Subs, err = readList(r, []byte(f.Get("subs")))
	}
	return p, err
}

// startFromEvent is an event's form: it makes a club with that event as its first night.
func startFromEvent(r *handle.Request, f handle.Form) (string, error) {
	by, err := r.Host()
	if err != nil {
		return "", err
	}
	created, err := r.Limits.StartClub(r.HTTP, r.Event, by, guests.Zone(f.Get("zone")))
	if err != nil {
		return "", err
	}
	r.KeepClub(created.State, created.Organiser)
	return club.Path(created.ID), nil
}

// Yours lists the clubs that a browser can open, for the home page.
func Yours(r *handle.Request) (yours []Summary) {
	const most = 6
	ids := cookie.Clubs(r.HTTP)
	for _, id := range ids[max(len(ids)-most, 0):] {
		// A cookie may be for a club that is gone, or on another port.
		if state, _, err := r.OpenClub(id); err == nil {
			summary := Summary{state.Name, club.Path(id), "No night is planned"}
			if n := state.Coming(); n != nil {
				summary.Note = "Next: " + n.When()
			}
			yours = append(yours, summary)
		}
	}
	return yours
}

// A Summary is one line of the home page's list.
type Summary struct{ Name, Path, Note string }
