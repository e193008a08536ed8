package main

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func help(t *testing.T, command *kong.Node) string {
	t.Helper()
	return bunco(t, true, append(strings.Fields(command.Path()), "--help")...)
}

func TestEveryCommandsHelpHasExamplesThatParse(t *testing.T) {
	program := newParser(&commands{}).Model.Node
	for _, command := range append(program.Children, program) {
		lines := regexp.MustCompile(`(?m)^\s+# .*\n\s+bunco(.*)$`).FindAllStringSubmatch(help(t, command), -1)
		if len(lines) == 0 || len(lines) != len(examples[command.Name]) {
			t.Errorf("the help of %s shows %d of its %d examples", command.Name, len(lines), len(examples[command.Name]))
		}
		for _, line := range lines {
			// Asking for help would end the test's own process.
			parsed, err := newParser(&commands{}).Parse(strings.Fields(strings.TrimSuffix(line[1], "--help")))
			if err != nil {
				t.Errorf("bunco%s: %v", line[1], err)
			} else if command != program && parsed.Selected().Name != command.Name {
				t.Errorf("bunco%s is no example of %s", line[1], command.Name)
			}
		}
	}
}

func TestEveryFlagsHelpNamesItsVariable(t *testing.T) {
	for _, command := range newParser(&commands{}).Model.Children {
		said := help(t, command)
		for _, flag := range command.Flags {
			mustSay(t, said, "($BUNCO_"+strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))+")")
		}
	}
}

func TestVariablesSetFlagsAndFlagsOverrideThem(t *testing.T) {
	unused, dir := t.TempDir(), t.TempDir()
	cmd := serve(t, "--data", dir)
	// A container's surroundings may well set the last two, and mean something else.
	cmd.Env = append(cmd.Env, "BUNCO_ADDR=127.0.0.1:0", "BUNCO_DATA="+unused, "BUNCO_VERSION=1.2", "BUNCO_PORT=tcp://bunco:80")
	url, said := start(t, cmd)
	defer running{Cmd: cmd}.kill()
	mustSay(t, said, "Events are kept in "+dir)
	fetch(t, http.MethodGet, url+"/healthz", "")
	wantFiles(t, unused)

	t.Setenv("BUNCO_RULES", "classic")
	t.Setenv("BUNCO_PLAYERS", "12")
	t.Setenv("BUNCO_JSON", "true")
	mustSay(t, bunco(t, true, "simulate"), `"finished": true`)
	t.Setenv("BUNCO_PLAYERS", "many")
	mustSay(t, bunco(t, false, "simulate"), "BUNCO_PLAYERS", "many")
}
