package main

import (
	"errors"
	"fmt"

	"bunco/internal/bunco/rules"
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
	if err != nil {
		return err
	}
	fmt.Printf("Saved %s in %s.\nKeep it private: it holds guests' addresses, and the dice of games in play.\n", inWords(saved), c.File)
	return nil
}

type restoreCmd struct {
	File string `arg:"" help:"A file that bunco backup made."`
	storageFlags
}

func (c restoreCmd) Run() error {
	if c.DB != "" {
		return errors.New("bunco restore fills a data folder: for the PostgreSQL database in --db or BUNCO_DB, use pg_restore on what pg_dump made")
	}
	ctx, stop := signalContext()
	defer stop()
	data, err := c.location()
	if err != nil {
		return err
	}
	restored, err := server.Restore(ctx, data.dir, c.File)
	if err != nil {
		return err
	}
	fmt.Printf("Restored %s to %s. You can start Bunco now.\n", inWords(restored.Contents), data)
	if restored.Kept != "" {
		fmt.Printf("What was there before is kept in %s\n", restored.Kept)
	}
	return nil
}

func inWords(c store.Contents) string {
	if c.Clubs == 0 {
		return rules.Count(c.Events, "event")
	}
	return rules.Count(c.Events, "event") + " and " + rules.Count(c.Clubs, "club")
}
