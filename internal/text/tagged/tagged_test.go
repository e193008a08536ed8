package tagged_test

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bunco/internal/refusal"
	"bunco/internal/text/tagged"
)

type move interface{ Type() string }

type throw struct {
	Table int       `json:"table"`
	Dice  [2]int    `json:"dice"`
	By    string    `json:"by,omitzero"`
	Loud  bool      `json:"loud" required:"false"`
	Until time.Time `json:"until,omitzero"`
}

type rest struct{}

func (throw) Type() string { return "throw" }
func (rest) Type() string  { return "rest" }

var moves = tagged.NewUnion[string]("move", []move{throw{}, rest{}})

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, want := range []move{rest{}, throw{Table: 2, Dice: [2]int{3, 4}, By: `"Zoë"`}} {
		text, err := tagged.Append(nil, want)
		if err != nil || !strings.HasPrefix(string(text), `{"type":"`+want.Type()+`"`) {
			t.Fatalf("wrote %s, %v", text, err)
		}
		if got, err := moves.Decode(text, nil); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestOrderSpacingNullsAndUnknownFieldsDoNotMatter(t *testing.T) {
	text := ` { "dice" : [ 3, 4 ], "by": null, "mood": {"type": "rest"}, "t\u0061ble": 2, "type": "throw" } `
	if got, err := moves.Decode([]byte(text), nil); err != nil || got != (throw{Table: 2, Dice: [2]int{3, 4}}) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestAStrictUnionNamesAFieldThatTheEnvelopeDoesNotTake(t *testing.T) {
	strict := tagged.NewUnion[string]("move", []move{rest{}}, json.RejectUnknownMembers(true))
	takeAt := func(name string, _ jsontext.Value) (bool, error) { return name == "at", nil }
	if _, err := strict.Decode([]byte(`{"type":"rest","at":1}`), takeAt); err != nil {
		t.Error(err)
	}
	if _, err := strict.Decode([]byte(`{"type":"rest","mood":1}`), takeAt); !refusal.Malformed.Is(err) || !strings.Contains(err.Error(), `"mood"`) {
		t.Errorf("got %v", err)
	}
}

func TestARefusalNamesTheFieldAndWhatItShouldHold(t *testing.T) {
	const good = `{"type":"throw","table":1,"dice":[1,2],`
	for text, want := range map[string]string{
		`{}`:                            "no type",
		`{"type":5}`:                    `"type" must be text`,
		`{"type":"jump"}`:               `"jump"`,
		`{"type":"throw","dice":[1,2]}`: `no "table"`,
		good + `"loud":1}`:              `"loud" must be true or false`,
		good + `"until":"soon"}`:        `"until" must be a time`,

		`{"type":"throw","table":null,"dice":[1,2]}`: `no "table"`,
		`{"type":"throw","table":1.5,"dice":[1,2]}`:  `"table" must be a whole number`,
		`{"type":"throw","table":1,"dice":[1]}`:      `"dice" must be a list of exactly 2`,
		`{"type":"throw","table":1,"dice":[1,2,3]}`:  `"dice" must be a list of exactly 2`,
		`{"type":"throw","table":1,"dice":[null,2]}`: `item of "dice" must be a whole number`,
	} {
		if _, err := moves.Decode([]byte(text), nil); !refusal.Malformed.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAnythingButOneJSONObjectIsUnreadable(t *testing.T) {
	for _, text := range []string{
		``, `[]`, `null`, `{`, `{"type":"rest"`, `{"type":"rest",}`, `{"type":"rest"} {}`,
		`{"type":"rest","type":"rest"}`, "{\"type\":\"rest\",\"by\":\"\xff\"}",
	} {
		if _, err := moves.Decode([]byte(text), nil); !refusal.Unreadable.Is(err) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
