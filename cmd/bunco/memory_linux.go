package main

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// releaseProgramPages lets go of the pages of the program's own file. Starting up touches
// nearly all of them, and serving needs about half. The system maps those in again from its cache.
func releaseProgramPages() {
	smaps, _ := os.ReadFile("/proc/self/smaps") // without it there is nothing to release
	for _, m := range unchangedMappings(string(smaps)) {
		_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.start, m.end-m.start, unix.MADV_DONTNEED) // it is only advice
	}
}

type mapping struct{ start, end uintptr }

// unchangedMappings finds the read-only mappings that hold just what their file does.
// Any that a loader or a debugger has written to has anonymous pages, which would be lost.
func unchangedMappings(smaps string) (found []mapping) {
	var m mapping
	var readOnlyFile bool
	for line := range strings.Lines(smaps) {
		switch fields := strings.Fields(line); {
		case len(fields) < 2:
		case !strings.HasSuffix(fields[0], ":"):
			_, err := fmt.Sscanf(fields[0], "%x-%x", &m.start, &m.end)
			readOnlyFile = err == nil && (fields[1] == "r--p" || fields[1] == "r-xp") && strings.Contains(line, " /")
		case readOnlyFile && fields[0] == "Anonymous:" && fields[1] == "0":
			found = append(found, m)
		}
	}
	return found
}
