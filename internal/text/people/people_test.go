package people_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/text/people"
)

func TestWhichNamesMayBeOnePerson(t *testing.T) {
	for want, pairs := range map[people.Likeness]string{
		people.Same: "Renée Plum=RENEE  plum|Mary-Ann Quill=Maryann Quill|Mary Ann=mary–ann|O’Hara=OHara|李 娜=李娜|Pat Jr.=Pat Jr",
		people.Similar: "Tom=Tom Ray|Thomas Ray=Tom Ray|Thomas=Tom Ray|Tom R.=Tom Ray|Peggy Moss=Margaret Moss|Nora Quil=Nora Quill|" +
			"Nroa Quill=Nora Quill|Mary Quill=Mary Ann Quill|Zeb Ray=Zebulon Ray|Pat Lee=Patrick Lee",
		people.Different: "Tom Ray=Tom Lee|Tom Ray=Sue Ray|Dan Lee=Don Lee|Kerry Moss=Terry Moss|Mary Ann Quill=Mary Beth Quill|Mo=Jo|" +
			"Patricia Lee=Patrick Lee|Guest 1=Guest 10|Guest 1001=Guest 1002|Player A=Player B|Ray=Tom Ray|-=Tom",
	} {
		for pair := range strings.SplitSeq(pairs, "|") {
			a, b, _ := strings.Cut(pair, "=")
			for _, order := range [][2]string{{a, b}, {b, a}} {
				var index people.Index[int]
				index.Put(1, order[0])
				same, similar := index.Find(order[1])
				found := people.Likeness(2*len(same) + len(similar))
				if got := people.Compare(people.Parse(order[0]), people.Parse(order[1])); got != want || found != want {
					t.Errorf("%q: compared as %d and found as %d, want %d", order, got, found, want)
				}
			}
		}
	}
}

func TestOneLetterOff(t *testing.T) {
	for other, want := range map[string]bool{"Jan Lee": true, "Da Lee": true, "Dann Lee": true, "Dna Lee": true, "Dan Lee": false, "Jon Lee": false, "Dan": false} {
		if got := people.OneLetterOff(people.Parse("Dan Lee"), people.Parse(other)); got != want {
			t.Errorf("%s: got %t", other, got)
		}
	}
}

func TestAnIndexFollowsRenamesAndRemovals(t *testing.T) {
	var index people.Index[string]
	index.Put("a", "Tom Ray")
	index.Put("b", "Tom Lee")
	index.Put("c", "Tom Moss")
	index.Put("a", "Sue Ray")
	index.Remove("c")
	if _, similar := index.Find("Thomas"); !slices.Equal(similar, []string{"b"}) {
		t.Errorf("found %v", similar)
	}
}

func TestASearchFindsPartsOfNamesAndNicknames(t *testing.T) {
	for typed, want := range map[string]bool{"marg": true, "moss m": true, "Peggy": true, "Margret Moss": true, "Peggy Ray": false} {
		if got := people.Search(typed)("Margaret Moss"); got != want {
			t.Errorf("%s: got %t", typed, got)
		}
	}
}
