package main

import "runtime/debug"

// version is set by the linker in a release's archives.
var version string

// release falls back on what Go notes of the checkout: its tag or its commit.
func release() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
