package server_test

import (
	"context"
	"database/sql"
	"encoding/json"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
	"bunco/internal/server"
	"bunco/internal/server/api"
	"bunco/internal/store"
	"bunco/test/pgtest"
)

const day = 24 * time.Hour

// withChore opens a server that runs one chore and takes no requests, so that its clock may be a pretend one.
func withChore(t *testing.T, dir string, u server.Upkeep, chore func(*server.Server, context.Context)) online {
	log := new(journal)
	s, err := server.Open(t.Context(), server.Config{Addr: "127.0.0.1:0", DataDir: dir, Upkeep: u, Log: slog.New(slog.NewTextHandler(log, nil))})
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { chore(s, ctx) })
	synctest.Wait()
	return online{s, log, func() {
		cancel()
		running.Wait()
		must(t, s.Serve(ctx)) // which only closes it
	}}
}

func (s online) create(t *testing.T) access.EventID {
	t.Helper()
	events, _ := s.Parts()
	made, err := events.Create(event.Plan{Title: "Friday", Dice: rules.Cards, Rules: rules.Hall()})
	must(t, err)
	return made.Event.ID
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestAnUntouchedEventGoesButNotInAServersFirstHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, upkeep := t.TempDir(), server.Upkeep{Expiry: 2}
		s := withChore(t, dir, upkeep, (*server.Server).ExpireHourly)
		id := s.create(t)
		pass(2 * time.Hour)
		s.stop()
		pass(3 * day)

		s = withChore(t, dir, upkeep, (*server.Server).ExpireHourly)
		defer s.stop()
		events, _ := s.Parts()
		pass(59 * time.Minute)
		_, err := events.Event(id)
		must(t, err)
		pass(2 * time.Minute)
		if _, err = events.Event(id); !refusal.NotFound.Is(err) {
			t.Errorf("got %v, want it gone from memory too", err)
		}
		has(t, s.log.String(), "deleted an untouched event", string(id))
	})
}

func TestAClockThatIsYearsBehindAtTheStartDeletesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, upkeep := t.TempDir(), server.Upkeep{Expiry: 2}
		s := withChore(t, dir, server.Upkeep{}, (*server.Server).ExpireHourly)
		id := s.create(t)
		s.stop()
		withChore(t, dir, upkeep, (*server.Server).ExpireHourly).stop()
		pass(1000 * day) // the clock is set
		s = withChore(t, dir, upkeep, (*server.Server).ExpireHourly)
		defer s.stop()
		pass(day)
		events, _ := s.Parts()
		_, err := events.Event(id)
		must(t, err)
	})
}

func TestHostsAreToldOfAnExpiryOnlyIfThereIsOne(t *testing.T) {
	for _, upkeep := range []server.Upkeep{{}, {Expiry: 90}} {
		v := goOnline(t, server.Config{Upkeep: upkeep}).visitor(t)
		e, night := v.host(), v.host()
		var made api.CreatedClub
		must(t, json.Unmarshal([]byte(v.post(night.api+"/club", `{"zone":"UTC"}`, night.auth).want(http.StatusCreated)), &made))
		entered := v.get("/c/" + string(made.ID) + "/go/" + string(made.OrganiserToken))
		organiser := headers{"Cookie": strings.Split(entered.header.Get("Set-Cookie"), ";")[0]}
		const ofEvents, ofClubs = "deletes an event 90 days after", "deletes them after 730 days"
		for _, c := range []struct {
			path, words string
			as          headers
		}{
			{"/new", ofEvents, nil}, {e.pages + "host", ofEvents, e.auth},
			{"/club", ofClubs, nil}, {night.pages + "host", ofClubs, night.auth}, {"/c/" + string(made.ID) + "/more", ofClubs, organiser},
		} {
			if page := v.get(c.path, c.as).want(http.StatusOK); upkeep.Expiry > 0 {
				has(t, page, c.words)
			} else {
				lacks(t, page, `id="expiry"`)
			}
		}
	}
}

func wantBackups(t *testing.T, dir, want string) {
	t.Helper()
	files, err := os.ReadDir(dir)
	must(t, err)
	var names []string
	for _, f := range files {
		names = append(names, strings.TrimSuffix(strings.TrimPrefix(f.Name(), "bunco-2000-01-"), "0000Z.db"))
	}
	if got := strings.Join(names, " "); got != want {
		t.Fatalf("the folder holds %q, want %q", got, want)
	}
}

func TestBackupsKeepTheirScheduleAcrossARestartAndTheOldestGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		data, dir := t.TempDir(), t.TempDir()
		for _, name := range []string{"friday.db", "bunco-2999-01-01-000000Z.db", "bunco-123.unfinished"} {
			must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
			must(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now().Add(-day)))
		}
		const others = " bunco-2999-01-01-00 friday.db"
		upkeep := server.Upkeep{Backups: server.Backups{Dir: dir, Every: day, Keep: 2}}
		s := withChore(t, data, upkeep, (*server.Server).BackUpOnSchedule)
		wantBackups(t, dir, "01-00"+others)
		s.create(t)
		pass(day / 2)
		s.stop()
		s = withChore(t, data, upkeep, (*server.Server).BackUpOnSchedule)
		defer s.stop()
		wantBackups(t, dir, "01-00"+others)
		pass(day / 2)
		wantBackups(t, dir, "01-00 02-00"+others)
		pass(day)
		wantBackups(t, dir, "02-00 03-00"+others)
	})
}

func TestADamagedEventPushesOutNoSoundBackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		data, dir := t.TempDir(), t.TempDir()
		s := withChore(t, data, server.Upkeep{Backups: server.Backups{Dir: dir, Every: day, Keep: 1}}, (*server.Server).BackUpOnSchedule)
		defer s.stop()
		_, stored := s.Parts()
		id := s.create(t)
		pass(day)
		db, err := sql.Open("sqlite", filepath.Join(data, store.FileName))
		must(t, err)
		defer db.Close()
		_, err = db.ExecContext(t.Context(), `UPDATE events SET details = replace(details, 'Friday', 'Fridax')`)
		must(t, err)
		pass(2 * day)
		wantBackups(t, dir, "02-00 03-00 04-00")
		has(t, s.log.String(), "level=ERROR", string(id))
		must(t, stored.RemoveEvent(t.Context(), id))
		s.create(t)
		pass(day)
		wantBackups(t, dir, "05-00")
	})
}

func TestALostDataFolderPushesOutNoBackup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		upkeep := server.Upkeep{Backups: server.Backups{Dir: t.TempDir(), Every: day, Keep: 1}}
		s := withChore(t, t.TempDir(), upkeep, (*server.Server).BackUpOnSchedule)
		s.create(t)
		pass(day)
		s.stop()
		s = withChore(t, t.TempDir(), upkeep, (*server.Server).BackUpOnSchedule)
		defer s.stop()
		pass(3 * day)
		wantBackups(t, upkeep.Backups.Dir, "02-00")
	})
}

func TestAFailedBackupIsLoggedAndCountedAndTriedAgain(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "backups")
	s := goOnline(t, server.Config{MetricsAddr: "127.0.0.1:0", Upkeep: server.Upkeep{Backups: server.Backups{Dir: dir, Every: time.Second, Keep: 1}}})
	s.create(t)
	await(t, s.log.String, "made a backup")
	has(t, s.metrics(t), "bunco_backups_failed_total 0\n")
	lacks(t, s.metrics(t), "bunco_backup_timestamp_seconds 0\n")

	must(t, os.Rename(dir, dir+" unmounted"))
	await(t, s.log.String, `level=ERROR msg="the backup failed"`)
	lacks(t, s.metrics(t), "bunco_backups_failed_total 0\n", "bunco_backups_total 0\n")
	failed := len(s.log.String())
	must(t, os.Mkdir(dir, 0o700))
	await(t, func() string { return s.log.String()[failed:] }, "made a backup")
}

func TestPastItsSizeADatabaseTakesNothingNewAndPlayGoesOn(t *testing.T) {
	for name, database := range map[string]func(*testing.T) string{
		"SQLite":     func(*testing.T) string { return "" },
		"PostgreSQL": func(t *testing.T) string { return pgtest.Start(t).NewDatabase() },
	} {
		t.Run(name, func(t *testing.T) {
			c := server.Config{DataDir: t.TempDir(), Database: database(t), MetricsAddr: "127.0.0.1:0"}
			s := goOnline(t, c)
			e := s.visitor(t).host()
			s.awaitMetrics(t, "bunco_disk_low 0")
			s.stop()

			c.Upkeep.MaxSize = 1000
			s = goOnline(t, c)
			v := s.visitor(t)
			has(t, v.post("/api/v1/events", friday).want(http.StatusServiceUnavailable), "nearly full", `"code":"not-saved"`)
			has(t, v.post("/new", "title=Ours&way=days").want(http.StatusServiceUnavailable), "nearly full", `value="Ours"`)
			v.follows(e)
			s.awaitMetrics(t, "bunco_disk_low 1", "bunco_events 1")
			has(t, s.log.String(), "the disk is nearly full")
		})
	}
}

func TestMetricsCoverClubsAndTheOutbox(t *testing.T) {
	closed := goOnline(t, server.Config{})
	closed.stop()
	s := goOnline(t, server.Config{
		MetricsAddr: "127.0.0.1:0", PublicURL: publicURL, MailFrom: "bunco@example.org",
		SMTP: "smtp://" + closed.Addr.String(), DiscordURL: "http://" + closed.Addr.String(),
	})
	v := s.visitor(t)
	e := v.host()
	v.post(e.api+"/actions", `{"type":"subscribe","email":"ann@example.org"}`, headers{"Authorization": "Bearer " + string(e.Players[0].Token)}).want(http.StatusOK)
	v.post(e.api+"/actions", `{"type":"set-discord","url":"https://discord.com/api/webhooks/123456789012345678/`+strings.Repeat("a", 68)+`"}`, e.auth).want(http.StatusOK)
	v.post(e.api+"/actions", `{"type":"next-round"}`, e.auth).want(http.StatusOK)
	var made api.CreatedClub
	must(t, json.Unmarshal([]byte(v.post("/api/v1/clubs", `{"name":"Divas","dice":"cards","members":["Ann"]}`).want(http.StatusCreated)), &made))
	s.awaitMetrics(t, "bunco_clubs 1", "bunco_club_saves_total 1", "bunco_club_saves_failed_total 0")
	v.post("/api/v1/clubs/"+string(made.ID)+"/actions", `{"type":"subscribe","email":"ann@example.org"}`, headers{"Authorization": "Bearer " + string(made.Members[0].Token)}).want(http.StatusOK)
	s.awaitMetrics(t,
		`bunco_outbox_waiting{queue="mail"} 1`, `bunco_outbox_retrying{queue="mail"} 1`, `bunco_outbox_waiting{queue="club_mail"} 1`,
		`bunco_outbox_waiting{queue="discord"} 1`, `bunco_outbox_retrying{queue="discord"} 1`,
	)
}
