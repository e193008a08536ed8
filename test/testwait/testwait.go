// Package testwait says how long a test waits for something that ought to happen.
package testwait

import (
	"os"
	"time"
)

// Limit is there only to end a test that has failed already, so no slow machine
// may reach it. With the race detector on a busy one, a second's work takes over a minute.
// BUNCO_PATIENCE=10s shortens it, for someone who is working on a failing test.
func Limit() time.Duration {
	if limit, err := time.ParseDuration(os.Getenv("BUNCO_PATIENCE")); err == nil {
		return limit
	}
	if os.Getenv("CI") != "" {
		return 15 * time.Minute
	}
	return 2 * time.Minute
}
