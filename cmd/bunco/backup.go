package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/server"
	"bunco/internal/store"
)

type backupCmd struct {
	File string `arg:"" help:"The file to make. It must not be there yet."`
	storageFlags
}

func (c backupCmd) Run() error {
	if c.DB != "" {
		return errors.New("bunco backup copies a data folder: for the PostgreSQL database in --db or BUNCO_DB, use pg_dump")
	}
	// Interrupted, it still removes what it had written.
	ctx, stop := signalContext()
	defer stop()
	data, err := c.location()
	if err != nil {
		return err
	}
	if data.unused() {
		return data.errNoEvents()
	}
	saved, err := store.Backup(ctx, data.dir, c.File)
	if !store.Finished(err) {
		return err
	}
	fmt.Printf("Saved %s in %s.\nKeep it private: it holds guests' addresses, and the dice of games in play.\n", inWords(saved), c.File)
	return err
}

type restoreCmd struct {
	File string           `arg:"" help:"A file that bunco backup made. With --db and --only, the URL of a database that pg_restore has filled."`
	Only []access.EventID `placeholder:"ID" help:"Put back only these events or clubs, and leave the rest as they are."`
	storageFlags
}

func (c restoreCmd) Run() error {
	ctx, stop := signalContext()
	defer stop()
	data, err := c.location()
	switch {
	case err != nil:
		return err
	case c.DB != "":
		return c.restoreInPostgres(ctx, data)
	case len(c.Only) > 0 && data.unused():
		return data.errNoEvents()
	}
	restored, err := server.Restore(ctx, data.dir, c.File, c.Only...)
	if !store.Finished(err) {
		return err
	}
	fmt.Printf("Restored %s to %s. You can start Bunco now.\n", inWords(restored.Contents), data)
	if restored.Kept != "" {
		fmt.Printf("What was there before is kept in %s\n", restored.Kept)
	}
	return err
}

func (c restoreCmd) restoreInPostgres(ctx context.Context, data location) error {
	switch {
	case len(c.Only) == 0:
		return errors.New("bunco restore fills a data folder: for the PostgreSQL database in --db or BUNCO_DB, use pg_restore on what pg_dump made")
	case !strings.HasPrefix(c.File, "postgres"):
		return errors.New("with PostgreSQL, use pg_restore to fill a spare database with what pg_dump made, and give that database's URL as the backup")
	}
	site, err := data.open(ctx)
	if err != nil {
		return err
	}
	defer site.Close()
	backup, err := store.OpenPostgres(ctx, c.File)
	if err != nil {
		return fmt.Errorf("the backup: %w", err)
	}
	defer backup.Close()
	restored, err := site.PutBack(ctx, backup, c.Only)
	if err == nil {
		fmt.Printf("Restored %s to %s.\n", inWords(restored), data)
	}
	return err
}

func inWords(c store.Contents) string {
	switch {
	case c.Clubs == 0:
		return rules.Count(c.Events, "event")
	case c.Events == 0:
		return rules.Count(c.Clubs, "club")
	}
	return rules.Count(c.Events, "event") + " and " + rules.Count(c.Clubs, "club")
}
