package store_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

func openPostgres(t *testing.T, url string) *store.Store {
	t.Helper()
	s, err := store.OpenPostgres(t.Context(), url)
	must(t, err)
	return s
}

func TestServersShareOnePostgreSQL(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).NewDatabase()
	servers := make([]*store.Store, 3)
	var work sync.WaitGroup
	for i := range servers {
		work.Go(func() {
			var err error
			if servers[i], err = store.OpenPostgres(t.Context(), url); err != nil {
				t.Errorf("starting together: %v", err)
			}
		})
	}
	if work.Wait(); t.Failed() {
		return
	}
	must(t, save(servers[0], &store.Change{ID: "e", Change: event.Change{Details: details("e")}}))

	// Each takes its turn, finds where the others have got to, and goes on from there.
	const each = 30
	for _, s := range servers {
		work.Go(func() {
			defer s.Close()
			for known := range store.Revision(each) {
				lock, err := s.Lock("e")
				if err != nil {
					t.Error(err)
					return
				}
				for lock.Behind(store.Head{Revision: known}) {
					known++
				}
				var sums store.Checksums
				stored, err := s.Since(t.Context(), "e", 0)
				if err := errors.Join(err, sums.Follow(stored), lock.Save(&store.Change{ID: "e", After: known, Checksums: &sums, Change: event.Change{Lines: pagesOf(1)}})); err != nil {
					t.Error(err)
				}
				lock.Unlock()
			}
		})
	}
	work.Wait()
	s := openPostgres(t, url)
	defer s.Close()
	same(t, "entries", len(entries(t, s, "e")), each*len(servers))
}

func TestAServerHearsOfAnothersChange(t *testing.T) {
	t.Parallel()
	url := pgtest.Start(t).NewDatabase()
	one, other := openPostgres(t, url), openPostgres(t, url)
	defer one.Close()
	defer other.Close()
	ctx, heard := context.WithCancelCause(t.Context())
	var listening sync.WaitGroup
	listening.Go(func() { other.Listen(ctx, func(id access.EventID, _ store.Revision) { heard(errors.New(string(id))) }) })
	// It cannot hear of what comes before it is listening.
	for after := store.Revision(0); ctx.Err() == nil && after < 10_000; after++ {
		must(t, save(one, &store.Change{ID: "e", After: after, Change: event.Change{Details: details("e")}}))
	}
	heard(nil)
	listening.Wait()
	same(t, "heard of", context.Cause(ctx).Error(), "e")
}

func TestAPostgreSQLThatCannotBeUsedIsRefused(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	newer, someoneElses := server.NewDatabase(), server.NewDatabase()
	must(t, openPostgres(t, newer).Close())
	server.Exec(newer, fromANewerRelease)
	server.Exec(someoneElses, `REVOKE CREATE ON SCHEMA public FROM PUBLIC; CREATE ROLE guest LOGIN`)
	refused := func(url, says string) {
		t.Helper()
		url = strings.Replace(url, "@", ":hunter2@", 1)
		if _, err := store.OpenPostgres(t.Context(), url); err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want an error with %q and no password", err, says)
		}
	}
	refused(newer, "newer release")
	refused(strings.Replace(someoneElses, "bunco@", "guest@", 1), "owner")
	refused(server.NewDatabase(`TEMPLATE template0 ENCODING 'LATIN1'`), "UTF8")
	refused(strings.Replace(newer, "?", "_misspelt?", 1), "does not exist")
	refused("mysql://bunco@127.0.0.1/bunco", "must be like postgres://")
	refused("postgres://bunco@127.0.0.1:port/bunco", "must be like postgres://")
	server.Crash()
	refused(newer, "Check that PostgreSQL is running")
}
