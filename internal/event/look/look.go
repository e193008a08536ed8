// Package look is how an event's pages are decorated.
package look

// A Look is what the host has chosen.
type Look struct{}

// Again returns what carries over to the next event.
func (l Look) Again() Look { return l }
