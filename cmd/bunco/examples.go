package main

import (
	"fmt"

	"github.com/alecthomas/kong"
)

type example struct{ does, line string }

// examples go in the help of the command that they are listed under.
var examples = map[string][]example{
	"bunco": {
		{"Run the site, and open it in the browser", "bunco"},
		{"See a command's flags and examples", "bunco serve --help"},
	},
	"serve": {
		{"On a port and in a folder of your choice", "bunco serve --addr :8080 --data club"},
		{"On the internet, with HTTPS", "bunco serve --domain bunco.example.org"},
		{"Behind a proxy", "bunco serve --addr 127.0.0.1:2121 --public-url https://bunco.example.org --trusted-proxies 127.0.0.1"},
		{"With a backup each day, and old events deleted", "bunco serve --backup-dir backups --delete-after-days 365"},
		{"With PostgreSQL", "bunco serve --db postgres://bunco@localhost/bunco"},
	},
	"replay": {
		{"Print the results", "bunco replay game.jsonl"},
		{"The same, for another program", "bunco replay --json game.jsonl"},
	},
	"simulate": {
		{"Play a night in a hall", "bunco simulate --rules hall --players 24"},
		{"Play the same game each time, and keep its record", "bunco simulate --rules forum --players 14 --seed 7 --record game.jsonl"},
	},
	"verify": {{"Check a downloaded record's dice", "bunco verify game.jsonl"}},
	"host-link": {
		{"List the events", "bunco host-link"},
		{"Make a link, by the event's join code", "bunco host-link BCDFGHJK"},
		{"The same, for a site on the internet", "bunco host-link --public-url https://bunco.example.org BCDFGHJK"},
	},
	"events": {
		{"See what is stored", "bunco events"},
		{"List the clubs, for another program", "bunco events --clubs --json"},
	},
	"delete": {{"Delete two events", "bunco delete k3v7q2m4xwda b6zr5t2hnapc"}},
	"backup": {{"Copy every event", "bunco backup friday.db"}},
	"restore": {
		{"Go back to that copy", "bunco restore friday.db"},
		{"Put back one damaged event", "bunco restore --only k7mqx2rw4tza friday.db"},
	},
	"rules": {
		{"Read a preset in plain words", "bunco rules hall"},
		{"Check your own rules, and print every setting", "bunco rules --json club.toml"},
	},
	"odds":   {{"See how long a night in a hall takes", "bunco odds hall"}},
	"roster": {{"Check a spreadsheet before you upload it", "bunco roster guests.xlsx"}},
}

func addExamples(k *kong.Kong) error {
	for _, command := range append([]*kong.Node{k.Model.Node}, k.Model.Children...) {
		command.Detail = "Examples:\n"
		for _, e := range examples[command.Name] {
			// Indented, it is not wrapped.
			command.Detail += fmt.Sprintf("\n  # %s\n  %s\n", e.does, e.line)
		}
	}
	return nil
}
