package page

import (
	"context"
	"sync"

	"github.com/a-h/templ"

	"bunco/internal/dice"
)

// A readyMade keeps a part that depends on nothing but a key with few values.
// Each roll draws five pages, with dozens of such parts in each.
type readyMade[Key comparable] struct{ parts sync.Map }

func (r *readyMade[Key]) get(key Key, draw func() templ.Component) templ.Component {
	kept, _ := r.parts.Load(key)
	part, found := kept.(templ.Component)
	if !found {
		part = templ.Raw(templ.ToGoHTML(context.Background(), draw()))
		r.parts.Store(key, part)
	}
	return part
}

type shownDie struct {
	face dice.Face
	hit  bool
}

var (
	readyDice  readyMade[shownDie]
	readyIcons readyMade[string]
)

// die draws one die. A hit is one that scored.
func die(face dice.Face, hit bool) templ.Component {
	return readyDice.get(shownDie{face, hit}, func() templ.Component { return drawDie(face, hit) })
}

func icon(name string) templ.Component {
	return readyIcons.get(name, func() templ.Component { return drawIcon(name) })
}
