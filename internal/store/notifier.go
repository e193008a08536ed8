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
// the whole database, so it is sent after the commit, in batches. It is
// only a wake-up: servers also poll.
type notifier struct {
	pool    *pgxpool.Pool
	timeout time.Duration
	queue   batch.Queue[notification]
	workers sync.WaitGroup
}

type notification struct {
	id       access.EventID
	revision Revision
}

func (n *notifier) notify(id access.EventID, revision Revision) {
	n.queue.Add(notification{id, revision}, func() bool {
		n.workers.Go(n.drain)
		return true
	})
}

func (n *notifier) drain() {
	for all := n.queue.Next(); len(all) > 0; all = n.queue.Next() {
		latest := map[access.EventID]Revision{}
		for _, s := range all {
			latest[s.id] = max(latest[s.id], s.revision)
		}
		var notices []string
		for id, revision := range latest {
			notices = append(notices, fmt.Sprint(id, " ", revision))
		}
		ctx, cancel := context.WithTimeout(context.Background(), n.timeout)
		_, _ = n.pool.Exec(ctx, `SELECT set_config('synchronous_commit', 'off', true), pg_notify('bunco', notice)
			FROM unnest($1::text[]) AS notice`, notices)
		cancel()
	}
}

// Listen connects again whenever it loses the database.
func (n *notifier) Listen(ctx context.Context, onChange func(access.EventID, Revision)) {
	for ctx.Err() == nil {
		n.listen(ctx, onChange)
		select {
		case <-ctx.Done():
		case <-time.After(500 * time.Millisecond):
		}
	}
}

func (n *notifier) listen(ctx context.Context, onChange func(access.EventID, Revision)) {
	conn, err := pgx.ConnectConfig(ctx, n.pool.Config().ConnConfig)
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
			onChange(access.EventID(id), Revision(revision))
		}
	}
}
