package store

import (
	"context"
	"path/filepath"
)

// Space is how much a database takes, and how much is left for it, in bytes.
type Space struct {
	Used uint64
	Disk // zero for PostgreSQL, which has no way to ask
}

// A Disk is the room on one, in bytes.
type Disk struct{ Free, Total uint64 }

// Reserve is what is kept for games in play: a whole night of the largest hall, or a fifth of a small disk.
func (d Disk) Reserve() uint64 { return min(256<<20, d.Total/5) }

// Low reports whether only the reserve is left, or the database has reached a size that is not 0.
func (s Space) Low(most uint64) bool { return s.Free < s.Reserve() || most > 0 && s.Used >= most }

// Space counts what has been deleted from SQLite as free, since it uses those pages again.
func (s *Store) Space(ctx context.Context) (space Space, err error) {
	ctx, cancel := withTimeout(ctx, s.rowTimeout)
	defer cancel()
	if s.Shared() {
		err = s.readers.QueryRowContext(ctx, `SELECT pg_database_size(current_database())`).Scan(&space.Used)
		return space, err
	}
	var file string
	var unused uint64
	err = s.readers.QueryRowContext(ctx, `SELECT file, (page_count - freelist_count) * page_size, freelist_count * page_size
		FROM pragma_database_list, pragma_page_count, pragma_freelist_count, pragma_page_size WHERE name = 'main'`).Scan(&file, &space.Used, &unused)
	if err == nil {
		space.Disk, err = DiskOf(filepath.Dir(file))
		space.Free += unused
	}
	return space, err
}
