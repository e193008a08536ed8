package event

import "bunco/internal/bunco/record"

// SameHidden reports whether two states agree on what other packages cannot read.
func SameHidden(a, b *State) bool {
	return a.grants.Equal(&b.grants) && a.recordBytes == b.recordBytes
}

// Registered includes any command that has no roles, which Commands would leave out.
func Registered() map[record.Type]*Spec { return registry }
