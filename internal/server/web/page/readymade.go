package page

import (
	"context"
	"sync"

	"github.com/a-h/templ"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/rules"
)

// plainClass spares the busiest templates templ's handling of class, which builds a map each time.
const plainClass = "class"

// A readyMade keeps a part that depends on nothing but a key with few values.
// Each roll draws five pages, with dozens of such parts in each.
type readyMade[Key comparable] struct {
	mu    sync.RWMutex
	parts map[Key]templ.Component
}

func (r *readyMade[Key]) get(key Key, draw func() templ.Component) templ.Component {
	r.mu.RLock()
	part := r.parts[key]
	r.mu.RUnlock()
	if part == nil {
		part = templ.Raw(templ.ToGoHTML(context.Background(), draw()))
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.parts == nil {
			r.parts = map[Key]templ.Component{}
		}
		r.parts[key] = part
	}
	return part
}

type shownDie struct {
	face dice.Face
	hit  bool
}

type shownThrow struct {
	dice   [3]dice.Face
	mark   rules.Mark
	target dice.Face
}

var (
	readyDice   readyMade[shownDie]
	readyThrows readyMade[shownThrow]
	readyIcons  readyMade[string]
)

// die draws one die. A hit is one that scored.
func die(face dice.Face, hit bool) templ.Component {
	return readyDice.get(shownDie{face, hit}, func() templ.Component { return drawDie(face, hit) })
}

func icon(name string) templ.Component {
	return readyIcons.get(name, func() templ.Component { return drawIcon(name) })
}

func smallDice(throw game.Throw, target dice.Face) templ.Component {
	return readyThrows.get(shownThrow{throw.Dice, throw.Mark, target}, func() templ.Component { return drawSmallDice(throw, target) })
}
