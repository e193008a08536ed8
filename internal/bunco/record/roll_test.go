package record

import (
	"testing"

	"bunco/internal/text/tagged"
)

func FuzzPlainRollsAgreeWithTheGeneralCode(f *testing.F) {
	for _, plain := range []string{
		`{"type":"roll","table":500,"player":"p12","dice":[1,6,3],"at":"2026-11-06T19:00:00.125Z"}`,
		`{"type":"roll","table":1,"player":"p1","dice":[4,4,4],"by":"house","at":"2026-11-06T19:00:00Z"}` + "\n",
	} {
		if !new(Entry).readPlainRoll([]byte(plain)) {
			f.Errorf("not read the quick way: %s", plain)
		}
		f.Add([]byte(plain))
	}
	f.Add([]byte(`{"type":"roll","table":01,"player":"p1","dice":[1,2,3],"at":"2026-11-06T19:00:00Z"}`))
	f.Add([]byte(`{"type":"roll","table":1,"player":"p1","dice":[1,2,3],"at":"2026-11-06T9:00:00.1Z"}`))
	f.Add([]byte(`{"type":"roll","table":-1,"player":"李 \"<\u2028","dice":[0,7,3],"by":"\\"}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		var quick, general Entry
		err := general.read(line)
		if quick.readPlainRoll(line) && (err != nil || quick.Fact != general.Fact || !quick.At.Equal(general.At)) {
			t.Errorf("read as %+v, want %+v (%v)", quick, general, err)
		}
		if roll, ok := general.Fact.(Roll); ok && err == nil {
			got, _ := roll.append(nil)
			if want, _ := tagged.Append(nil, roll); string(got) != string(want) {
				t.Errorf("written as %s, want %s", got, want)
			}
		}
	})
}
