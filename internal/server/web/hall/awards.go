package hall

import (
	"fmt"
	"slices"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

// mostNamesToTap is how many people can each have a button. More go in a list.
const mostNamesToTap = 40

// An awardView is the host's forms for one named or draw prize.
type awardView struct {
	id, name        string
	isDraw          bool
	hatIsEmpty      bool // everyone has won something
	onScreen        bool // where the winners are on show already, and a button for each name would cover them
	winners, people []ui.Person
}

// awardViews has the named prizes first, since a draw leaves out their winners.
// They can be awarded during play, and a draw has to wait for the other prizes.
func awardViews(c *ui.Context) (views []*awardView) {
	if !c.Started || c.Finished && c.Results().Rounds == 0 {
		return nil
	}
	var people []ui.Person
	hatIsEmpty := c.Finished && c.Rules.Prizes.Has(rules.Draw) && len(c.Game.EmptyHanded()) == 0
	for _, kind := range []rules.Feat{rules.Named, rules.Draw} {
		for i, prize := range c.Rules.Prizes {
			if prize.For != kind || kind == rules.Draw && !c.Finished {
				continue
			}
			if people == nil {
				people = eligible(c)
			}
			views = append(views, &awardView{
				id: fmt.Sprint("award-", i), name: prize.Name, isDraw: kind == rules.Draw, hatIsEmpty: hatIsEmpty,
				winners: c.People(c.Game.Winners(prize)...), people: people,
			})
		}
	}
	return views
}

func eligible(c *ui.Context) []ui.Person {
	var ids []record.ID
	for _, p := range c.Game.Players {
		if c.Game.Eligible(p.ID) {
			ids = append(ids, p.ID)
		}
	}
	return c.People(c.SortByName(ids)...)
}

// canDraw reports whether a draw has an amount with no winner, and there is someone to win it.
func canDraw(c *ui.Context, name string) bool {
	prize, _ := c.Rules.Prizes.Given(name)
	return prize.For == rules.Draw && len(c.Game.Winners(prize)) < len(prize.Amounts) && len(c.Game.EmptyHanded()) > 0
}

// offerAwards adds the named and draw prizes to the Host page.
func (m *moment) offerAwards(c *ui.Context) {
	for _, v := range awardViews(c) {
		switch {
		case !c.Finished:
			m.below = append(m.below, v.fold())
		case canDraw(c, v.name):
			m.beside, m.repairs = append(m.beside, v.drawButton()), append(m.repairs, v.fold())
		case len(v.winners) > 0 && shared.CeremonyOver(c):
			m.repairs = append(m.repairs, v.fold())
		default:
			m.beside = append(m.beside, v.fold())
		}
	}
}

func (v *awardView) summary() string {
	if len(v.winners) == 0 {
		return "Say who won “" + v.name + "”"
	}
	if len(v.winners) > 4 {
		return v.name + ": " + rules.Count(len(v.winners), "winner")
	}
	return v.name + ": " + rules.List(ui.Map(v.winners, ui.Person.Name), "and")
}

func (v *awardView) changeLabel() string {
	if v.isDraw && !v.hatIsEmpty {
		return "Draw again"
	}
	return "Change who won"
}

// question labels the list of people.
func (v *awardView) question() string {
	switch {
	case v.isDraw && v.hatIsEmpty:
		return "Nobody is left to draw. Who gets it?"
	case v.isDraw:
		return "If you drew from a hat, who won?"
	case len(v.winners) > 0:
		return "Who shares it?"
	}
	return "Who won?"
}

func (v *awardView) won(p ui.Person) bool {
	return slices.ContainsFunc(v.winners, func(w ui.Person) bool { return w.ID == p.ID })
}

// sendAward adds a winner, takes one off, or has the server draw. A form with a step then moves the prize-giving there.
func sendAward(r *handle.Request, f handle.Form) (string, error) {
	award := game.Give{Name: f.Get("prize"), Instead: f.ID("instead"), Rest: f.Has("draw")}
	var err error
	if !award.Rest && award.Instead == "" {
		err = r.Look(func(c *ui.Context) (err error) {
			if err = c.MustHost(); err == nil {
				award.Players, err = changedWinners(c, award.Name, f.ID("add"), f.ID("drop"))
			}
			return err
		})
	}
	if err == nil {
		_, err = r.Do(f, award)
	}
	if f.Has("step") && (err == nil || refusal.Stale.Is(err)) { // it has been drawn already
		f.Del("once") // a key stands for one command
		_, err = r.Do(f, event.Ceremony{Step: f.Hidden("step")})
	}
	return "", err
}

// changedWinners starts from the winners as they are, so that a second tap changes nothing more.
// In a draw that has all its winners, a new one takes the place of the last.
func changedWinners(c *ui.Context, name string, add, drop record.ID) ([]record.ID, error) {
	prize, _ := c.Rules.Prizes.Given(name)
	winners := slices.DeleteFunc(append([]record.ID{}, c.Game.Winners(prize)...), func(id record.ID) bool { return id == drop })
	switch {
	case add == "" && drop == "":
		return nil, refusal.Malformed.Say("Please choose who won.")
	case drop != "" || slices.Contains(winners, add):
		return winners, nil
	case prize.For == rules.Draw:
		winners = winners[:min(len(winners), len(prize.Amounts)-1)]
	}
	return append(winners, add), nil
}
