package hall

import (
	"strings"
	"testing"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/ui"
)

func TestAPadHasOnlyTheKeysThatItsRoundCanUse(t *testing.T) {
	for _, c := range []struct {
		settings string
		target   dice.Face
		want     string
	}{
		{``, 4, "Triple +5, Bunco!"},
		{`"low_triple_points": 5`, 4, "Triple +5, Bunco!"},
		{`"low_triple_points": 3`, 4, "Low triple +3, High triple +5, Bunco!"},
		{`"low_triple_points": 3`, 1, "Triple +5, Bunco!"},
		{`"low_triple_points": 3`, 6, "Triple +3, Bunco!"},
		{`"low_triple_points": 0`, 4, "High triple +5, Bunco!"},
		{`"low_triple_points": 3, "wipeout": true`, 2, "Triple +5, Wipe-out, Bunco!"},
		{`"low_triple_points": 3, "wipeout": true`, 3, "Low triple +3, High triple +5, Wipe-out, Bunco!"},
		{`"wipeout": true`, 1, "Triple +5, Bunco!"},
		{`"triple_points": 0`, 4, "Bunco!"},
		{`"triple_points": 0, "bear": "triple"`, 4, "Triple +0, Bunco!"},
	} {
		r, err := rules.Classic().With([]byte("{" + c.settings + "}"))
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(ui.Map(markKeys(&r, c.target), func(k markKey) string { return k.label }), ", "); got != c.want {
			t.Errorf("%s, rolling for %ds: got %s, want %s", c.settings, c.target, got, c.want)
		}
	}
}
