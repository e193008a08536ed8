package main

import (
	"fmt"
	"time"

	"github.com/dustin/go-humanize"

	"bunco/internal/server"
	"bunco/internal/store"
)

// upkeepFlags is the flags that keep a site's data in bounds, and safe.
type upkeepFlags struct {
	MaxSize         size          `placeholder:"SIZE" help:"Refuse new events once the database is this large, such as 10GB. Games in play carry on."`
	DeleteAfterDays int           `placeholder:"N" help:"Delete an event that is untouched for this many days after its date. Hosts are told. By default, none is deleted."`
	BackupDir       string        `placeholder:"DIR" help:"Where to make backups on a schedule. By default, none is made."`
	BackupEvery     time.Duration `default:"24h" placeholder:"TIME" help:"With --backup-dir, how often. By default, 24h."`
	BackupKeep      int           `default:"7" placeholder:"N" help:"With --backup-dir, how many to keep. By default, 7."`
}

func (f upkeepFlags) upkeep() server.Upkeep {
	return server.Upkeep{
		MaxSize: uint64(f.MaxSize), Expiry: store.Expiry(f.DeleteAfterDays),
		Backups: server.Backups{Dir: f.BackupDir, Every: f.BackupEvery, Keep: f.BackupKeep},
	}
}

// A size is a number of bytes.
type size uint64

func (s *size) UnmarshalText(text []byte) error {
	n, err := humanize.ParseBytes(string(text))
	// Less than a megabyte is a unit that was left out.
	if len(text) > 0 && (err != nil || n > 0 && n < humanize.MByte) {
		return fmt.Errorf("a size must be like 500MB or 10GB, not %q", text)
	}
	*s = size(n)
	return nil
}
