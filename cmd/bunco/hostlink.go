package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"bunco/internal/event/access"
	"bunco/internal/lan"
	"bunco/internal/server"
	"bunco/internal/store"
)

type hostLinkCmd struct {
	Event string `arg:"" optional:"" help:"The event's id or join code. Without one, the events are listed."`
	storageFlags
	Addr      string `placeholder:"HOST:PORT" help:"Where the site listens, if it was told."`
	Domain    string `placeholder:"NAME" help:"The site's name, if it has HTTPS of its own."`
	PublicURL string `placeholder:"URL" help:"The site's address, if it is on the internet."`
}

func (c hostLinkCmd) Run() (err error) {
	ctx := context.Background()
	data, err := c.location()
	if err != nil {
		return err
	}
	urls, err := c.siteURLs(data)
	if err != nil {
		return err
	}
	db, err := data.open(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	events, err := db.Events(ctx)
	if err != nil {
		return err
	}
	if len(events) == 0 {
		return data.errNoEvents()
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
	i := slices.IndexFunc(events, func(e store.Listing) bool {
		return string(e.ID) == c.Event || e.JoinCode == access.ReadCode(c.Event)
	})
	if i < 0 {
		return fmt.Errorf("no event has the id or join code %q: run bunco host-link to list them", c.Event)
	}
	if events[i].Damaged {
		return fmt.Errorf("the event %s cannot be read: %w", events[i].ID, store.ErrDamaged)
	}
	return grant(ctx, db, events[i], urls)
}

// A siteURL is one address of the site, and where it works.
type siteURL struct{ where, url string }

func (c hostLinkCmd) siteURLs(data location) ([]siteURL, error) {
	if c.PublicURL == "" && c.Domain != "" {
		c.PublicURL = "https://" + c.Domain
	}
	if c.PublicURL != "" {
		public, err := server.ParsePublicURL(c.PublicURL)
		if err != nil {
			return nil, err
		}
		return []siteURL{{"open this", public.String()}}, nil
	}
	listening := netip.AddrPortFrom(netip.IPv4Unspecified(), data.port())
	if c.Addr != "" {
		addr, err := net.ResolveTCPAddr("tcp", c.Addr)
		if err != nil {
			return nil, fmt.Errorf("--addr must be like 127.0.0.1:8080 or :8080: %w", err)
		}
		given := addr.AddrPort()
		listening = netip.AddrPortFrom(cmp.Or(given.Addr().Unmap(), listening.Addr()), given.Port())
	}
	urls := []siteURL{{"open this on this computer", ownURL(listening)}}
	if others := lan.Addresses(listening); len(others) > 0 {
		urls = append(urls, siteURL{"this on a phone on the same Wi-Fi", "http://" + others[0].String()})
	}
	return urls, nil
}

func grant(ctx context.Context, db *store.Store, e store.Listing, urls []siteURL) error {
	token := access.NewToken()
	for _, g := range token.Grants(access.Identity{Role: access.Host}) {
		if err := db.AddGrant(ctx, e.ID, g); err != nil {
			return err
		}
	}
	fmt.Printf("To host %s, ", e.Plan.Title)
	for _, w := range urls {
		fmt.Printf("%s:\n  %s%s\nor ", w.where, w.url, access.LinkPath(e.ID, token))
	}
	fmt.Printf("type this code on the home page:\n  %s\n", (e.JoinCode + token.RecoveryCode()).Spaced())
	return nil
}
