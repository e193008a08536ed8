package main

import (
	"bytes"
	"database/sql"
	"errors"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"bunco/internal/event/access"
	"bunco/internal/server/api"
	"bunco/internal/store"
	"bunco/test/pgtest"
	"bunco/test/testwait"
)

// Each statement damages the event $1, which has had three rolls.
var damage = map[string]string{
	"one digit changed": `UPDATE revisions SET lines = replace(lines, '"dice":[' || substr(lines, instr(lines, '"dice":[') + 8, 1),
		'"dice":[' || (substr(lines, instr(lines, '"dice":[') + 8, 1) % 6 + 1)) WHERE event_id = $1 AND number = 5`,
	"the last revisions lost": `DELETE FROM revisions WHERE event_id = $1 AND number > 3`,
	"a blank checksum":        `UPDATE revisions SET checksum = '' WHERE event_id = $1 AND number = 3`,
	"no checksums":            `UPDATE revisions SET checksum = NULL WHERE event_id = $1`,
	"a guest who has paid":    `UPDATE guests SET details = json_set(details, '$.paid', json('true')) WHERE event_id = $1 AND id = 'p2'`,
	"a missing guest":         `DELETE FROM guests WHERE event_id = $1 AND id = 'p2'`,
	"a smudged entry":         `UPDATE revisions SET lines = 'smudge' WHERE event_id = $1 AND number = 3`,
	"an illegal entry":        `UPDATE revisions SET lines = replace(lines, '"table":1', '"table":9') WHERE event_id = $1 AND number = 4`,
	"a missing revision":      `DELETE FROM revisions WHERE event_id = $1 AND number = 4`,
	"no revisions at all":     `DELETE FROM revisions WHERE event_id = $1`,
	"unreadable details":      `UPDATE events SET details = '{"plan":' WHERE id = $1`,
	"empty details":           `UPDATE events SET details = '{}' WHERE id = $1`,
	"a lost dice seed":        `UPDATE events SET details = json_remove(details, '$.seed') WHERE id = $1`,
	"an unreadable guest":     `UPDATE guests SET details = x'00ff' WHERE event_id = $1 AND id = 'p2'`,
	"an empty guest":          `UPDATE guests SET details = 'null' WHERE event_id = $1 AND id = 'p2'`,
	"an unreadable link":      `UPDATE grants SET details = '?' WHERE event_id = $1`,
	"an unreadable message":   `INSERT INTO messages (event_id, id, details) VALUES ($1, 1, '[')`,
}

// edit changes the database behind the server's back.
func (l *laptop) edit(statement string, e api.Created) {
	l.Helper()
	db, err := sql.Open("sqlite", filepath.Join(l.dir, store.FileName))
	l.must(err)
	_, err = db.ExecContext(l.Context(), statement, string(e.ID))
	l.must(errors.Join(err, db.Close()))
}

func TestDamagedEventsDoNotStopTheOthers(t *testing.T) {
	l := newLaptop(t)
	sound := l.begin("Friday", "0s")
	damaged := map[string]api.Created{}
	for name := range damage {
		damaged[name] = l.begin("With "+name, "0s")
		for range 3 {
			l.act(damaged[name], rollForAnyone)
		}
	}
	l.kill()
	for name, e := range damaged {
		// Its deadline has passed, so the server comes upon it as it starts.
		l.edit(`UPDATE events SET wake = 1 WHERE id = $1`, e)
		l.edit(damage[name], e)
	}

	l.up()
	for name, e := range damaged {
		for _, ask := range [][3]string{
			{http.MethodPost, eventPath(e) + "/actions", rollForAnyone},
			{http.MethodGet, eventPath(e) + "/record"},
			{http.MethodGet, eventPath(e) + "/stream"},
			{http.MethodGet, eventPath(e) + "/results"},
			{http.MethodGet, "/e/" + string(e.ID) + "/host"},
		} {
			if status, answer := l.send(ask[0], ask[1], ask[2]); status != http.StatusInternalServerError {
				t.Errorf("with %s, %s %s got %d", name, ask[0], ask[1], status)
			} else {
				mustSay(t, answer, "This event cannot be read", "bunco restore --only "+string(e.ID))
			}
		}
	}
	l.act(sound, rollForAnyone)
	l.get("/healthz")
	mustSay(t, l.get("/"), "Friday")

	unreadable := string(damaged["unreadable details"].ID)
	mustSay(t, hostLink(t, true, "--data", l.dir), string(sound.ID), "Friday", unreadable+"  cannot be read")
	mustSay(t, hostLink(t, true, "--data", l.dir, string(sound.ID)), "To host Friday")
	mustSay(t, hostLink(t, false, "--data", l.dir, unreadable), "cannot be read")

	for _, e := range damaged {
		bunco(t, true, "delete", "--data", l.dir, string(e.ID))
	}
	mustSay(t, bunco(t, true, "backup", "--data", l.dir, filepath.Join(t.TempDir(), "sound.db")), "Saved 1 event")
}

