package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/server"
	"bunco/internal/store"
)

type deleteCmd struct {
	IDs []access.EventID `arg:"" name:"id" help:"The ids that bunco events lists. A club goes with all its nights."`
	storageFlags
}

func (c deleteCmd) Run() (err error) {
	ctx := context.Background()
	data, err := c.location()
	if err != nil {
		return err
	}
	db, err := data.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	chosen, err := c.find(ctx, db)
	if err != nil {
		return err
	}
	for _, l := range chosen {
		if err = remove(ctx, db, l); err != nil {
			break
		}
	}
	return errors.Join(err, tellServer(ctx, db, data))
}

// find refuses all the ids if one is unknown, since that one may be a slip for another.
func (c deleteCmd) find(ctx context.Context, db *store.Store) ([]listed, error) {
	all, err := db.Inventory(ctx)
	if err != nil {
		return nil, err
	}
	events, clubs := listAll(all, nil)
	chosen := slices.DeleteFunc(append(events, clubs...), func(l listed) bool { return !slices.Contains(c.IDs, l.ID) })
	for _, id := range c.IDs {
		if !slices.ContainsFunc(chosen, func(l listed) bool { return l.ID == id }) {
			return nil, fmt.Errorf("no event or club has the id %q, so nothing was deleted: run bunco events to list them", id)
		}
	}
	return chosen, nil
}

func remove(ctx context.Context, db *store.Store, l listed) error {
	remove, with := db.RemoveEvent, ""
	if l.isClub {
		remove, with = db.RemoveClub, ", a club with "+rules.Count(l.Nights, "night")
	}
	if err := remove(ctx, l.ID); err != nil {
		return fmt.Errorf("cannot delete %s: %w", l.ID, err)
	}
	fmt.Printf("Deleted %s%s: %s\n", l.ID, with, l.name())
	return nil
}

// tellServer returns once a server that is running has stopped showing what was deleted.
func tellServer(ctx context.Context, db *store.Store, data location) error {
	var wait time.Duration
	if data.dir != "" && server.Announced(data.dir) != "" {
		wait = 3 * time.Second
	}
	told, err := db.TellServer(ctx, wait)
	if err == nil && !told && wait > 0 {
		fmt.Println("No server answered. If one is running and still shows what was deleted, restart it.")
	}
	return err
}
