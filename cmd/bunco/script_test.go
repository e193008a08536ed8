package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(withoutSettings{m}, map[string]func(){"bunco": main})
}

// withoutSettings keeps the tests away from the database and mail server of whoever runs them.
type withoutSettings struct{ *testing.M }

func (m withoutSettings) Run() int {
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "BUNCO_") {
			_ = os.Unsetenv(name) // the name came from the system
		}
	}
	return m.M.Run()
}

func TestCommands(t *testing.T) {
	cases, err := filepath.Abs(filepath.Join("..", "..", "testdata", "cases"))
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CASES", cases)
			// The race detector otherwise sleeps for a second as each command exits.
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
	})
}
