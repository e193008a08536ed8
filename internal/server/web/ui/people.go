package ui

import (
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/text/names"
)

// A Person is a player or a ghost, as a view shows them.
type Person struct {
	ID             record.ID
	Label          string
	Ghost, HasBear bool
}

// Name returns the label, safe to put in a sentence.
func (p Person) Name() string { return names.InSentence(p.Label) }

// Person copies what a view needs to show someone.
func (c *Context) Person(id record.ID) Person {
	return Person{id, c.Label(id), c.IsGhost(id), c.Game.Bear == id}
}

// People is [Context.Person] for a list.
func (c *Context) People(ids ...record.ID) []Person { return Map(ids, c.Person) }

// Name returns someone's label, safe to put in a sentence.
func (c *Context) Name(id record.ID) string { return names.InSentence(c.Label(id)) }

// Names lists people in a sentence: "Ann, Bea and Cyd".
func (c *Context) Names(ids ...record.ID) string { return rules.List(Map(ids, c.Name), "and") }

// IsGhost reports whether an id is a ghost's.
func (c *Context) IsGhost(id record.ID) bool {
	p := c.Game.Player(id)
	return p != nil && p.Ghost
}

// SortByName sorts ids in place, and returns them.
func (c *Context) SortByName(ids []record.ID) []record.ID {
	names.Sort(ids, c.Label)
	return ids
}
