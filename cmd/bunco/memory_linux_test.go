package main

import (
	"slices"
	"testing"
)

func TestOnlyPagesThatCanBeReadAgainAreReleased(t *testing.T) {
	const smaps = `00400000-01611000 r-xp 00000000 fe:00 10297459    /opt/my games/bunco
Rss:               15492 kB
Anonymous:             0 kB
VmFlags: rd ex mr mw me
01611000-0278e000 r--p 01211000 fe:00 10297459    /opt/my games/bunco
Anonymous:             0 kB
0278e000-02a3c000 rw-p 0238e000 fe:00 10297459    /opt/my games/bunco
Anonymous:             0 kB
03000000-03004000 r--p 001cf000 fe:00 326269      /usr/lib/libc.so.6
Anonymous:            16 kB
04000000-04008000 r--s 00000000 fe:00 326270      /data/bunco.db-shm
Anonymous:             0 kB
05000000-05002000 r-xp 00000000 00:00 0           [vdso]
Anonymous:             0 kB
06000000-06002000 r--p 00000000 00:00 0
Anonymous:             0 kB
`
	want := []mapping{{0x400000, 0x1611000}, {0x1611000, 0x278e000}}
	if got := unchangedMappings(smaps); !slices.Equal(got, want) {
		t.Errorf("got %x, want %x", got, want)
	}
}
