package typedin

import (
	"fmt"
	"testing"
	"time"
)

// In UTC it is already tomorrow.
var today = time.Date(2026, time.October, 20, 23, 0, 0, 0, time.FixedZone("", -8*60*60))

var dates = map[string][]string{
	"2026-11-14": {
		"2026-11-14", "2026/11/14", "20261114", "14 Nov", "14nov", "Nov. 14", "Saturday, November 14th, 2026", "Sat the 14th of November",
		"14/11/2026", "11/14/26", "14.11.2026", "14.11.", "11/14", "14-Nov-26", "Nov-14-26", "14-11-26", "Nov 14 ’26", "2026 Nov 14", "14\u00a0NOV (Sat)",
	},
	"2026-10-20": {"20 Oct", "today"},
	"2026-10-21": {"Tomorrow", "Weds 21 Oct"},
	"2027-10-19": {"19 Oct"},
	"2027-04-04": {"4/4/2027"},
	"2027-04-03": {"2027-4-3", "Saturday 3/4/2027"},
	"2027-11-26": {"26/11/27"},
	"2028-02-29": {"29 Feb"},
	"2020-09-01": {"1st Sept 2020"},
}

func TestDate(t *testing.T) {
	for want, texts := range dates {
		for _, text := range texts {
			if y, m, d, err := Date(text, today); err != nil || fmt.Sprintf("%d-%02d-%02d", y, m, d) != want {
				t.Errorf("%q: got %d %s %d, %v; want %s", text, d, m, y, err, want)
			}
		}
	}
	wantRefusals(t, map[string][]string{
		"missing":                              {""},
		"3 April 2027 or 4 March 2027":         {"3/4/2027", "03.04.27", "3/4"},
		"26 November 2027 or 27 November 2026": {"26-11-27"},
		"14 November 2026 is a Saturday":       {"Friday 14 Nov", "Sun 2026-11-14"},
		"not on the calendar":                  {"30 February", "29 Feb 2027", "2026-14-11", "13/13/2026", "0 Nov"},
		"no clear year":                        {"14 Nov 19", "14 Nov 7", "14/11/0026", "14 Nov 3026"},
		"not a date":                           {"Saturday", "next Saturday", "Nov 2026", "14", "Nov 26-27", "26-27 Nov", "14 Nov 7pm", "14 Ju", "Fri Sat 14 Nov", "14/11/202"},
	}, func(text string) error { _, _, _, err := Date(text, today); return err })
}

func FuzzDate(f *testing.F) {
	for _, texts := range dates {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		year, month, day, err := Date(text, today)
		if err != nil {
			wantShortSentence(t, err)
			return
		}
		for _, layout := range []string{time.DateOnly, "Monday, January 2, 2006"} {
			written := time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Format(layout)
			if y, m, d, err := Date(written, today); err != nil || y != year || m != month || d != day {
				t.Fatalf("%q is %d %s %d, but %q is %d %s %d, %v", text, day, month, year, written, d, m, y, err)
			}
		}
	})
}
