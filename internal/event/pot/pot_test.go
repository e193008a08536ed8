package pot_test

import (
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/event/pot"
)

func TestAmountsAndSharesAsTyped(t *testing.T) {
	r, five := rules.Hall(), pot.Worth{Amount: 5 * rules.One}
	for typed, want := range map[string]pot.Worth{
		"$5": five, "5,00": five, " 5$ ": five, "": {}, "1500": {Amount: 1500 * rules.One}, "12.5 %": {Percent: 25 * rules.One / 2},
	} {
		got, err := pot.ReadWorth(&r, typed)
		if again, _ := pot.ReadWorth(&r, got.Typed(&r)); err != nil || got != want || again != want {
			t.Errorf("%q reads as %+v (%v), and then as %+v", typed, got, err, again)
		}
	}
	for _, typed := range []string{"101%", "-5", "lots", "0.0001", "100000001", "%"} {
		if got, err := pot.ReadWorth(&r, typed); err == nil {
			t.Errorf("%q reads as %+v", typed, got)
		}
	}
}

func TestWhatIsShownWithNoDecimalsReadsBack(t *testing.T) {
	r, want := rules.Forum(), pot.Worth{Amount: 1500 * rules.One}
	if got, err := pot.ReadWorth(&r, want.Typed(&r)); got != want {
		t.Errorf("%q reads as %+v, %v", want.Typed(&r), got, err)
	}
}

func TestSharesThatCannotBePaidAreRefused(t *testing.T) {
	share := []pot.Worth{{Percent: 60 * rules.One}}
	for why, plan := range map[string]pot.Plan{
		"over the whole": {BuyIn: rules.One, Prizes: []pot.Prize{{For: rules.MostWins, Places: share}}, Door: pot.Door{Worth: share[0]}},
		"for everyone":   {BuyIn: rules.One, Prizes: []pot.Prize{{For: rules.Everyone, Places: share}}},
		"of no pot":      {Prizes: []pot.Prize{{For: rules.MostWins, Places: share}}},
	} {
		if plan.Check() == nil {
			t.Errorf("a share %s was taken", why)
		}
	}
}

func TestPrizesComeToAtMostFiveTrillion(t *testing.T) {
	r := rules.Hall()
	r.Prizes = rules.Prizes{{For: rules.Everyone, Amounts: []rules.Amount{5e8 * rules.One}}}
	if err := pot.CheckPrizes(r.Prizes, 10_000); err != nil || pot.Offered(&r, 10_000) != 5e12*rules.One {
		t.Errorf("at the limit: %v, and %v offered", err, pot.Offered(&r, 10_000))
	}
	if pot.CheckPrizes(append(r.Prizes, rules.Prize{For: rules.MostWins, Amounts: []rules.Amount{1}}), 10_000) == nil {
		t.Error("a little more was taken")
	}
}
