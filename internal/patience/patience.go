// Package patience says how long a test waits for something that ought to happen.
package patience

import (
	"os"
	"time"
)

// Limit is there only to end a test that has failed already, so no slow machine
// may reach it. With the race detector on a busy one, a second's work takes over a minute.
func Limit() time.Duration {
	if os.Getenv("CI") != "" {
		return 15 * time.Minute
	}
	return 2 * time.Minute
}
