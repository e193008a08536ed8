package typedin

import (
	"testing"

	"bunco/internal/bunco/rules"
)

var amountsInCents = map[rules.Amount][]string{
	0:          {"0", "$0.00"},
	5:          {"5¢", "0,05"},
	50:         {".50", "$.5", "0,5", "0.500", "50¢", "50 cents", "50 pence"},
	250:        {"£2.50", "2,5", "2,50\u00a0€", "250 cents"},
	500:        {"$5", "5", "5.00", "5,00", "5 €", "5€", " $ 5 ", "5.", "5,-", "Fr. 5.–", "US$5", "EUR 5", "5usd", "$5 USD", "5 dollars", "5 beans", "5 🍪", "5 kr.", "＄５", "\u200e5"},
	1500_00:    {"1,500", "1 500", "1\u202f500", "1’500", "1,500 B", "1500B", "1.500,00"},
	1500_50:    {"1.500,50", "1,500.50", "1 500,5"},
	150000_00:  {"₹1,50,000"},
	1500000_00: {"1.500.000", "1,500,000"},
	1e14:       {"1,000,000,000,000"},
}

func TestAmount(t *testing.T) {
	for cents, texts := range amountsInCents {
		for _, text := range texts {
			if got, err := Amount(text); err != nil || got != cents*(rules.One/100) {
				t.Errorf("%q: got %d, %v; want %d cents", text, got, err, cents)
			}
		}
	}
	wantRefusals(t, map[string][]string{
		"missing": {""},
		"Write 1500, or use two decimal places, like 1.50.": {"1.500", "€1.500"},
		"small change":     {"50c", "50p", "50 P"},
		"0 or more":        {"-5", "$-5", "−$5", "(5.00)"},
		"more than two":    {"0.125", "1,500.505"},
		"up to a trillion": {"1000000000000.01", "99999999999999999999999"},
		"is not an amount": {"five", "$", "5k", "5k€", "5 million", "2 quarters", "50%", "5O", "l5", "1e3", "5-10", "5-", "5 10", "1,50,0", "1.2.3", "1,500,50", "1234,500", "5½", "$50¢", "0.5¢", "minus 5", "5 or so"},
	}, func(text string) error { _, err := Amount(text); return err })
}

func FuzzAmount(f *testing.F) {
	for _, texts := range amountsInCents {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		amount, err := Amount(text)
		if err != nil {
			wantShortSentence(t, err)
			return
		}
		r := rules.Classic()
		for _, r.Currency = range []string{"$", "B", ""} {
			if again, err := Amount(r.Money(amount)); amount < 0 || err != nil || again != amount {
				t.Fatalf("%q is %s, which reads back as %d, %v", text, r.Money(amount), again, err)
			}
		}
	})
}
