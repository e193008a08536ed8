package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"bunco/internal/event/access"
)

// A DamageError is an event or a club whose stored data fails its checks.
type DamageError struct {
	ID    access.EventID
	Title string // if it is known
	Err   error  // it is, or wraps, ErrDamaged
}

func (d DamageError) Error() string {
	if d.Title == "" {
		return fmt.Sprintf("%s: %v", d.ID, d.Err)
	}
	return fmt.Sprintf("%s (%q): %v", d.ID, d.Title, d.Err)
}

func (d DamageError) Unwrap() error { return d.Err }

// DamageErrors is the error of a check, a backup or a restore that went through to its end, and found these.
type DamageErrors []DamageError

func (all DamageErrors) Error() string {
	var text strings.Builder
	var ids []access.EventID
	text.WriteString("these cannot be opened, though all the rest is sound:\n")
	for _, d := range all {
		fmt.Fprintf(&text, "  %v\n", d)
		ids = append(ids, d.ID)
	}
	fmt.Fprintf(&text, "To put them back from an earlier backup, and leave the rest as it is: %s", RestoreCommand(ids...))
	return text.String()
}

// RestoreCommand is what to run to put some events or clubs back from a backup.
func RestoreCommand(ids ...access.EventID) string {
	var names []string
	for _, id := range ids {
		names = append(names, string(id))
	}
	return "bunco restore --only " + strings.Join(names, ",") + " BACKUP"
}

func (all DamageErrors) orNil() error {
	if len(all) == 0 {
		return nil
	}
	return all
}

// Finished reports whether a check, a backup or a restore went through to its end.
func Finished(err error) bool {
	_, found := errors.AsType[DamageErrors](err)
	return err == nil || found
}

// Check reads every event and club against its checksums, and returns [DamageErrors] if any fails.
// An earlier release's database has none to check.
func (s *Store) Check(ctx context.Context) error {
	if checked, err := reached(ctx, s.readers, checksumsVersion); !checked {
		return err
	}
	_, found, err := s.survey(ctx)
	return cmp.Or(err, found.orNil())
}

// survey sorts the sound events and clubs from the damaged.
func (s *Store) survey(ctx context.Context) (sound picking, found DamageErrors, err error) {
	events, err := s.Events(ctx)
	if err != nil {
		return sound, nil, err
	}
	clubs, err := s.Clubs(ctx)
	note := func(list *[]access.EventID, id access.EventID, title string, verdict error) {
		if night, ok := errors.AsType[DamageError](verdict); ok {
			if night.ID != id {
				*list, title = append(*list, id), "a night of "+title // the club's own row is sound
			}
			id, verdict = night.ID, night.Err
		}
		switch {
		case verdict == nil:
			*list = append(*list, id)
		case !errors.Is(verdict, ErrDamaged):
			err = cmp.Or(err, verdict)
		case !slices.ContainsFunc(found, func(d DamageError) bool { return d.ID == id }):
			found = append(found, DamageError{id, title, verdict})
		}
	}
	for _, e := range events {
		note(&sound.events, e.ID, e.Plan.Title, s.checkEvent(ctx, e.ID))
	}
	for _, c := range clubs {
		_, verdict := s.Club(ctx, c.ID)
		note(&sound.clubs, c.ID, c.Name, verdict)
	}
	return sound, found, err
}

func (s *Store) checkEvent(ctx context.Context, id access.EventID) error {
	u, err := s.Since(ctx, id, 0)
	if err == nil {
		err = s.Lines(ctx, id, 0, u.Revision, func([]byte) error { return nil })
	}
	if err != nil {
		return err
	}
	return explainRead(eachRow(ctx, s.readers, func(rows *sql.Rows) error {
		_, err := scanNight(rows.Scan)
		return err
	}, selectNights+` WHERE e.id = $1 AND e.club_id IS NOT NULL`, id))
}
