package main

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"os"
	"path/filepath"
	"slices"

	"bunco/internal/access"
	"bunco/internal/lan"
	"bunco/internal/store"
)

type hostLinkCmd struct {
	Event string `arg:"" optional:"" help:"The event's id or join code. Without one, the events are listed."`
	Data  string `placeholder:"DIR" help:"Where events are kept, if not in your user's data folder."`
	Port  uint16 `default:"2121" help:"The port that the site runs on."`
}

func (c hostLinkCmd) Run() (err error) {
	ctx := context.Background()
	dir, err := dataDir(c.Data)
	if err != nil {
		return err
	}
	if _, err := os.Stat(filepath.Join(dir, store.FileName)); err != nil {
		return errNoEvents(dir)
	}
	db, err := store.Open(ctx, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	events, err := db.Events(ctx)
	if err != nil {
		return err
	}
	if len(events) == 0 {
		return errNoEvents(dir)
	}
	if c.Event == "" {
		for _, e := range events {
			if e.Damaged {
				fmt.Printf("%s  cannot be read\n", e.ID)
			} else {
				fmt.Printf("%s  %s  %s\n", e.ID, e.Created.Local().Format("2 Jan 2006 15:04"), e.Plan.Title)
			}
		}
		fmt.Println("\nFor a new host's link, run: bunco host-link ID")
		return nil
	}
	i := slices.IndexFunc(events, func(e store.Event) bool {
		return string(e.ID) == c.Event || e.JoinCode == access.ReadCode(c.Event)
	})
	if i < 0 {
		return fmt.Errorf("no event has the id or join code %q: run bunco host-link to list them", c.Event)
	}
	if events[i].Damaged {
		return fmt.Errorf("the event %s cannot be read: %w", events[i].ID, store.ErrDamaged)
	}
	return c.grant(ctx, db, events[i])
}

func errNoEvents(dir string) error {
	return fmt.Errorf("there are no events in %s: give the server's data folder with --data", dir)
}

func (c hostLinkCmd) grant(ctx context.Context, db *store.Store, e store.Event) error {
	token := access.NewToken()
	for _, g := range token.Grants(access.Identity{Role: access.Host}) {
		if err := db.AddGrant(ctx, e.ID, g); err != nil {
			return err
		}
	}
	listening := netip.AddrPortFrom(netip.IPv4Unspecified(), c.Port)
	path := access.LinkPath(e.ID, token)
	fmt.Printf("To host %s, open this on this computer:\n  %s%s\n", e.Plan.Title, ownURL(listening), path)
	if others := lan.Addresses(listening); len(others) > 0 {
		fmt.Printf("or this on a phone on the same Wi-Fi:\n  http://%s%s\n", others[0], path)
	}
	fmt.Printf("or type this code on the home page:\n  %s\n", (e.JoinCode + token.RecoveryCode()).Spaced())
	return nil
}
