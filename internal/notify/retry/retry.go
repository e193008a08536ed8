// Package retry says when a letter that could not be sent is tried again, by mail or to Discord.
package retry

import "time"

const (
	// MinDelay is the wait after a first failure.
	MinDelay = 2 * time.Second
	maxDelay = 15 * time.Minute
	// MaxTries take about five days.
	MaxTries = 480
)

// Delay is the wait after a failure that follows some earlier ones.
func Delay(tries int) time.Duration { return min(MinDelay<<min(tries, 10), maxDelay) }
