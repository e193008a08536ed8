package eventfile_test

import (
	"bytes"
	"compress/gzip"
	"context"
	_ "embed"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/event"
	"bunco/internal/event/guests"
	"bunco/internal/format/eventfile"
	"bunco/internal/refusal"
)

// supper is an event's file, unpacked. It stands for the format: do not edit it to suit the code.
//
//go:embed testdata/supper.jsonl
var supper string

const maxEntries = 1000

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, content string) (*eventfile.File, error) {
	return eventfile.Read(t.Context(), []byte(content), maxEntries)
}

func written(t testing.TB, f *eventfile.File) string {
	t.Helper()
	var file strings.Builder
	must(t, eventfile.Write(&file, f.Event, f.Record.Entries(), func(w io.Writer) error {
		_, err := io.WriteString(w, f.Record.String())
		return err
	}))
	return file.String()
}

func packed(t testing.TB, text string) string {
	t.Helper()
	var file strings.Builder
	w := gzip.NewWriter(&file)
	_, err := io.WriteString(w, text)
	must(t, err)
	must(t, w.Close())
	return file.String()
}

func unpacked(t *testing.T, file string) string {
	t.Helper()
	r, err := gzip.NewReader(strings.NewReader(file))
	must(t, err)
	text, err := io.ReadAll(r)
	must(t, err)
	return string(text)
}

