package store_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"bunco/internal/event/access"
	"bunco/internal/store"
)

// fillAsFirstRelease makes a database of either kind hold what the first release stored.
func fillAsFirstRelease(t *testing.T, db *sql.DB, dialect goose.Dialect) {
	t.Helper()
	tables, err := goose.NewProvider(dialect, db, os.DirFS("migrations"), goose.WithExcludeNames([]string{"0005_checksums.sql"}))
	must(t, err)
	_, err = tables.UpTo(t.Context(), 1)
	must(t, err)
	first, err := sql.Open("sqlite", "file:../../test/compat/testdata/first/bunco.db?immutable=1")
	must(t, err)
	defer first.Close()
	tx, err := db.BeginTx(t.Context(), nil)
	must(t, err)
	for _, table := range []string{"events", "revisions", "guests", "grants", "messages"} {
		must(t, eachRow(t, first, func(values []any) {
			var marks []string
			for i := range values {
				marks = append(marks, fmt.Sprint("$", i+1))
			}
			if table == "revisions" {
				values[4] = values[4] == any(int64(1)) || values[4] == any(true)
			}
			_, err := tx.ExecContext(t.Context(), `INSERT INTO `+table+` VALUES (`+strings.Join(marks, ", ")+`)`, values...)
			must(t, err)
		}, `SELECT * FROM `+table))
	}
	must(t, tx.Commit())
}

func firstRelease(t *testing.T, db subject) {
	ctx, raw := t.Context(), db.connect(t)
	dialect, fail, mend := goose.DialectSQLite3, `CREATE TRIGGER cut BEFORE UPDATE ON grants BEGIN SELECT RAISE(ABORT, 'cut off'); END`, `DROP TRIGGER cut`
	if _, err := texts(t, raw, `SELECT sqlite_version()`); err != nil {
		dialect, mend = goose.DialectPostgres, `DROP TRIGGER cut ON grants`
		fail = `CREATE FUNCTION cut() RETURNS trigger AS 'BEGIN RAISE ''cut off''; END' LANGUAGE plpgsql; CREATE TRIGGER cut BEFORE UPDATE ON grants EXECUTE FUNCTION cut()`
	}
	fillAsFirstRelease(t, raw, dialect)
	ask := func(query string) []string {
		t.Helper()
		rows, err := texts(t, raw, query)
		must(t, err)
		return rows
	}
	// One record is made longer than a page.
	long := ask(`SELECT MIN(id) FROM events`)[0]
	db.exec(`WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < 1100)
		INSERT INTO revisions SELECT event_id, last + n, n, n || '
', FALSE FROM more, (SELECT event_id, MAX(number) AS last FROM revisions WHERE event_id = '` + long + `' GROUP BY event_id) AS r`)
	const everything = `SELECT event_id, number, lines FROM revisions UNION ALL SELECT event_id, place, details FROM guests
		UNION ALL SELECT event_id, id, details FROM messages UNION ALL SELECT id, 0, details FROM events ORDER BY 1, 2, 3`
	before := ask(everything)

	db.exec(fail)
	if _, err := db.try(ctx); err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Fatalf("a migration that was cut off gave %v", err)
	}
	same(t, "the version after that", ask(`SELECT MAX(version_id) FROM goose_db_version`), []string{"4"})
	if _, err := texts(t, raw, `SELECT checksum FROM revisions`); err == nil {
		t.Error("it left some checksums")
	}
	db.exec(mend)

	s := db.fresh(t)
	same(t, "what was stored", ask(everything), before)
	must(t, s.Check(ctx))
	events, err := s.Events(ctx)
	same(t, "events", []any{len(events), err}, []any{6, nil})
	for _, e := range events {
		head, err := s.Latest(ctx, e.ID)
		must(t, err)
		must(t, save(s, &store.Change{ID: e.ID, After: head.Revision}))
		must(t, s.AddGrant(ctx, e.ID, access.NewToken().Grants(access.Identity{Role: access.Host})[0]))
	}
	must(t, s.Check(ctx))
	if dialect == goose.DialectPostgres {
		if _, err := raw.ExecContext(ctx, `INSERT INTO revisions (event_id, number, stamp, lines, edits) VALUES ($1, 9999, 1, '', FALSE)`, long); err == nil {
			t.Error("a server of the first release could still save")
		}
	}
	db.exec(`UPDATE revisions SET lines = replace(lines, '7', '8') WHERE lines = '1007
'`)
	same(t, "damage since", damagedIDs(t, s.Check(ctx)), []access.EventID{access.EventID(long)})
}

func TestALinkThatIsMadeDuringTheMigrationIsNoDamage(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	s := open(t, dir)
	defer s.Close()
	put(t, s, "e", asItIs)
	// To any other connection, this is a migration that has not committed yet.
	execSQLite(t, dir, `DELETE FROM goose_db_version WHERE version_id > 4`)
	raw, err := sql.Open("sqlite", filepath.Join(dir, store.FileName))
	must(t, err)
	defer raw.Close()
	migration, err := raw.BeginTx(ctx, nil)
	must(t, err)
	_, err = migration.ExecContext(ctx, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (5, TRUE)`)
	must(t, err)

	added := make(chan error)
	go func() { added <- s.AddGrant(ctx, "e", access.NewToken().Grants(access.Identity{Role: access.Host})[0]) }()
	time.Sleep(200 * time.Millisecond) // for it to be waiting
	must(t, migration.Commit())
	must(t, <-added)
	must(t, s.Check(ctx))
}
