package main

import (
	"os"
	"runtime/debug"

	"bunco/internal/server/web/static"
)

// tuneMemory frees the memory that starting up used, and makes garbage collections rarer: each
// walks every open connection, and slows the rolls that are made meanwhile.
func tuneMemory() {
	static.Prepare()
	debug.FreeOSMemory()
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(120)
	}
}
