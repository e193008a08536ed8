//go:build !unix

package pgtest

import "os/exec"

func avoidRoot(*exec.Cmd) error { return nil }
