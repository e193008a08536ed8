package game

import "reflect"

// Same reports whether two states are alike in every detail, hidden ones too.
func Same(a, b *State) bool {
	x, y := *a, *b
	x.changes, y.changes = Changes{}, Changes{} // scratch space, not state
	return reflect.DeepEqual(x, y)
}
