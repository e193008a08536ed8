package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"bunco/internal/format/roster"
)

type rosterCmd struct {
	outputFlags
	File string `arg:"" help:"The list as text, CSV, TSV or xlsx, or - for standard input."`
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
	return show(c.outputFlags, list.People, func() string { return rosterText(list) })
}

func rosterText(list roster.List) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "#\tName\tE-mail\tDish")
	for i, p := range list.People {
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", i+1, p.Name, p.Email, p.Dish)
	}
	_ = table.Flush() // a Builder takes every write
	return text.String() + "\n" + strings.Join(list.Notes, "\n") + "\n"
}
