package pot

import (
	"slices"
	"strings"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
)

// DoorPrize is what a draw is called if the host gives it no name.
const DoorPrize = "Door prize"

// A Door is one draw, as the first release stored it and as set-pot still takes it.
type Door struct {
	Name   string    `json:"name,omitzero"`
	Worth  Worth     `json:"worth,omitzero"`
	Winner record.ID `json:"winner,omitzero"`
}

// Offered reports whether there is a door prize.
func (d Door) Offered() bool { return d.Name != "" || d.Worth != Worth{} }

// DrawName is the name of the draw that it becomes.
func (d Door) DrawName() string {
	if d.Name == "" {
		return DoorPrize
	}
	return DoorPrize + " (" + d.Name + ")"
}

// IsDoor reports whether the prize is a draw that a Door could have become.
func (p Prize) IsDoor() bool {
	return p.For == rules.Draw && (p.Name == DoorPrize || strings.HasPrefix(p.Name, DoorPrize+" ("))
}

// WithDoorAsDraw returns the plan with its Door as the last of the prizes, in place of any earlier one.
func (p Plan) WithDoorAsDraw(listed rules.Prizes) Plan {
	door := p.Door
	p.Door = Door{}
	if door.Offered() {
		p.Prizes = slices.DeleteFunc(slices.Clone(p.PrizesOr(listed)), Prize.IsDoor)
		p.Prizes = append(p.Prizes, Prize{For: rules.Draw, Name: door.DrawName(), Places: []Worth{door.Worth}})
	}
	return p
}
