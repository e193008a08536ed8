package static

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"bunco/internal/event/look"
)

var (
	colourToken = regexp.MustCompile(`--([a-z0-9-]+): (#[0-9a-f]+|var\(--[a-z-]+\));`)
	address     = regexp.MustCompile(`url\(([^)]+)\)`)
)

// A palette is the colour tokens, by name.
type palette map[string]string

// with applies a style sheet's tokens, with or without those for dark.
func (p palette) with(css []byte, dark bool) palette {
	sheet := string(css)
	if !dark {
		sheet, _, _ = strings.Cut(sheet, "prefers-color-scheme: dark")
	}
	for _, m := range colourToken.FindAllStringSubmatch(sheet, -1) {
		p[m[1]] = m[2]
	}
	return p
}

// luminance is WCAG 2's relative luminance.
func (p palette) luminance(t *testing.T, token string) (sum float64) {
	t.Helper()
	if other, isAlias := strings.CutPrefix(p[token], "var(--"); isAlias {
		return p.luminance(t, strings.TrimSuffix(other, ")"))
	}
	hex := strings.TrimPrefix(p[token], "#")
	if hex == "" {
		t.Fatalf("there is no --%s", token)
	}
	digits := len(hex) / 3
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		n, _ := strconv.ParseUint(strings.Repeat(hex[i*digits:][:digits], 2/digits), 16, 8)
		if c := float64(n) / 255; c <= 0.04045 {
			sum += weight * c / 12.92
		} else {
			sum += weight * math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return sum
}

// pairs are the colours that meet, and the contrast that AA asks of them.
var pairs = []struct {
	marks, grounds string
	least          float64
}{
	{"ink soft link", "paper card tint", 4.5},
	{"ink", "ours theirs", 4.5},
	{"on-berry", "berry", 4.5},
	{"edge berry focus", "paper card", 3},
	{"cream gold", "plum night", 4.5},
	{"cream gold stage-soft", "stage stage-glow stage-card stage-tint", 4.5},
	{"night plum", "cream", 4.5},
	{"night", "gold badge-0 badge-1 badge-2 badge-3 badge-4", 4.5},
	{"on-sky sky-accent", "sky sky-low", 4.5},
}

func TestEveryThemeHasAAContrast(t *testing.T) {
	file := func(name string) []byte {
		css, err := own.ReadFile("css/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return css
	}
	for _, theme := range look.Themes() {
		in := func(dark bool) palette {
			return palette{}.with(file("1-tokens.css"), dark).with(file(ThemeSheet(theme)), dark)
		}
		for where, p := range map[string]palette{"light": in(false), "dark": in(true), "big screen": in(false).with(file("7-screen.css"), true)} {
			for _, pair := range pairs {
				for mark := range strings.FieldsSeq(pair.marks) {
					for ground := range strings.FieldsSeq(pair.grounds) {
						a, b := p.luminance(t, mark)+0.05, p.luminance(t, ground)+0.05
						if ratio := max(a/b, b/a); ratio < pair.least {
							t.Errorf("%s, %s: %s on %s is %.2f, want %.1f", theme, where, mark, ground, ratio, pair.least)
						}
					}
				}
			}
		}
	}
}

func TestAPageLoadsOnlyItsOwnThemesArtwork(t *testing.T) {
	files := assets().files
	if found := address.FindAllSubmatch(files["site.css"].plain, -1); len(found) != 1 {
		t.Errorf("every page loads %q, want only the typeface", found)
	}
	for _, theme := range look.Themes() {
		sheet := files[ThemeSheet(theme)]
		size := len(sheet.gzipped)
		for _, m := range address.FindAllStringSubmatch(string(sheet.plain), -1) {
			if files[m[1]] == nil || !strings.HasPrefix(m[1], string(theme)+"-") {
				t.Fatalf("%s asks for %s", theme, m[1])
			}
			size += len(files[m[1]].gzipped)
		}
		if size > 6000 || files[string(theme)+"-preview.png"] == nil {
			t.Errorf("%s takes %d bytes, or has no picture for a link’s preview", theme, size)
		}
	}
}
