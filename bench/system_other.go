//go:build !linux

package main

import (
	"os/exec"
	"time"
)

const readsProcesses = false

func cpuUsed(int) (time.Duration, error)      { return 0, nil }
func resident(int) (now, peak int, err error) { return 0, 0, nil }
func inMemory(string) bool                    { return false }
func divideCores() (cores, error)             { return cores{}, nil }
func (cores) start(cmd *exec.Cmd) error       { return cmd.Start() }
