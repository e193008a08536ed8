package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"bunco/internal/event/access"
)

// connections is how many one server keeps for reading, and as many for writing.
const connections = 8

// OpenPostgres opens a database that any number of servers may share, and makes
// its tables if they are not there.
func OpenPostgres(ctx context.Context, url string) (*Store, error) {
	return openPostgres(ctx, url, preparePostgres)
}

// OpenPostgresAsIs is [OpenAsIs] for PostgreSQL. It returns ErrNotFound if no server has used the database.
func OpenPostgresAsIs(ctx context.Context, url string) (*Store, error) {
	return openPostgres(ctx, url, func(ctx context.Context, db *sql.DB) error {
		var used bool
		if err := db.QueryRowContext(ctx, `SELECT to_regclass('goose_db_version') IS NOT NULL`).Scan(&used); err != nil || !used {
			return cmp.Or(err, ErrNotFound)
		}
		return checkVersion(ctx, db)
	})
}

func openPostgres(ctx context.Context, url string, prepare func(context.Context, *sql.DB) error) (*Store, error) {
	config, err := postgresConfig(url)
	if err != nil {
		return nil, err
	}
	where := fmt.Sprintf("the database %q at %s:%d", config.ConnConfig.Database, config.ConnConfig.Host, config.ConnConfig.Port)
	// Readers have their own pool, since the holder of a lock also reads.
	readers := stdlib.OpenDB(*config.ConnConfig)
	readers.SetMaxOpenConns(connections)
	readers.SetMaxIdleConns(connections)
	if err := readers.PingContext(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot connect to %s. Check that PostgreSQL is running, and the address, database, user and password in --db: %w", where, err), readers.Close())
	}
	if err := prepare(ctx, readers); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot use %s: %w", where, err), readers.Close())
	}
	pool, err := pgxpool.NewWithConfig(context.WithoutCancel(ctx), config)
	if err != nil {
		return nil, errors.Join(err, readers.Close())
	}
	w := timeoutsFor(config.ConnConfig.ConnectTimeout)
	p := &postgres{pool: pool, readers: readers, timeouts: w, notifier: &notifier{pool: pool, timeout: w.rowTimeout}}
	if err := p.adjust(time.Now(), readers.QueryRowContext(ctx, clockQuery).Scan); err != nil {
		return nil, errors.Join(err, p.Close())
	}
	// pgx prepares by itself, unless the URL says that a pooler forbids it.
	receipts := func(ctx context.Context, args ...any) *sql.Row {
		return readers.QueryRowContext(ctx, receiptQuery, args...)
	}
	return &Store{readers, readers, receipts, w, p}, nil
}

func postgresConfig(url string) (*pgxpool.Config, error) {
	config, err := pgxpool.ParseConfig(url)
	if scheme, _, _ := strings.Cut(url, "://"); err != nil || scheme != "postgres" && scheme != "postgresql" {
		// The parser's error is not used, since it may quote the password.
		return nil, errors.New("--db must be like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @, /, # or % in the password percent-encoded")
	}
	config.MaxConns = connections
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = defaultConnectTimeout
	}
	return config, nil
}

const defaultConnectTimeout = 5 * time.Second

// timeoutsFor scales every timeout by the URL's connect_timeout, for a slow database.
func timeoutsFor(connect time.Duration) timeouts {
	connect = max(connect, defaultConnectTimeout)
	return timeouts{rowTimeout: connect * 3 / 5, idleTxTimeout: 2 * connect, queryTimeout: 3 * connect}
}

func preparePostgres(ctx context.Context, db *sql.DB) error {
	var encoding string
	var standby bool
	err := db.QueryRowContext(ctx, `SELECT current_setting('server_encoding'), pg_is_in_recovery()`).Scan(&encoding, &standby)
	switch {
	case err != nil:
		return err
	case encoding != "UTF8" && encoding != "SQL_ASCII":
		return fmt.Errorf("its encoding is %s, which cannot hold every name, so please create one with ENCODING 'UTF8'", encoding)
	case standby:
		return errors.New("it is a read-only standby, so please give the primary's address")
	}
	// Servers may start together. One makes the tables while the others wait.
	// The lock lasts for a transaction, since a pooler would pass a session's lock to other clients.
	held, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	_, err = held.ExecContext(ctx, `SELECT set_config('idle_in_transaction_session_timeout', '0', true),
		set_config('lock_timeout', '5min', true), pg_advisory_xact_lock($1)`, lock.DefaultLockID)
	if err != nil {
		return errors.Join(fmt.Errorf("wait for any other server that is starting: %w", err), held.Rollback())
	}
	err = migrate(ctx, goose.DialectPostgres, db)
	if e, ok := errors.AsType[*pgconn.PgError](err); ok && e.Code == insufficientPrivilege {
		err = fmt.Errorf("its user may not make or read the tables, so please make that user the database's owner: %w", err)
	}
	return errors.Join(err, held.Rollback())
}

