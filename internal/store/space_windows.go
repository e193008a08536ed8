package store

import "golang.org/x/sys/windows"

// DiskOf returns the room on a folder's disk, within this user's quota.
func DiskOf(dir string) (d Disk, err error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(name, &d.Free, &d.Total, nil)
	}
	return d, err
}
