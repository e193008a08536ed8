package main

import (
	"os"
	"runtime/debug"

	"bunco/internal/server/web/static"
)

// tuneMemory gives back what starting up used, and makes collections rarer: each
// walks every open connection, and slows the rolls that are made meanwhile.
func tuneMemory() {
	static.Prepare()
	debug.FreeOSMemory()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(120)
	}
}
