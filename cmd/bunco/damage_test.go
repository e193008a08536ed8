package main

import (
	"database/sql"
	"net/http"
	"path/filepath"
	"testing"

	"bunco/internal/server/api"
	"bunco/internal/store"
)

// Each statement damages the event $1, which has had three rolls.
var damage = map[string]string{
	"a smudged entry":       `UPDATE revisions SET lines = 'smudge' WHERE event_id = $1 AND number = 3`,
	"an illegal entry":      `UPDATE revisions SET lines = replace(lines, '"table":1', '"table":9') WHERE event_id = $1 AND number = 4`,
	"a missing revision":    `DELETE FROM revisions WHERE event_id = $1 AND number = 4`,
	"no revisions at all":   `DELETE FROM revisions WHERE event_id = $1`,
	"unreadable details":    `UPDATE events SET details = '{"plan":' WHERE id = $1`,
	"empty details":         `UPDATE events SET details = '{}' WHERE id = $1`,
	"a lost dice seed":      `UPDATE events SET details = json_remove(details, '$.seed') WHERE id = $1`,
	"an unreadable guest":   `UPDATE guests SET details = x'00ff' WHERE event_id = $1 AND id = 'p2'`,
	"an empty guest":        `UPDATE guests SET details = 'null' WHERE event_id = $1 AND id = 'p2'`,
	"an unreadable link":    `UPDATE grants SET details = '?' WHERE event_id = $1`,
	"an unreadable message": `INSERT INTO messages (event_id, id, details) VALUES ($1, 1, '[')`,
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
	db, err := sql.Open("sqlite", filepath.Join(l.dir, store.FileName))
	l.must(err)
	for name, e := range damaged {
		// Its deadline has passed, so the server comes upon it as it starts.
		for _, statement := range []string{`UPDATE events SET wake = 1 WHERE id = $1`, damage[name]} {
			_, err := db.ExecContext(t.Context(), statement, string(e.ID))
			l.must(err)
		}
	}
	l.must(db.Close())

	l.up()
	for name, e := range damaged {
		for _, ask := range [][3]string{
			{http.MethodPost, eventPath(e) + "/actions", rollForAnyone},
			{http.MethodGet, eventPath(e) + "/record"},
			{http.MethodGet, "/e/" + string(e.ID) + "/host"},
		} {
			if status, answer := l.send(ask[0], ask[1], ask[2]); status != http.StatusInternalServerError {
				t.Errorf("with %s, %s %s got %d", name, ask[0], ask[1], status)
			} else {
				mustSay(t, answer, "This event cannot be read")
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
}
