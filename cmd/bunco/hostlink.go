package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"time"

	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/lan"
	"bunco/internal/server"
	"bunco/internal/store"
	"bunco/internal/text/names"
)

type hostLinkCmd struct {
	Event string `arg:"" optional:"" help:"An event's id or join code, or a club's id. Without one, they are listed."`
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
	clubs, err := db.Clubs(ctx)
	switch {
	case err != nil:
		return err
	case len(events)+len(clubs) == 0:
		return data.errNoEvents()
	case c.Event == "":
		list(events, clubs)
		return nil
	}
	named := func(id access.EventID, code access.Code) bool {
		return string(id) == c.Event || code == access.ReadCode(c.Event)
	}
	if i := slices.IndexFunc(events, func(e store.Listing) bool { return named(e.ID, e.JoinCode) }); i >= 0 {
		return grant(ctx, db, events[i], urls)
	}
	if i := slices.IndexFunc(clubs, func(c store.ClubListing) bool { return named(c.ID, c.Code) }); i >= 0 {
		return grantInClub(ctx, db, clubs[i].ID, urls)
	}
	return fmt.Errorf("no event or club has the id or join code %q: run bunco host-link to list them", c.Event)
}

// list puts the clubs last, where years of their nights do not push them off the screen.
func list(events []store.Listing, clubs []store.ClubListing) {
	line := func(id access.EventID, damaged bool, created time.Time, title string) {
		if damaged {
			fmt.Printf("%s  cannot be read\n", id)
		} else {
			fmt.Printf("%s  %s  %s\n", id, created.Local().Format("2 Jan 2006 15:04"), names.OneLine(title))
		}
	}
	for _, e := range events {
		line(e.ID, e.Damaged, e.Created, e.Plan.Title)
	}
	for _, c := range clubs {
		line(c.ID, c.Damaged, c.Created, c.Name+" (a club)")
	}
	fmt.Println("\nFor a new host's link, run: bunco host-link ID")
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
	if e.Damaged {
		return fmt.Errorf("the event %s cannot be read: %w", e.ID, store.ErrDamaged)
	}
	token := access.NewToken()
	for _, g := range token.Grants(access.Identity{Role: access.Host}) {
		if err := db.AddGrant(ctx, e.ID, g); err != nil {
			return err
		}
	}
	printWaysIn("host "+e.Plan.Title, urls, access.LinkPath(e.ID, token), e.JoinCode+token.RecoveryCode())
	return nil
}

// grantInClub saves the club as a server would, so one that is running sees the link at once.
func grantInClub(ctx context.Context, db *store.Store, id club.ID, urls []siteURL) error {
	token := access.NewToken()
	for {
		stored, err := db.Club(ctx, id)
		if err != nil {
			return fmt.Errorf("the club %s cannot be read: %w", id, err)
		}
		t, _, err := club.Load(stored.Details, stored.Nights, db.Now()).Do(club.Server, "", club.GrantOrganiser{Token: token}, club.Env{Now: db.Now()})
		if err == nil {
			err = db.SaveClub(ctx, &t.Details, stored.Version)
		}
		if err == nil {
			printWaysIn("organise "+t.Name, urls, club.LinkPath(id, token), t.Code+token.RecoveryCode())
		}
		if !errors.Is(err, store.ErrChanged) {
			return err
		}
	}
}

func printWaysIn(purpose string, urls []siteURL, link string, code access.Code) {
	fmt.Printf("To %s, ", names.OneLine(purpose))
	for _, w := range urls {
		fmt.Printf("%s:\n  %s%s\nor ", w.where, w.url, link)
	}
	fmt.Printf("type this code on the home page:\n  %s\n", code.Spaced())
}