func TestADamagedEventIsNamedByABackupAndPutBackAlone(t *testing.T) {
	l, shelf := newLaptop(t), t.TempDir()
	early, late := filepath.Join(shelf, "early.db"), filepath.Join(shelf, "late.db")
	sound, hurt := l.begin("Friday", "0s"), l.begin("Saturday", "0s")
	for range 3 {
		l.act(hurt, rollForAnyone)
	}
	hostLink(t, true, "--data", l.dir, string(hurt.ID))
	bunco(t, true, "backup", "--data", l.dir, early)
	l.act(sound, rollForAnyone)
	records := func() string { return l.get(eventPath(sound)+"/record") + l.get(eventPath(hurt)+"/record") }
	before := records()
	l.kill()
	l.edit(damage["one digit changed"], hurt)

	remedy := "bunco restore --only " + string(hurt.ID)
	said := bunco(t, false, "backup", "--data", l.dir, late)
	mustSay(t, said, "Saved 2 events", "Saturday", "revision 5 does not match its checksum", remedy)
	mustNotSay(t, said, string(sound.ID))
	mustSay(t, bunco(t, false, "restore", "--data", l.dir, late), "Restored 2 events", remedy)
	mustSay(t, bunco(t, false, "restore", "--data", l.dir, "--only", string(hurt.ID), late), "try an earlier backup")
	mustSay(t, bunco(t, true, "restore", "--data", l.dir, "--only", string(hurt.ID), early), "Restored 1 event", "before-restore")
	l.up()
	if after := records(); after != before {
		t.Errorf("the records were\n%s\nand are\n%s", before, after)
	}
	l.act(hurt, rollForAnyone)
	bunco(t, true, "backup", "--data", l.dir, filepath.Join(shelf, "mended.db"))
}

func TestOneEventComesBackFromTheFirstReleasesBackup(t *testing.T) {
	first := filepath.Join("..", "..", "test", "compat", "testdata", "first", store.FileName)
	l := newLaptop(t)
	l.kill()
	bunco(t, true, "restore", "--data", l.dir, first)
	id, _, _ := strings.Cut(hostLink(t, true, "--data", l.dir), " ")
	link := regexp.MustCompile(`/go/\S+`).FindString(hostLink(t, true, "--data", l.dir, id))
	l.up()
	l.get(link)
	l.kill()
	e := api.Created{ID: access.EventID(id)}
	l.edit(`DELETE FROM guests WHERE event_id = $1`, e)
	mustSay(t, bunco(t, false, "backup", "--data", l.dir, filepath.Join(t.TempDir(), "a.db")), id)
	bunco(t, true, "restore", "--data", l.dir, "--only", id, first)
	bunco(t, true, "backup", "--data", l.dir, filepath.Join(t.TempDir(), "b.db"))
}

func TestOnlyItsHostCanDeleteADamagedEvent(t *testing.T) {
	l := newLaptop(t)
	byAPI, byPage := l.begin("Friday", "0s"), l.begin("Saturday", "0s")
	l.kill()
	l.edit(damage["unreadable details"], byAPI)
	l.edit(damage["no revisions at all"], byPage)
	l.up()
	page := "/e/" + string(byPage.ID) + "/host"
	press := func() (status int) {
		req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, l.url+page, strings.NewReader("do=delete"))
		l.must(err)
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		res, err := l.browser.Do(req)
		l.must(err)
		l.must(res.Body.Close())
		return res.StatusCode
	}

	hosts := l.browser
	l.browser = &http.Client{}
	l.want(http.StatusInternalServerError, http.MethodPost, eventPath(byAPI)+"/actions", `{"type":"delete"}`)
	mustNotSay(t, l.want(http.StatusInternalServerError, http.MethodGet, page, ""), "Delete this event")
	if status := press(); status != http.StatusInternalServerError {
		t.Errorf("a stranger's form got %d", status)
	}

	mustNotSay(t, l.want(http.StatusInternalServerError, http.MethodGet, access.LinkPath(byPage.ID, byPage.WatchToken), ""), "Delete this event")

	l.browser = hosts
	mustSay(t, l.want(http.StatusInternalServerError, http.MethodGet, access.LinkPath(byPage.ID, byPage.HostToken), ""), "Delete this event")
	l.act(byAPI, `{"type":"delete"}`)
	mustSay(t, l.want(http.StatusInternalServerError, http.MethodGet, page, ""), "Delete this event")
	if status := press(); status != http.StatusOK {
		t.Errorf("the host's form got %d", status)
	}
	l.want(http.StatusNotFound, http.MethodGet, eventPath(byAPI), "")
	l.want(http.StatusNotFound, http.MethodGet, page, "")
}

func TestADamagedEventIsPutBackWhilePostgreSQLIsInUse(t *testing.T) {
	t.Parallel()
	postgres := pgtest.Start(t)
	db := postgres.NewDatabase()
	site := run(t, "--db", db)
	c := newCrowd(t, 1, site.url)
	c.rollAt(1, 0)
	id, before := string(c.event.ID), c.record()
	site.kill()
	backup := postgres.NewDatabase("TEMPLATE bunco1")
	postgres.Exec(db, `DELETE FROM revisions WHERE number = (SELECT MAX(number) FROM revisions)`)

	site = run(t, "--db", db)
	defer site.kill()
	c.use(site.url)
	visitor := &laptop{T: t, url: site.url, browser: &http.Client{}}
	mustSay(t, visitor.want(http.StatusInternalServerError, http.MethodGet, "/e/"+id+"/host", ""), "bunco restore --only "+id)
	mustSay(t, bunco(t, false, "restore", "--db", db, "--only", id, "bunco.dump"), "pg_restore", "spare database")
	mustSay(t, bunco(t, true, "restore", "--db", db, "--only", id, backup), "Restored 1 event")
	// A refusal stands for a second.
	for giveUp := time.Now().Add(testwait.Limit()); time.Now().Before(giveUp); time.Sleep(100 * time.Millisecond) {
		if status, _ := visitor.send(http.MethodGet, "/e/"+id+"/host", ""); status != http.StatusInternalServerError {
			break
		}
	}
	if after := c.record(); !bytes.Equal(after, before) {
		t.Errorf("the record was\n%s\nand is\n%s", before, after)
	}
}
