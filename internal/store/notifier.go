package store

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"bunco/internal/event/access"
	"bunco/internal/worker/batch"
)

// A notifier tells the other servers of changes, with NOTIFY. That takes a lock on
// the whole database, so it goes after the commit, and many share one. It is
// only a wake-up: servers also poll.
type notifier struct {
	pool   *pgxpool.Pool
	wait   time.Duration
	queue  batch.Queue[saved]
	criers sync.WaitGroup
}

type saved struct {
	id       access.EventID
	revision Revision
}

func (c *notifier) cry(id access.EventID, revision Revision) {
	c.queue.Add(saved{id, revision}, func() bool {
		c.criers.Go(c.drain)
		return true
	})
}

func (c *notifier) drain() {
	for all := c.queue.Next(); len(all) > 0; all = c.queue.Next() {
		latest := map[access.EventID]Revision{}
		for _, s := range all {
			latest[s.id] = max(latest[s.id], s.revision)
		}
		var notices []string
		for id, revision := range latest {
			notices = append(notices, fmt.Sprint(id, " ", revision))
		}
		ctx, cancel := context.WithTimeout(context.Background(), c.wait)
		_, _ = c.pool.Exec(ctx, `SELECT set_config('synchronous_commit', 'off', true), pg_notify('bunco', notice)
			FROM unnest($1::text[]) AS notice`, notices)
		cancel()
	}
}

// Listen connects again whenever it loses the database.
func (c *notifier) Listen(ctx context.Context, heard func(access.EventID, Revision)) {
	for ctx.Err() == nil {
		c.listen(ctx, heard)
		select {
		case <-ctx.Done():
		case <-time.After(500 * time.Millisecond):
		}
	}
}

func (c *notifier) listen(ctx context.Context, heard func(access.EventID, Revision)) {
	conn, err := pgx.ConnectConfig(ctx, c.pool.Config().ConnConfig)
	if err != nil {
		return
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `LISTEN bunco`); err != nil {
		return
	}
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		id, number, _ := strings.Cut(notice.Payload, " ")
		if revision, err := strconv.ParseInt(number, 10, 64); err == nil {
			heard(access.EventID(id), Revision(revision))
		}
	}
}