// edited is supper with each of some texts replaced, everywhere, by the one after it.
func edited(t *testing.T, pairs ...string) string {
	t.Helper()
	text := supper
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("there is no %s to replace", pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

func wantRefused(t *testing.T, content, why string) {
	t.Helper()
	if _, err := read(t, content); err == nil || refusal.From(err).Reason == refusal.Internal || !strings.Contains(err.Error(), why) {
		t.Errorf("got %v, want a refusal that says %q", err, why)
	}
}

// withEverySetting adds the rules that a file may leave out, and that are always written.
func withEverySetting(file string) string {
	return strings.ReplaceAll(file, `"called":"Bunko",`, `"pair_points":2,"low_triple_points":null,"everyone_rolls":false,`+
		`"bunco_rings_bell":false,"head_keeps_partners":false,"group_tables":0,"called":"Bunko","house_notes":"",`)
}

func TestAFileIsWrittenAgainByteForByte(t *testing.T) {
	want := withEverySetting(supper)
	for _, content := range []string{packed(t, supper), supper, want, "\ufeff" + strings.ReplaceAll(supper, "\n", "\r\n\r\n")} {
		f, err := read(t, content)
		must(t, err)
		if got := unpacked(t, written(t, f)); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

const (
	aCard     = `{"player":"p1","game":1,"points":60,"wins":0,"losses":0,"buncos":0,"triples":0,"wipeouts":0}`
	aTicket   = `{"id":1,"payment":1,"at":"2026-03-01T10:00:00Z","kind":"ticket","amount":22.5,"method":"online","who":"Nora","ticket":"Table","order":"or_1","source":"x"}`
	itsRefund = `{"id":2,"payment":2,"at":"2026-03-02T10:00:00Z","kind":"refund","amount":2.5,"method":"cash","refunds":1}`
	someBooks = `{"prices":[{"name":"Table","amount":90,"places":4}],` +
		`"lines":[{"id":3,"payment":3,"at":"2026-03-03T10:00:00Z","kind":"gift","amount":50,"method":"cheque","who":"Acme","note":"Thanks","void":true}],"last":3,` +
		`"show_raised":true,"show_sponsors":true,"raffle_sold":[{"first":"007","last":"050"}],"raffle_draws":[{"ticket":"009","prize":"Ham","unclaimed":true}],"show_raffle":true}`
)

func TestAFilesLedgerMustAddUp(t *testing.T) {
	for why, change := range map[string][2]string{
		"refunded than was paid": {`"amount":2.5`, `"amount":23`},
		"is there twice":         {`"id":3,"payment":3`, `"id":2,"payment":2`},
		"among the ledger’s 2":   {`"last":3`, `"last":2`},
		"how it was paid":        {`"cheque"`, `"beans"`},
		"was not sold":           {`"009"`, `"051"`},
		"1 to 12 people":         {`"places":4`, `"places":13`},
	} {
		wantRefused(t, strings.Replace(withOptionalFields(t), change[0], change[1], 1), why)
	}
}

// withOptionalFields is supper with the fields that the sample lacks.
func withOptionalFields(t *testing.T) string {
	return edited(t, `"check_in":true`, `"check_in":true,"first_roll":true,"signups_closed":true`,
		`"paid":true`, `"paid":true,"paid_again":1,"phone":"555 0101","note":"Owes for May","also":"Nancy"`,
		`"Needs the oven"}]`, `"Needs the oven"}],"placeholder":true,"listed_guests":1,"payments":[`+aTicket+`,`+itsRefund+`]`,
		`}}}`+"\n"+`{"id":"p1"`, `}},"books":`+someBooks+`,"seats":{"stay":["p2"]},"look":{"theme":"winter"},"post_style":{"markup":"plain","zone":"Europe/Paris","round":"heat","tables":["","Den"],"currency":"gems"},"pasting":{"handles":[{"handle":"annie","player":"p1"},{"handle":"Nan","player":"p1","nickname":true},{"handle":"Lurker"}],"skipped":["0a1b"]},"stage":"door"}`+"\n"+`{"id":"p1"`,
		`{"amount":2}]`, `{"amount":2}],"then":["wins"]`,
		`And a friend."`, `And a friend.","was":"2026-02-27T19:00:00-05:00","called_off":true`,
		`],"placeholder"`, `],"handed_in":[`+aCard+`],"placeholder"`)
}

func TestWhatOnlyTheHostSeesTravels(t *testing.T) {
	want := withEverySetting(withOptionalFields(t))
	f, err := read(t, want)
	must(t, err)
	if got := unpacked(t, written(t, f)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	wantRefused(t, edited(t, `"paid":true`, `"paid":true,"paid_again":-1`), "paid_again")
}

// A new field would otherwise be left behind, and nobody would know.
func TestEveryStoredFieldTravelsOrIsKnownToStay(t *testing.T) {
	f, err := read(t, withOptionalFields(t))
	must(t, err)
	carried := func(name string, among ...reflect.Value) bool {
		return slices.ContainsFunc(among, func(v reflect.Value) bool { return v.FieldByName(name).IsValid() && !v.FieldByName(name).IsZero() })
	}
	check := func(stored reflect.Type, except string, among ...reflect.Value) {
		for _, field := range reflect.VisibleFields(stored) {
			if field.IsExported() && carried(field.Name, among...) == slices.Contains(strings.Fields(except), field.Name) {
				t.Errorf("%s.%s should be either in the sample file or among the exceptions", stored, field.Name)
			}
		}
	}
	of := reflect.ValueOf
	check(reflect.TypeFor[event.Details](), "Secrets ID JoinCode Created Seed SharedKey MailKey Imports LastImport Dropped CheckInByDoor Club Discord", of(f.Details))
	// Yes is the zero reply, and computer players need the server's dice.
	// Claims go with their links, and nothing can be undone after a move.
	const history = " History Import Merges Claims ClaimsMade Layers Claim Brought DoorName"
	check(reflect.TypeFor[guests.Guest](), "Mail Zone Unsent Asks LinkAsks Changes Reply Computer"+history, of(f.Guests[0]), of(f.Guests[1]), of(f.Guests[3]))
	// An opened file is a new event, and so a new entry in a calendar.
	check(reflect.TypeOf(f.Invitation), "Sequence", of(f.Invitation))
	for _, part := range []any{f.Pot, f.Pot.Door, f.Pot.Prizes[0], f.Guests[0].Dishes[0]} {
		check(reflect.TypeOf(part), "", of(part))
	}
	check(reflect.TypeOf(f.Messages[0]), "", of(f.Messages[0]), of(f.Messages[1]))
}

func TestAFileMustPassWhatTypedInputMust(t *testing.T) {
	long := strings.Repeat("x", 2001)
	for _, c := range [][]string{
		{"newer release of Bunco (format 2", `"bunco_event":1,"saved"`, `"bunco_event":2,"kept"`},
		{`"seed" is not a known field`, `"signups"`, `"seed":"00","signups"`},
		{"time is missing", `"saved":"2026-03-06T19:30:00Z",`, ``},
		{"at most 10000 people", `"guests":4`, `"guests":10001`},
		{"at most 20000 messages", `"messages":2`, `"messages":20001`},
		{"at most 1000 lines", `"entries":7`, `"entries":1001`},
		{"damaged", `"entries":7`, `"entries":-1`},
		{"part of it is missing", `"entries":7`, `"entries":8`},
		{"has only 6 lines", `"entries":7`, `"entries":6`, `"after":7`, `"after":6`},
		{"give a title", `"Supper"`, `" "`},
		{"must be rolled, typed", `"typed"`, `"loaded"`},
		{"The rules: goal", `"goal":21`, `"goal":0`},
		{"The rules: goal", `"goal":21,`, ``},
		{"The rules: turn_time", `"turn_time":"20s"`, `"turn_time":"soon"`},
		{"needs a round_time", `"head-table"`, `"timer"`},
		{"The rules: prizes can come to", `"points","amounts":[0]`, `"everyone","amounts":[1000000000]`},
		{"count of sign-ups", `"signups":7`, `"signups":9000000000`},
		{"The most people", `"capacity":3`, `"capacity":-3`},
		{"prize-giving", `"ceremony":1`, `"ceremony":-1`},
		{"not a time zone", `America/Toronto`, `Mars/Olympus`},
		{"The invitation: That place has 2001", `The hall`, long},
		{"The potluck: Say how many", `"count":2`, `"count":1000`},
		{"in the list twice", `"count":2}`, `"count":2},{"name":"Mains","count":1}`},
		{"which is the most", `5.35`, `999999999`},
		{`"pot" must be`, `5.35`, `-5`},
		{"more than the whole pot", `{"percent":15}`, `{"percent":101}`},
		{"never both", `{"percent":15}`, `{"percent":15,"amount":1}`},
		{"shares add up", `{"amount":2}`, `{"percent":51}`},
		{"No prize can be for", `"for":"points","name"`, `"for":"hats","name"`},
		{"has 2 places", `"for":"points","name"`, `"for":"bear","name"`},
		{"two prizes", `{"amount":2}]}`, `{"amount":2}]},{"for":"points","places":[{}]}`},
		{"The money: That name has", `A candle`, long},
		{"door prize went to", `"winner":"p2"`, `"winner":"p6"`},

		{"Guest 4: Please give a name", `"Di"`, `"\u202e"`},
		{"Guest 4: This line is longer", `"Di"`, `"` + strings.Repeat(long, 200) + `"`},
		{"not a guest’s id", `"p6"`, `"host"`},
		{"not a guest’s id", `"p6"`, `"p06"`},
		{"used twice", `"p6"`, `"p4"`},
		{"among the event’s 7 sign-ups", `"p6"`, `"p8"`},
		{"among the event’s 7 sign-ups", `"turn":5`, `"turn":8`},
		{"no number to tell them apart", `"Di"`, `"ANN"`},
		{"must be the name with a number", `Ann (2)`, `The host`},
		{"must be yes, maybe", `"yes","turn":5`, `"soon","turn":5`},
		{"not a relation", `"member"`, `"cat"`},
		{"not an e-mail address", `ann@example.org`, `ann@example.org\r\nBcc: bea@example.org`},
		{`"mail" is not a known field`, `"relation"`, `"mail":"subscribed","relation"`},
		{"not a dietary note", `"vegan"`, `"shellfish"`},
		{"That dish has", `"Pie"`, `"` + long + `"`},
		{"10 dishes", `"dishes":[`, `"dishes":[` + strings.Repeat(`{"name":"Bun"},`, 10)},
		{"Guest 2 is brought by", `"brought_by":"p1"`, `"brought_by":"p2"`},
		{"Guest 2 is brought by", `"brought_by":"p1"`, `"brought_by":"p3"`},
		{"Computer players", `"name":"Di"`, `"name":"Di","computer_player":true`},

		{"Message 1: That message has", `Good luck!`, long},
		{"Message 2: It is out of order", `"after":7`, `"after":5`},
		{"Message 2: It is out of order", `"after":7`, `"after":8`},
		{"no table 0", `"table":1,"author"`, `"table":0,"author"`},
		{"Message 1 is from", `"author":"p1"`, `"author":"ghost1"`},
		{"Message 1: Its time", `2026-03-06T19:01`, `0001-03-06T19:01`},

		{"not those in the file’s first line", `"format":1,"title":"Supper"`, `"format":1,"title":"Lunch"`},
		{"not those in the file’s first line", `"format":1,`, `"format":1,"seed_hash":"x",`},
		{"Line 7 of the record of play: It’s Ann’s turn", `"player":"p1"`, `"player":"p2"`},
		{"from a newer release", `"type":"roll"`, `"type":"juggle"`},
		{"Line 7 of the record of play: Its time", `2026-03-06T19:02:00Z`, `9999-12-31T23:00:00-10:00`},
		{"record of play: prizes can come to", `"type":"roll"`, `"type":"prizes","prizes":[{"for":"everyone","amounts":[1000000000]}]`},
		{"at most 500 of any mark", `"type":"roll"`, `"type":"sheet","round":1,"points":[0,0],"buncos":["p1"` + strings.Repeat(`,"p1"`, 500) + `]`},
		{"rolled by", `"by":"host"`, `"by":"p6"`},
		{"must show 1 to 6", `[6,1,2,3]`, `[7,1,2,3]`},
		{"hidden characters", `Ghost 1`, `Ghost\u202e 1`},
		{"not a ghost’s id", `ghost1`, `p8`},
		{"not on the guest list as the same person", `"Zoë","reply"`, `"Zed","reply"`},
		{"not on the guest list as the same person", `,"ghost":true`, ``},
		{"cannot move until it has finished", `"typed"`, `"rolled"`},
	} {
		t.Run(c[0], func(t *testing.T) { wantRefused(t, edited(t, c[1:]...), c[0]) })
	}
}

func TestAPartyHasItsLimit(t *testing.T) {
	var more strings.Builder
	for n := 7; n <= 17; n++ {
		fmt.Fprintf(&more, `{"id":"p%d","name":"Cousin %[1]d","reply":"yes","turn":1,"brought_by":"p1"}`+"\n", n)
	}
	wantRefused(t, edited(t, `"guests":4`, `"guests":15`, `"signups":7`, `"signups":17`, `{"after":6`, more.String()+`{"after":6`), "Guest 15 is one too many")
}

func TestAFinishedGameMustRevealItsOwnSeed(t *testing.T) {
	const at = `"at":"2026-03-06T19:09:00Z"}` + "\n"
	seed := dice.SeedFrom(1)
	finished := func(entries string) string {
		return edited(t, `"typed"`, `"rolled"`, `"format":1,`, `"format":1,"seed_hash":"`+seed.Hash()+`",`, `"entries":7`, `"entries":`+entries) + `{"type":"end",` + at
	}
	reveal := func(seed dice.Seed) string { return `{"type":"reveal","seed":"` + seed.String() + `",` + at }
	_, err := read(t, finished("9")+reveal(seed))
	must(t, err)
	wantRefused(t, finished("8"), "revealing the dice")
	wantRefused(t, finished("9")+reveal(dice.SeedFrom(2)), "revealing the dice")
}

func TestTheWrongFileIsNamedForWhatItIs(t *testing.T) {
	wantRefused(t, "", "not an event’s file")
	wantRefused(t, "Name,Email\nAnn,ann@example.org\n", "not an event’s file")
	wantRefused(t, "SQLite format 3\x00\x10\x00", "bunco restore")
	wantRefused(t, `{"type":"event","format":1,"title":"Supper"}`, "only the record of play")
}

func TestNoPartOfAFilePassesForTheWhole(t *testing.T) {
	file := packed(t, supper)
	for n := 2; n < len(file); n++ {
		wantRefused(t, file[:n], "part of it is missing")
	}
	wantRefused(t, file[:len(file)/2]+"x"+file[len(file)/2:], "damaged")
	wantRefused(t, supper[:100], "part of it is missing")
	for n := range len(supper) - 1 {
		wantRefused(t, supper[:n], "")
	}
}

func TestAFileIsBounded(t *testing.T) {
	wantRefused(t, supper+strings.Repeat("\n", eventfile.MaxFile), "at most 16 MB")
	wantRefused(t, packed(t, supper)+strings.Repeat(packed(t, strings.Repeat("\n", 1<<20)), eventfile.MaxUnpacked>>20), "unpacks to more than 128 MB")

	const at = `,"at":"2026-03-06T19:09:00Z"}` + "\n"
	// Each of these Buncos rings the bell and ends the round, and each undo takes that back.
	chatter := strings.Repeat(`{"type":"roll","table":1,"player":"p1","dice":[4,4,4]`+at+`{"type":"undo","table":1`+at, 400)
	wantRefused(t, edited(t, `"entries":7`, `"entries":807`)+chatter, "more than 1000 posts")

	over, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := eventfile.Read(over, []byte(supper), maxEntries); !refusal.TooLarge.Is(err) {
		t.Errorf("with no time left: %v", err)
	}
}

// Whatever is let in must come out again as a file that means the same.
func FuzzRead(f *testing.F) {
	f.Add([]byte(supper))
	f.Add([]byte(packed(f, supper)))
	f.Add(bytes.ReplaceAll([]byte(supper), []byte(`"typed"`), []byte(`"tallied"`)))
	f.Fuzz(func(t *testing.T, content []byte) {
		first, err := eventfile.Read(t.Context(), content, maxEntries)
		if err != nil {
			if refusal.From(err).Reason == refusal.Internal {
				t.Fatalf("no reason is given: %v", err)
			}
			return
		}
		file := written(t, first)
		second, err := read(t, file)
		must(t, err)
		if again := written(t, second); again != file || !reflect.DeepEqual(first.Game.Results(), second.Game.Results()) {
			t.Fatalf("it was:\n%s\nand became:\n%s", unpacked(t, file), unpacked(t, again))
		}
	})
}
