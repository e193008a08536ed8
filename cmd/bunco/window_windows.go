package main

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// windowClosesOnExit reports whether the program has its console to itself, as after a double-click.
func windowClosesOnExit() bool {
	var ids [2]uint32
	list := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")
	sharing, _, _ := list.Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids))) //nolint:gosec // the call fills ids
	return sharing == 1
}
