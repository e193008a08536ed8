package seatplan_test

import (
	"slices"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/event/seatplan"
	"bunco/internal/refusal"
)

func plan(t *testing.T, text string) seatplan.Plan {
	t.Helper()
	p, err := seatplan.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// wantEdit takes an empty want for a refusal, which must leave the plan as it was.
func wantEdit(t *testing.T, before string, got seatplan.Plan, err error, want string) {
	t.Helper()
	if want == "" && (!refusal.Malformed.Is(err) || got.String() != before) {
		t.Errorf("%s became %s (%v), want a refusal", before, got, err)
	}
	if want != "" && (err != nil || got.String() != want) {
		t.Errorf("%s became %s (%v), want %s", before, got, err, want)
	}
}

func TestAPlanIsReadAsItWasWritten(t *testing.T) {
	want := seatplan.Plan{{"a", "b", "c", "d"}, {"", "e", "", ""}}
	if got := plan(t, want.String()); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for _, text := range []string{"", "a,b,c", "a,b,c,d,e", "a,b,c,d;"} {
		if _, err := seatplan.Parse(text); !refusal.Malformed.Is(err) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestSwap(t *testing.T) {
	const before = "a,b,c,d;e,f,g,"
	at := seatplan.At
	for _, c := range []struct {
		a, b seatplan.Spot
		want string
	}{
		{at(1, 0), at(2, 1), "f,b,c,d;e,a,g,"},
		{at(1, 0), at(2, 3), ",b,c,d;e,f,g,a"},
		{"mo", at(1, 2), "a,b,mo,d;e,f,g,"},
		{at(1, 0), at(1, 0), ""},
		{at(1, 0), "", ""},
		{"mo", "nan", ""},
		{at(1, 0), "e", ""},
		{at(1, 0), "x;y", ""},
		{at(1, 0), at(0, 0), ""},
		{at(1, 0), at(3, 0), ""},
		{at(1, 0), at(1, 4), ""},
		{at(1, 0), at(1, -1), ""},
	} {
		p := plan(t, before)
		wantEdit(t, before, p, p.Swap(c.a, c.b), c.want)
	}
}

func TestANewTableTakesTheFirstFourWithoutASeat(t *testing.T) {
	p, everyone := plan(t, "a,b,c,d"), []record.ID{"e", "a", "f", "g", "h", "i", "j"}
	p = p.AddTable(p.Unseated(everyone))
	p = p.AddTable(p.Unseated(everyone))
	if got, want := p.String(), "a,b,c,d;e,f,g,h;i,j,,"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAFoldedTablesPeopleTakeGhostsSeatsFromTheLastTableUp(t *testing.T) {
	for _, c := range []struct {
		before string
		table  int
		want   string
	}{
		{"a,b,c,ghost;d,ghost,e,;f,g,h,", 2, "a,b,c,e;f,g,h,d"},
		{"a,b,c,d;e,f,g,", 1, "e,f,g,a"},
		{"a,b,c,d", 1, ""},
		{"a,b,c,d;e,f,g,h", 0, ""},
		{"a,b,c,d;e,f,g,h", 3, ""},
	} {
		got, err := plan(t, c.before).Fold(c.table, func(id record.ID) bool { return id == "ghost" })
		wantEdit(t, c.before, got, err, c.want)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"p1,p2,p3,p4", "p1,,,;,,p2,ghost1", "p1,p2;", ",,,,"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if plan, err := seatplan.Parse(text); err == nil && plan.String() != text {
			t.Errorf("it was read as %s", plan)
		}
	})
}
