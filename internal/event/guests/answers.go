package guests

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
)

// An Answer is the part of a guest that a reply sets.
type Answer struct {
	Reply      Reply     `json:"reply,omitzero"`
	ReplyOrder int       `json:"turn"`
	BroughtBy  record.ID `json:"brought_by,omitzero"`
	Relation   Relation  `json:"relation,omitzero"`
	OnlyEating bool      `json:"only_eating,omitzero"`
	Present    bool      `json:"present,omitzero"`
}

// A Layer is an answer that a claim has covered with its own. Each claim has at most
// one on a guest, so any of them can be undone without losing what the others said.
type Layer struct {
	Claim access.ClaimID `json:"claim"`
	Was   *Answer        `json:"was,omitzero"` // nil if the claim added the guest
}

func (g *Guest) answer() Answer {
	return Answer{g.Reply, g.ReplyOrder, g.BroughtBy, g.Relation, g.OnlyEating, g.Present}
}

// SameAnswer leaves out the order, which changes as the line moves.
func (g *Guest) SameAnswer(other *Guest) bool {
	a, b := g.answer(), other.answer()
	a.ReplyOrder = b.ReplyOrder
	return a == b
}

// WithClaimAnswer returns the guest with their answer laid over the old one, which is nil for someone new.
// An answer under no claim is believed, and no undo goes behind it.
func (g Guest) WithClaimAnswer(old *Guest, under access.ClaimID) Guest {
	switch {
	case under == "":
		g.Layers = nil
	case old == nil:
		g.Layers = []Layer{{Claim: under}}
	default:
		layers, top := withoutLayer(old.Layers, under)
		if top == nil {
			top = &Layer{under, new(old.answer())}
		}
		g.Layers = slices.Concat(layers, []Layer{*top})
	}
	return g
}

// WithoutClaimAnswer takes back what a claim said of a guest, unless another has answered since.
// It reports true for someone who is on the list only because of that claim.
func (g Guest) WithoutClaimAnswer(claim access.ClaimID) (_ Guest, added bool) {
	var top *Layer
	switch g.Layers, top = withoutLayer(g.Layers, claim); {
	case top == nil:
	case top.Was == nil:
		g.BroughtBy, added = "", true
	default:
		was := top.Was
		g.Reply, g.ReplyOrder, g.BroughtBy, g.Relation, g.OnlyEating, g.Present = was.Reply, was.ReplyOrder, was.BroughtBy, was.Relation, was.OnlyEating, was.Present
		g.Waiting = false
	}
	return g, added
}

// withoutLayer also returns the claim's layer if it was the top one.
func withoutLayer(layers []Layer, claim access.ClaimID) (rest []Layer, top *Layer) {
	rest = slices.Clone(layers)
	i := slices.IndexFunc(rest, func(l Layer) bool { return l.Claim == claim })
	switch {
	case i < 0:
		return rest, nil
	case i == len(rest)-1:
		top = &layers[i]
	default:
		rest[i+1].Was = rest[i].Was
	}
	return slices.Delete(rest, i, i+1), top
}

// AnsweredUnder reports whether a claim has a layer on the guest.
func (g *Guest) AnsweredUnder(claim access.ClaimID) bool {
	return slices.ContainsFunc(g.Layers, func(l Layer) bool { return l.Claim == claim })
}

// AddedUnder reports whether a claim put the guest on the list, and nobody who is believed has answered for them since.
func (g *Guest) AddedUnder(claim access.ClaimID) bool {
	return len(g.Layers) > 0 && g.Layers[0] == Layer{Claim: claim}
}

// ClaimBy returns the unconfirmed claim that another guest made by replying for this one, or nil.
func (g *Guest) ClaimBy(leader record.ID) *Claim {
	if i := slices.IndexFunc(g.Claims, func(c Claim) bool { return leader != "" && c.By == leader && c.State == ClaimStanding }); i >= 0 {
		return &g.Claims[i]
	}
	return nil
}
