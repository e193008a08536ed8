package store

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
)

// A checksum shows an accident. It has no key, so it does not stop a forger.
// Databases hold the results, so how they are worked out must never change.
type checksum int64

// checksumOf chains some texts to an earlier checksum, or to 0.
func checksumOf(earlier checksum, texts ...string) checksum {
	data := binary.BigEndian.AppendUint64(make([]byte, 0, 512), uint64(earlier)) //nolint:gosec // The bits are kept.
	for _, text := range texts {
		data = append(append(data, text...), 0)
	}
	sum := sha256.Sum256(data)
	return checksum(binary.BigEndian.Uint64(sum[:])) //nolint:gosec // The bits are kept.
}

func (c *checksum) Scan(column any) error {
	n, ok := column.(int64)
	if !ok {
		return damaged("a checksum is missing")
	}
	*c = checksum(n)
	return nil
}

// emptyRecord is where an event's chain starts.
func emptyRecord(id access.EventID) checksum { return checksumOf(0, "record", string(id)) }

// then is the next link of a record's chain. A revision with no lines repeats the one
// before, so that a record can be emptied in one statement.
func (c checksum) then(lines string) checksum {
	if lines == "" {
		return c
	}
	return checksumOf(c, lines)
}

func grantChecksum(id access.EventID, hash, identity, details string) checksum {
	return checksumOf(0, "grants", string(id), hash, identity, details)
}

func clubChecksum(id access.EventID, code access.Code, details string) checksum {
	return checksumOf(0, "clubs", string(id), string(code), details)
}

func nightChecksum(id, club access.EventID, details string) checksum {
	return checksumOf(0, "club_nights", string(id), string(club), details)
}

// A rowKey names one of an event's rows. That of the event's own row has no id.
type rowKey struct{ table, id string }

func guestKeys(ids []record.ID) (keys []rowKey) {
	for _, id := range ids {
		keys = append(keys, rowKey{"guests", string(id)})
	}
	return keys
}

// rowChecksums has the checksum of each of some rows.
type rowChecksums map[rowKey]checksum

func (r rowChecksums) add(table, id string, columns ...string) {
	r[rowKey{table, id}] = checksumOf(checksumOf(0, table, id), columns...)
}

func (r rowChecksums) total() (sum checksum) {
	for _, one := range r {
		sum += one
	}
	return sum
}

// Checksums are those of one event, as far as a server has read or written it. They let it work
// out the next from a change alone. The zero value is for an event that it has not met.
type Checksums struct {
	record checksum
	rows   rowChecksums
	total  checksum // of the rows
}

// Follow takes in an update, and returns ErrDamaged if the rows no longer add up.
func (c *Checksums) Follow(u Update) error {
	c.record = u.recordChecksum
	if u.Rows != nil {
		c.edit(guestKeys(u.Rows.Removals.Guests), u.rows)
	}
	if c.total != u.rowsChecksum {
		return errRowsDiffer
	}
	return nil
}

var errRowsDiffer = damaged("its details, guests or messages do not match their checksum")

func (c *Checksums) edit(removed []rowKey, written rowChecksums) {
	if c.rows == nil {
		c.rows = rowChecksums{}
	}
	for _, key := range removed {
		c.total -= c.rows[key]
		delete(c.rows, key)
	}
	for key, sum := range written {
		c.total += sum - c.rows[key]
		c.rows[key] = sum
	}
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}

// explainRead counts what the database itself finds corrupt as damage.
func explainRead(err error) error {
	if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code()&0xff == sqlite3.SQLITE_CORRUPT {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.Code == dataCorrupted {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return mapNotFound(err)
}
