package web

import (
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/guests"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
	"bunco/internal/server/web/page"
	"bunco/internal/text/tagged"
)

// tap takes a table's whole sheet from its pad.
func (v *eventRequest) tap(_ http.ResponseWriter, f form) (string, error) {
	var sheet record.Sheet
	if err := json.Unmarshal([]byte(f.Get("sheet")), &sheet); err != nil {
		return "", tagged.Explain(err, "sheet")
	}
	_, err := v.do(f, game.Sheet{Sheet: sheet, Ring: true, Seen: f.seen()})
	return "", err
}

func (v *eventRequest) swap(_ http.ResponseWriter, f form) (string, error) {
	swap := record.Swap{Round: f.hidden("round"), Players: [2]record.ID{f.id("a"), f.id("b")}}
	if slices.Contains(swap.Players[:], "") {
		return "", refusal.Malformed.Say("Please choose two people.")
	}
	_, err := v.do(f, game.Swap{Swap: swap, AsPlayed: true, MovePoints: true, Seen: f.seen()})
	return "", err
}

func (v *eventRequest) nextRound(_ http.ResponseWriter, f form) (next string, err error) {
	a := game.NextRound{Round: f.hidden("round"), Phase: game.Phase(f.Get("phase")), Target: dice.Face(f.hidden("target"))}
	if f.Has("plan") {
		plan, err := seatplan.Parse(f.Get("plan"))
		if err != nil {
			return "", err
		}
		a.Drafted = f.hidden("drafted")
		a.Tables, v.shown, next = plan, &page.Shown{Plan: plan}, page.Path(v.event.ID, "host")
	}
	_, err = v.do(f, a)
	return next, err
}

// editPlan changes the host's draft of the coming round's seats.
func (v *eventRequest) editPlan(_ http.ResponseWriter, f form) (string, error) {
	if _, err := v.host(); err != nil {
		return "", err
	}
	plan, err := seatplan.Parse(f.Get("plan"))
	if err != nil {
		return "", err
	}
	err = v.look(func(s page.Scene) (err error) {
		switch f.Get("edit") {
		case "add":
			plan = plan.AddTable(slices.DeleteFunc(plan.Unseated(s.ForSeating()), func(id record.ID) bool { return s.Game.Player(id) != nil && !s.Game.Seated(id) }))
		case "fold":
			plan, err = plan.Fold(f.hidden("table"), s.IsGhost)
		default:
			err = plan.Swap(seatplan.Spot(f.Get("a")), seatplan.Spot(f.Get("b")))
		}
		return err
	})
	v.shown = &page.Shown{Plan: plan}
	return "", err
}

// rollOff orders tied people as the host says, or by chance.
func (v *eventRequest) rollOff(_ http.ResponseWriter, f form) (string, error) {
	order, placed := f.ids("tied"), f.ids("place")
	switch {
	case len(order) > guests.Max || len(placed) > rules.MaxPlaces:
		return "", refusal.TooLarge.Say("That roll-off has more people than the event.")
	case f.Has("chance"):
	case len(placed) == 0 || slices.Contains(placed, ""):
		return "", refusal.Malformed.Say("Please say who came in each place.")
	default:
		// The form asks only for the places that win something.
		order = slices.Concat(placed, slices.DeleteFunc(order, func(id record.ID) bool { return slices.Contains(placed, id) }))
	}
	_, err := v.do(f, game.Rolloff{Rolloff: record.Rolloff{For: rules.Feat(f.Get("for")), Order: order}, Chance: f.Has("chance")})
	return "", err
}
