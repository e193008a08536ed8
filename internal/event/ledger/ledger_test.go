package ledger_test

import (
	"encoding/json"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/ledger"
)

const cent = rules.One / 100

func TestABalanceBelowZeroIsAPlainNumber(t *testing.T) {
	for want, b := range map[string]ledger.Balance{"-0.5": -ledger.Balance(50 * cent), "-12.05": -ledger.Balance(1205 * cent), "0": 0, "7": ledger.Balance(rules.One) * 7} {
		var read ledger.Balance
		if text, err := json.Marshal(b); err != nil || string(text) != want || json.Unmarshal(text, &read) != nil || read != b {
			t.Errorf("%s is written %s, and read as %d: %v", want, text, read, err)
		}
	}
}

func TestASplitAddsUpInWholeCoins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, whole := rules.Hall(), cent*rules.Amount(rapid.IntRange(0, 100_000).Draw(t, "cents"))
		var sum rules.Amount
		for _, part := range ledger.Split(&r, whole, rapid.IntRange(1, 50).Draw(t, "places")) {
			if sum += part; part%cent != 0 {
				t.Fatalf("%s cannot be paid", part)
			}
		}
		if sum != whole {
			t.Fatalf("%s was split into %s", whole, sum)
		}
	})
}

func TestEachDonorIsThankedOnce(t *testing.T) {
	got := ledger.Lines{
		{Kind: ledger.Gift, Who: "Zoë Park", Amount: 10}, {Kind: ledger.Sponsor, Who: "zoe park", Amount: 5, Note: "A hamper"}, {Kind: ledger.Gift, Who: "Acme"},
		{Kind: ledger.Gift, Amount: 3}, {Kind: ledger.Gift, Who: "A slip", Amount: 1, Void: true}, {Kind: ledger.Cost, Who: "The hall", Amount: 9},
	}.Donors()
	if want := []ledger.Donor{{Name: "Acme"}, {Name: "Zoë Park", Sponsor: true, Amount: 15, Notes: []string{"A hamper"}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