// PostgreSQL's error codes.
const (
	insufficientPrivilege = "42501"
	diskFull              = "53100"
	dataCorrupted         = "XX001"
)

type postgres struct {
	pool    *pgxpool.Pool
	readers *sql.DB
	timeouts
	*notifier
	dbClock
}

func (*postgres) Shared() bool { return true }

func (p *postgres) Close() error {
	p.workers.Wait()
	p.pool.Close()
	return p.readers.Close()
}

// lockSettings are for a transaction that locks an event. A server that freezes
// loses the lock, and a commit waits for the disk whatever the default.
func (t timeouts) lockSettings() string {
	return fmt.Sprintf(`SELECT set_config('idle_in_transaction_session_timeout', '%dms', true),
		set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), true)`, t.idleTxTimeout.Milliseconds())
}

// Lock locks the event's row, so that the database alone says who may write.
func (p *postgres) Lock(id access.EventID) (EventLock, error) {
	ctx, cancel := context.WithTimeout(context.Background(), p.queryTimeout)
	defer cancel()
	l, err := p.lockRow(ctx, id)
	if err != nil && ctx.Err() == nil {
		// After the database restarts, every connection in the pool is dead.
		p.pool.Reset()
		l, err = p.lockRow(ctx, id)
	}
	return l, err
}

func (p *postgres) lockRow(ctx context.Context, id access.EventID) (EventLock, error) {
	conn, err := p.pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	l := &rowLock{conn: conn, notifier: p.notifier, timeouts: p.timeouts}
	var b pgx.Batch
	b.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	b.Queue(p.lockSettings())
	b.Queue(`SELECT 1 FROM events WHERE id = $1 FOR NO KEY UPDATE`, id)
	b.Queue(headQuery, id).QueryRow(func(row pgx.Row) (err error) {
		l.latest, err = scanHead(row.Scan)
		return err
	})
	asked := time.Now()
	b.Queue(clockQuery).QueryRow(func(row pgx.Row) error { return p.adjust(asked, row.Scan) })
	if err := conn.SendBatch(ctx, &b).Close(); err != nil {
		l.Unlock()
		return nil, err
	}
	return l, nil
}

// A rowLock is an open transaction that holds an event's row.
type rowLock struct {
	conn     *pgxpool.Conn
	notifier *notifier
	latest   Head
	timeouts
}

func (l *rowLock) Behind(known Head) bool { return known != l.latest }

func (l *rowLock) Save(c *Change) error {
	statements, err := c.statements()
	if err != nil {
		return err
	}
	var b pgx.Batch
	for _, s := range statements {
		b.Queue(s.query, s.args...)
	}
	b.Queue(`COMMIT`)
	// A whole event may arrive at once.
	ctx, cancel := context.WithTimeout(context.Background(), l.queryTimeout+time.Duration(len(statements))*time.Millisecond)
	defer cancel()
	if err := l.conn.SendBatch(ctx, &b).Close(); err != nil {
		return explainPostgres(err)
	}
	l.notifier.notify(c.ID, c.Head().Revision)
	return nil
}

func (l *rowLock) Unlock() {
	const idle = 'I'
	if l.conn.Conn().PgConn().TxStatus() != idle {
		ctx, cancel := context.WithTimeout(context.Background(), l.rowTimeout)
		defer cancel()
		_, _ = l.conn.Exec(ctx, `ROLLBACK`) // if this fails, Release closes the connection
	}
	l.conn.Release()
}

func explainPostgres(err error) error {
	switch e, answered := errors.AsType[*pgconn.PgError](err); {
	case answered && e.Code == diskFull:
		return fmt.Errorf("%w: %w", ErrFull, err)
	case answered && e.SeverityUnlocalized == "ERROR", pgconn.SafeToRetry(err):
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnsure, err)
}
