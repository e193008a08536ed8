package roster_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/rogpeppe/go-internal/txtar"

	"bunco/internal/event/guests"
	"bunco/internal/format/roster"
)

const lists = "../../../testdata/lists/"

// brief writes each person as name|email|dish|reply, without the empty parts at the end. One in doubt is ?name.
func brief(people []roster.Person) []string {
	var all []string
	for _, p := range people {
		if p.Doubt != "" {
			all = append(all, "?"+p.Name)
		} else {
			all = append(all, strings.TrimRight(strings.Join([]string{p.Name, p.Email, p.Dish, string(p.Reply)}, "|"), "|"))
		}
	}
	return all
}

func sameInAnyOrder(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

// wantSameAgain checks that a table reads the same when the host leaves its columns as they were guessed.
func wantSameAgain(t *testing.T, list roster.List) {
	t.Helper()
	if list.Columns == nil {
		return
	}
	var roles []roster.Role
	for _, c := range list.Columns {
		roles = append(roles, c.Role)
	}
	if again, err := roster.ReadColumns(list.Table, roles); err != nil || !slices.EqualFunc(again.People, list.People, roster.Person.Equal) {
		t.Errorf("read again as %+v, %v; want %+v", again.People, err, list.People)
	}
}

func TestListsAsPeopleHaveThem(t *testing.T) {
	var expected map[string][][2]string
	must(t, json.Unmarshal(load(t, lists+"expected.json"), &expected))
	expected["excel-resaved-mojibake.csv"][0] = [2]string{"?RenÃ©e Plum"}
	for name, people := range expected {
		t.Run(name, func(t *testing.T) {
			list, err := roster.Read(load(t, lists+name))
			must(t, err)
			wantSameAgain(t, list)
			var got []roster.Person
			for _, p := range list.People {
				if p.Reply != guests.SaidNo || p.Doubt != "" {
					p.Dish, p.Reply = "", ""
					got = append(got, p)
				}
			}
			var want []string
			for _, p := range people {
				want = append(want, strings.TrimSuffix(p[0]+"|"+p[1], "|"))
			}
			if !sameInAnyOrder(brief(got), want) {
				t.Errorf("got %+v; want %q", got, want)
			}
		})
	}
}

func TestMoreLists(t *testing.T) {
	for _, file := range txtar.Parse(load(t, lists+"more.txtar")).Files {
		t.Run(file.Name, func(t *testing.T) {
			text, want, _ := strings.Cut(strings.TrimSuffix(string(file.Data), "\n"), "\n=> ")
			list, err := roster.Read([]byte(text))
			if got := brief(list.People); !sameInAnyOrder(got, strings.Split(want, " / ")) {
				t.Fatalf("%v\n got %s\nwant %s", err, strings.Join(got, " / "), want)
			}
			wantSameAgain(t, list)
		})
	}
}
