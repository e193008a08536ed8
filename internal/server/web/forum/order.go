package forum

import (
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/handle"
	"bunco/internal/server/web/ui"
)

const orderHeading = "Who starts"

// whoeverRollsFirst is the choice of starter that names nobody.
const whoeverRollsFirst = "first-roll"

// An orderField asks who starts at a table and who goes second. Their partners follow.
type orderField struct {
	summary           string
	starters, seconds []ui.Option
	starter, second   string
}

// orderPage is the page of picks, with each table's order on show.
func orderPage(c *ui.Context) ui.Page {
	v := newPicksView(c)
	if c.Dice == rules.Typed {
		v.heading, v.unfolded = orderHeading, true
	}
	return v.page(c)
}

func newOrderField(c *ui.Context, seats record.Seats) *orderField {
	people := ui.Map(asListed(c, seats), func(id record.ID) ui.Option { return ui.Option{Value: string(id), Label: c.Label(id)} })
	return &orderField{
		summary: "Set who starts", starter: whoeverRollsFirst,
		starters: append([]ui.Option{{Value: whoeverRollsFirst, Label: "Whoever rolls first"}}, people...),
		seconds:  append([]ui.Option{{Label: "Not set"}}, people...),
	}
}

func comingOrder(c *ui.Context, seats record.Seats) *orderField {
	o := newOrderField(c, seats)
	if !c.ByFirstRoll() {
		o.starter, o.starters = "", append([]ui.Option{{Label: "Drawn for you"}}, o.starters...)
	}
	return o
}

func currentOrder(c *ui.Context, t *game.Table) *orderField {
	o := newOrderField(c, t.Seats)
	if c.Game.OrderKnown(t) {
		o.summary, o.starter, o.second = "Change who starts", string(t.Seats[0]), string(t.Seats[1])
	}
	return o
}

// readOrder adds a table's order to its choice, if the host changed it.
func readOrder(f handle.Form, choice *game.TableChoice) {
	field := func(name string) string { return f.Get(tableField(choice.Table, name)) }
	starter, second := field("starter"), field("second")
	secondChanged := second != field("was-second")
	if starter == field("was-starter") && !secondChanged {
		return
	}
	if choice.FirstRoll = starter == whoeverRollsFirst; choice.FirstRoll {
		starter = ""
		if !secondChanged {
			second = "" // it is left over from the order before
		}
	}
	choice.Order = [2]record.ID{record.ID(starter), record.ID(second)}
}
