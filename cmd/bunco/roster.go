package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"bunco/internal/event/guests"
	"bunco/internal/format/roster"
)

type rosterCmd struct {
	outputFlags
	File string `arg:"" help:"The list as text, CSV, TSV, vCards or xlsx, or - for standard input."`
}

func (c rosterCmd) Run() error {
	file, err := open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, roster.MaxFile+1))
	if err != nil {
		return err
	}
	list, err := roster.Read(content)
	if err != nil {
		return err
	}
	if c.JSON {
		// The JSON is the people alone, but a skipped row must still be told.
		for _, note := range list.Notes {
			fmt.Fprintln(os.Stderr, note)
		}
	}
	rows := make([]rosterRow, len(list.People))
	for i, p := range list.People {
		rows[i] = rosterRow{p.Name, p.Email, p.Dish, p.Reply, p.Doubt}
	}
	return show(c.outputFlags, rows, func() string { return rosterText(list) })
}

// A rosterRow is a person as --json promises one.
type rosterRow struct {
	Name  string      `json:"name"`
	Email string      `json:"email"`
	Dish  string      `json:"dish"`
	Reply guests.Said `json:"reply"`
	Doubt string      `json:"doubt"`
}

// rosterText shows the doubts, then the people, then the notes.
func rosterText(list roster.List) string {
	var text strings.Builder
	for _, p := range list.People {
		if p.Doubt != "" {
			fmt.Fprintf(&text, "Check row %d (“%s”): %s\n", p.Line, p.Text, p.Doubt)
		}
	}
	if text.Len() > 0 {
		text.WriteString("\n")
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tName\tE-mail\tDish\tReply")
	for i, p := range list.People {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\n", i+1, p.Name, p.Email, p.Dish, p.Reply)
	}
	_ = table.Flush() // a Builder takes every write
	for _, note := range list.Notes {
		text.WriteString(note + "\n")
	}
	return text.String()
}
