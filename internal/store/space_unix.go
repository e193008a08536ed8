//go:build !windows

package store

import "golang.org/x/sys/unix"

// DiskOf returns the room on a folder's disk, less what is kept for root.
func DiskOf(dir string) (Disk, error) {
	var fs unix.Statfs_t
	err := unix.Statfs(dir, &fs)
	block := uint64(fs.Bsize) //nolint:gosec // A block's size is not negative.
	return Disk{Free: fs.Bavail * block, Total: fs.Blocks * block}, err
}
