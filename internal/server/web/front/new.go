package front

import (
	"cmp"
	"net/http"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/odds"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/live"
	"bunco/internal/refusal"
	"bunco/internal/server/cookie"
	"bunco/internal/server/status"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
	"bunco/internal/text/names"
)

// A way is one answer to "How do you play?". It sets the pace.
type way struct {
	Key, Name, Note string
	Pace            rules.Pace
	Preset          rules.Preset // unless the host chooses
	Tables          int          // the most, until the host says otherwise; 0 is any number
	Kinds           []diceKind   // the usual one first
}

// A diceKind is one of the kinds of dice that go with a way.
type diceKind struct {
	Dice       rules.Dice
	Name, Note string
}

// ways are offered in this order.
var ways = []way{
	{"paper", "Paper scorecards", "Real dice. Everyone keeps her own card, and you type the totals at the end.", rules.Hall().Pace, rules.ClassicPreset, 0, []diceKind{{Dice: rules.Cards}}},
	{"room", "A phone at each table", "Real dice. One phone keeps the table’s score, and says who moves where.", rules.Hall().Pace, rules.ClassicPreset, 0, []diceKind{{Dice: rules.Tallied}}},
	{"online", "Online", "Together or apart, each on their own phone.", rules.Hall().Pace, rules.ClassicPreset, 0, []diceKind{
		{rules.Rolled, "We roll the dice", "One tap to roll."},
		{rules.Typed, "Real dice, on a video call", "Players or the host type what each roll shows."},
	}},
	{"days", "Over days", "Roll when you have a moment. Each turn can take a day.", rules.Forum().Pace, rules.ForumPreset, 3, []diceKind{
		{rules.Rolled, "Play here", "We roll the dice, watch the clock and move everyone."},
		{rules.Typed, "Play on our own forum", "You paste in the rolls, and copy the scores back."},
	}},
}

// lengthOf says how long a ready-made set of rules takes, played one way.
func lengthOf(preset rules.Preset, way way) string {
	r, _ := preset.Rules()
	r.Pace = way.Pace
	return odds.LengthOf(r, way.Kinds[0].Dice, way.Pace.MissedTurns > 0, 0).Words()
}

const usualTitle = "Bunco night"

func newEventForm(r *handle.Request) error {
	return r.Render(http.StatusOK, newEventPage(r.HTTP.Form, "", r.Origin(), r.AsksPassword(), ui.EventExpiry(r.Events.Expiry())))
}

func newEvent(r *handle.Request) error {
	plan, err := planFrom(r.Form())
	var created live.Created
	if err == nil {
		created, err = r.Limits.Create(r.HTTP, r.Events, plan)
	}
	if err != nil {
		refused := r.Refuse(err)
		return r.Render(status.Of(refused), newEventPage(r.HTTP.PostForm, refused.Detail, r.Origin(), r.AsksPassword(), ui.EventExpiry(r.Events.Expiry())))
	}
	cookie.Keep(r.W, r.HTTP, created.Event.ID, created.Host.Token)
	return r.Redirect(ui.Path(created.Event.ID, "host"))
}

func planFrom(f handle.Form) (event.Plan, error) {
	i := slices.IndexFunc(ways, func(w way) bool { return w.Key == f.Get("way") })
	if i < 0 {
		return event.Plan{}, refusal.Malformed.Say("Please choose how you play.")
	}
	way := ways[i]
	house, err := cmp.Or(rules.Preset(f.Get("rules")), way.Preset).Rules()
	if err != nil {
		return event.Plan{}, refusal.Malformed.Say("Please choose which rules to play by.")
	}
	kind := way.Kinds[max(slices.IndexFunc(way.Kinds, func(k diceKind) bool { return string(k.Dice) == f.Get(way.Key) }), 0)]
	house.Pace = way.Pace
	plan := event.Plan{Title: cmp.Or(f.Get("title"), usualTitle), Dice: kind.Dice, Rules: house, Tables: way.Tables, Zone: guests.Zone(f.Get("zone"))}
	plan.FirstRoll = way.Key == "days" && kind.Dice == rules.Typed // a forum's players do not wait to be told who starts
	if f.Get("when") != "now" {
		// Without scripts the browser's zone is not known. The host can put it right under Date and place.
		plan.When = invitation.Typed{Day: f.Get("day"), Time: f.Get("time"), Zone: cmp.Or(f.Get("zone"), "UTC"), Where: f.Get("where")}
	}
	return plan, nil
}

// tryIt deals the visitor into a short game, at the head table so that it waits for them.
func tryIt(r *handle.Request) error {
	plan := event.Plan{Title: "A practice game", Dice: rules.Rolled, Rules: rules.Classic(), Players: []string{shared.You}}
	plan.Rules.Games, plan.Rules.Rounds, plan.Rules.Seating = 1, 2, rules.Signup
	plan.Rules.Prizes = append(rules.Hall().Prizes, plan.Rules.Prizes...)
	for i := range 7 {
		plan.Computers = append(plan.Computers, names.Sample(i))
	}
	created, err := r.Limits.Create(r.HTTP, r.Events, plan)
	if err != nil {
		return err
	}
	if _, err := created.Event.Do(created.Host, "", game.NextRound{}); err != nil {
		return err
	}
	you := created.Players[0]
	cookie.Keep(r.W, r.HTTP, created.Event.ID, you.Token)
	return r.Redirect(ui.Path(created.Event.ID, "play", string(you.ID)))
}
