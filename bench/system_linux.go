package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const readsProcesses = true

// cpuUsed reads a process's CPU clock. /proc has the same sum, but only to 10 ms,
// which is too coarse for a small hall.
func cpuUsed(pid int) (time.Duration, error) {
	var t unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &t) //nolint:gosec // What clock_getcpuclockid returns.
	return time.Duration(t.Nano()), err
}

// resident returns the bytes of memory that a process holds, and the most that it has held.
func resident(pid int) (now, peak int, err error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, 0, err
	}
	read := func(field string, kB *int) error {
		_, rest, _ := strings.Cut(string(status), field)
		_, err := fmt.Sscan(rest, kB)
		return err
	}
	err = errors.Join(read("VmRSS:", &now), read("VmHWM:", &peak))
	return now << 10, peak << 10, err
}

func inMemory(dir string) bool {
	var fs unix.Statfs_t
	return unix.Statfs(dir, &fs) == nil && fs.Type == unix.TMPFS_MAGIC
}

// divideCores keeps the last core for servers, and moves this process to the others.
func divideCores() (cores, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil || allowed.Count() < 2 {
		return cores{}, err
	}
	var all []int
	for core := 0; len(all) < allowed.Count(); core++ {
		if allowed.IsSet(core) {
			all = append(all, core)
		}
	}
	c := cores{driver: all[:len(all)-1], server: all[len(all)-1:]}
	runtime.GOMAXPROCS(len(c.driver))
	// Each thread has its own affinity. The second pass catches any born during the first.
	for range 2 {
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return c, err
		}
		for _, thread := range threads {
			id, _ := strconv.Atoi(thread.Name())
			if err := setAffinity(id, c.driver); err != nil && !errors.Is(err, unix.ESRCH) {
				return c, err
			}
		}
	}
	return c, nil
}

// start starts a server on its core. It inherits that from the thread that starts
// it, so its runtime sees one core from the first.
func (c cores) start(cmd *exec.Cmd) error {
	if c.server == nil {
		return cmd.Start()
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := setAffinity(0, c.server); err != nil {
		return err
	}
	return errors.Join(cmd.Start(), setAffinity(0, c.driver))
}

func setAffinity(thread int, to []int) error {
	var set unix.CPUSet
	for _, core := range to {
		set.Set(core)
	}
	return unix.SchedSetaffinity(thread, &set)
}
