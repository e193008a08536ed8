package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/dustin/go-humanize"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event/access"
	"bunco/internal/store"
	"bunco/internal/text/names"
)

type eventsCmd struct {
	Clubs bool `help:"List the clubs instead."`
	outputFlags
	storageFlags
}

// A listed is one event or club.
type listed struct {
	ID      access.EventID `json:"id"`
	Title   string         `json:"title"`
	Bytes   int64          `json:"bytes"` // a club's include its nights'
	Created time.Time      `json:"created,omitzero"`
	Starts  time.Time      `json:"starts,omitzero"`
	People  int            `json:"people,omitzero"`
	Club    club.ID        `json:"club,omitzero"`
	Nights  int            `json:"nights,omitzero"`
	Damaged bool           `json:"damaged,omitzero"` // so that even its title is unknown

	isClub bool
}

func (c eventsCmd) Run() (err error) {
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
	all, err := db.Inventory(ctx)
	if err != nil {
		return err
	}
	sizes, err := db.Sizes(ctx)
	if err != nil {
		return err
	}
	events, clubs := listAll(all, sizes)
	if c.Clubs {
		return show(c.outputFlags, clubs, func() string { return table(clubs, "club") })
	}
	return show(c.outputFlags, events, func() string {
		if len(clubs) == 0 {
			return table(events, "event")
		}
		return table(events, "event") + fmt.Sprintf("To list the %s, add --clubs.\n", rules.Count(len(clubs), "club"))
	})
}

// listAll puts the newest first.
func listAll(all store.Inventory, sizes map[access.EventID]int64) (events, clubs []listed) {
	nights, nightBytes := map[club.ID]int{}, map[club.ID]int64{}
	for _, e := range all.Events {
		of := all.ClubOf[e.ID]
		events = append(events, listed{
			ID: e.ID, Title: e.Plan.Title, Bytes: sizes[e.ID], Created: e.Created, Starts: e.Invitation.Starts,
			People: all.People[e.ID], Club: of, Damaged: e.Damaged,
		})
		nights[of]++
		nightBytes[of] += sizes[e.ID]
	}
	for _, c := range all.Clubs {
		clubs = append(clubs, listed{
			ID: c.ID, Title: c.Name, Bytes: sizes[c.ID] + nightBytes[c.ID], Created: c.Created, Nights: nights[c.ID], Damaged: c.Damaged, isClub: true,
		})
	}
	return events, clubs
}

// name is safe to print on a terminal, whatever is stored.
func (l listed) name() string {
	if l.Damaged {
		return "(cannot be read)"
	}
	return names.OneLine(l.Title)
}

// table has the title last, where no title can pass for another column.
func table(all []listed, noun string) string {
	if len(all) == 0 {
		return fmt.Sprintf("There are no %ss.\n", noun)
	}
	var text strings.Builder
	var total uint64
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "ID\tCREATED\tSIZE\tHAS\tTITLE")
	for _, l := range slices.Backward(all) { // so that the newest are still on the screen
		created, has, bytes := "", rules.Count(l.People, "person"), uint64(max(0, l.Bytes))
		if !l.Created.IsZero() {
			created = l.Created.Local().Format(time.DateOnly)
		}
		if l.isClub {
			has = rules.Count(l.Nights, "night")
		} else if l.Club != "" {
			has += ", of a club"
		}
		fmt.Fprintf(columns, "%s\t%s\t%s\t%s\t%s\n", l.ID, created, humanize.Bytes(bytes), has, l.name())
		total += bytes
	}
	_ = columns.Flush() // a Builder does not fail
	return text.String() + fmt.Sprintf("\n%s, %s in all.\n", rules.Count(len(all), noun), humanize.Bytes(total))
}
