package record_test

import (
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"bunco/internal/bunco/record"
	"bunco/internal/refusal"
)

func read(r io.Reader) (entries []record.Entry, err error) {
	err = record.Read(r, func(e record.Entry) error {
		entries = append(entries, e)
		return nil
	})
	return entries, err
}

// The names here are a promise to other programs.
const everyType = `{"type":"event","format":1,"title":"Night","dice":"typed","rules":{"games":1,"rounds":6,"target":"in-order","target_order":[1],"goal":21,"bunco_points":21,"triple_points":5,"triple_keeps_turn":true,"wipeout":false,"round_ends":"head-table","cap_at_goal":false,"after_bell":"stop","tie":"lap","seating":"random","movement":"ladder","partners":"assigned","ghost_credit":"partner","bear":"off","currency":"$","decimals":2,"one_prize_each":false,"must_be_present":false,"prizes":[],"pair_points":5,"low_triple_points":0,"everyone_rolls":true,"bunco_rings_bell":true,"head_keeps_partners":true,"group_tables":3,"called":"Bunco","house_notes":"Bring a dish.","round_time":"1h30m","turn_time":"24h","missed_turns":0,"roll_gap":"0s"}}
{"type":"player","id":"a","name":"Zoë","ghost":true,"computer_player":true}
{"type":"round","round":1,"target":4,"tables":[["a","b","c","d"]],"reseated":true,"die_offs":[[[6,6,1,2],[5,3,0,0]]]}
{"type":"roll","table":1,"player":"a","dice":[1,2,3],"by":"house","at":"2026-03-06T19:00:00.25Z"}
{"type":"tiebreak","table":1,"dice":[6,1]}
{"type":"bell","at":"2026-03-06T19:00:01Z"}
{"type":"undo","table":1}
{"type":"sheet","round":1,"table":1,"points":[7,7],"buncos":["a"],"triples":["b"],"wipeouts":["c"],"final":true,"winner":0}
{"type":"swap","round":1,"players":["a","b"]}
{"type":"card","player":"a","game":1,"points":1,"wins":2,"losses":3,"buncos":4,"triples":5,"wipeouts":6}
{"type":"prizes","prizes":[{"for":"wins","amounts":[12.5,100,0],"name":"Cup"}]}
{"type":"replace","player":"a","with":"e"}
{"type":"bear","player":"a"}
{"type":"award","name":"Best hat","players":["b","a"]}
{"type":"award","name":"Best hat","players":[]}
{"type":"end"}
{"type":"rolloff","for":"wins","order":["b","a"]}
{"type":"picking","round":1,"target":2,"tables":[["a","b","c","d"]]}
{"type":"pick","player":"a","partner":"b"}
{"type":"late","table":1,"player":"a","excused":true}
{"type":"away","player":"a","until":"2026-03-07T00:00:00Z"}
{"type":"back","player":"a"}
{"type":"pause"}
{"type":"resume"}
{"type":"credit","round":1,"table":1,"seat":2,"player":"a"}
{"type":"retract","round":2}
{"type":"repick","player":"a","partner":"c"}
{"type":"clear-card","player":"a","game":1}
{"type":"night-card","player":"a","points":200,"wins":13,"losses":11,"buncos":2,"triples":0,"wipeouts":0}
{"type":"clear-night-card","player":"a"}
{"type":"confirm-seats","round":1,"table":1}
{"type":"stay","player":"a","on":true}
{"type":"order","table":1,"seats":["b","a","d","c"]}
{"type":"order","table":1}
{"type":"first-roll","on":true}
{"type":"hold"}
{"type":"release"}
{"type":"reveal","seed":"0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
`

func TestEveryTypeOfEntryIsWrittenAsItWasRead(t *testing.T) {
	entries, err := read(strings.NewReader(everyType))
	if err != nil {
		t.Fatal(err)
	}
	var written strings.Builder
	if err := record.Write(&written, entries...); err != nil || written.String() != everyType {
		t.Errorf("got %v\n%s", err, &written)
	}
	for _, f := range record.Facts() {
		if !strings.Contains(everyType, `{"type":"`+string(f.Type())+`"`) {
			t.Errorf("%s is not tried", f.Type())
		}
	}
}

func TestUnknownFieldsAreIgnoredAndTimesMayHaveAZone(t *testing.T) {
	entries, err := read(strings.NewReader(`{"at":"2026-03-06T20:00:00+01:00","type":"undo","table":2,"why":["oops"]}`))
	if err != nil || entries[0].Fact != (record.Undo{Table: 2}) || !entries[0].At.Equal(time.Date(2026, 3, 6, 19, 0, 0, 0, time.UTC)) {
		t.Errorf("got %+v, %v", entries, err)
	}
}

func TestLinesAreCountedAlikeHoweverTheFileIsSavedOrArrives(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := strings.Join([]string{`{"type":"bell"}`, "", `{"type":"end"}`, `{"type":"dance"}`}, end)
		wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, saved := range []string{text, text + end, "\ufeff" + text, wide} {
			for _, r := range []io.Reader{strings.NewReader(saved), iotest.OneByteReader(strings.NewReader(saved))} {
				entries, err := read(r)
				at, ok := errors.AsType[*record.LineError](err)
				if !ok || at.Line != 4 || !reflect.DeepEqual(entries, []record.Entry{{Fact: record.Bell{}}, {Fact: record.End{}}}) {
					t.Errorf("%q: got %v, %v", saved, entries, err)
				}
			}
		}
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	_, err := read(strings.NewReader("\n" + strings.Repeat("x", 5<<20)))
	if !refusal.TooLarge.Is(err) || !strings.HasPrefix(err.Error(), "line 2: ") {
		t.Errorf("got %v", err)
	}
}

func TestAFailedReadIsNotAShortRecord(t *testing.T) {
	broken := errors.New("disk unplugged")
	if _, err := read(io.MultiReader(strings.NewReader("{\"type\":\"bell\"}\n"), iotest.ErrReader(broken))); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}
