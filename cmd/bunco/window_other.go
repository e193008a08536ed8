//go:build !windows

package main

// A Mac's Terminal stays open after a failure.
func windowClosesOnExit() bool { return false }
