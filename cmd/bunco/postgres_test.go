package main

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"bunco/test/pgtest"
)

func TestAnEventOutlastsAServerAndItsDatabase(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	db := postgres.NewDatabase()
	one, other := run(t, "--db", db), run(t, "--db", db)
	c := newCrowd(t, 8, one.url, other.url)
	c.rollDuring(func() {
		c.awaitRolls(100)
		for range 2 {
			one.kill()
			c.awaitRolls(50)
			postgres.Crash()
			c.awaitRefusals(20)
			postgres.Up()
			c.awaitRolls(50)
			one, other = other, run(t, "--db", db)
			c.use(one.url, other.url)
			c.awaitRolls(50)
		}
	})
	c.finish()
}

func TestWithPostgreSQLNoFolderIsNeededAndNoPasswordShown(t *testing.T) {
	postgres := pgtest.Start(t)
	db := strings.Replace(postgres.NewDatabase(), "@", ":hunter2@", 1)
	t.Setenv("HOME", "")
	t.Setenv("XDG_DATA_HOME", "")
	cmd := serve(t, "--addr", "127.0.0.1:0", "--db", db)
	site, said := start(t, cmd)
	defer running{Cmd: cmd}.kill()
	mustSay(t, said, "Events are kept in PostgreSQL")
	said += hostLink(t, false, "--db", db)
	mustSay(t, said, "no events in that database")

	id := string(newCrowd(t, 1, site).event.ID)
	link := hostLink(t, true, "--db", db, "--public-url", "https://bunco.example.org/", id)
	mustSay(t, link, "https://bunco.example.org/go/"+id+"/")
	mustNotSay(t, link, "localhost", "Wi-Fi")
	if at, _ := fetch(t, http.MethodGet, site+regexp.MustCompile(`/go/\S+`).FindString(link), ""); at != "/e/"+id+"/host" {
		t.Errorf("the link leads to %s", at)
	}
	mustSay(t, hostLink(t, false, "--db", db, "--public-url", "bunco.example.org", id), "must be like https://")

	for _, command := range []string{"backup", "restore"} {
		refusal := bunco(t, false, command, "--db", db, "friday.db")
		mustSay(t, refusal, "pg_dump")
		said += refusal
	}
	mustNotSay(t, said+link, "hunter2")
}

func TestAPostgreSQLThatIsNewerOrAwayStopsTheStart(t *testing.T) {
	postgres, home := pgtest.Start(t), t.TempDir()
	t.Setenv("XDG_DATA_HOME", home)
	db := strings.Replace(postgres.NewDatabase(), "@", ":hunter2@", 1)
	run(t, "--db", db).kill()
	postgres.Exec(db, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true);
		ALTER DATABASE bunco1 SET default_transaction_read_only = on`) // so a write would fail in other words
	said := bunco(t, false, "serve", "--addr", "127.0.0.1:0", "--db", db)
	mustSay(t, said, "newer release", "use that release")
	postgres.Crash()
	said += bunco(t, false, "serve", "--addr", "127.0.0.1:0", "--db", db)
	mustSay(t, said, "cannot connect", "Check that PostgreSQL is running")
	mustNotSay(t, said, "hunter2")
	wantFiles(t, home)
}
