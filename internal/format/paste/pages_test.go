package paste_test

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// pages returns copied pages. Each one's name ends with what it should save.
func pages(t testing.TB) []txtar.File {
	t.Helper()
	var files []txtar.File
	for _, name := range []string{"pages", "posts"} {
		archive, err := txtar.ParseFile("testdata/" + name + ".txtar")
		must(t, err)
		files = append(files, archive.Files...)
	}
	return files
}

func TestPagesAsForumsAndChatsWriteThem(t *testing.T) {
	for _, page := range pages(t) {
		name, want, _ := strings.Cut(page.Name, " => ")
		g := twoTables(t, plain)
		if got := send(t, g, string(page.Data)); !agrees(got, want) {
			t.Errorf("%s gave %q, want %q", name, got, want)
		} else if again := send(t, g, string(page.Data)); want[0] != '?' && again != "" {
			t.Errorf("%s, pasted again, gave %q", name, again)
		}
	}
}
