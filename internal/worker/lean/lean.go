// Package lean has garbage collected sooner while some work fills much memory. The heap
// otherwise grows to more than twice what is in use.
package lean

import (
	"runtime/debug"
	"sync"
)

// percent is GOGC meanwhile.
const percent = 25

var (
	mu      sync.Mutex
	working int
	usual   int
)

// Begin lasts until End has been called as often.
func Begin() {
	mu.Lock()
	defer mu.Unlock()
	if working++; working == 1 {
		usual = debug.SetGCPercent(percent)
	}
}

// End undoes one Begin.
func End() {
	mu.Lock()
	defer mu.Unlock()
	if working--; working == 0 {
		debug.SetGCPercent(usual)
	}
}

// A Switch calls Begin and End for a condition that comes and goes. Its user must lock it.
type Switch struct{ on bool }

// Set says whether the condition holds.
func (s *Switch) Set(on bool) {
	switch {
	case on && !s.on:
		Begin()
	case s.on && !on:
		End()
	}
	s.on = on
}
