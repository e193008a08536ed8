package paper

import (
	"fmt"
	"unicode/utf8"

	"github.com/a-h/templ"

	"bunco/internal/bunco/rules"
	"bunco/internal/server/web/shared"
	"bunco/internal/server/web/ui"
)

func ruleSheet(c *ui.Context) templ.Component {
	return explained(c.Basics, c.Pot.Explain(*c.Rules, c.Dice), shared.TablesIn(c))
}

// typeSize returns the class of the largest type in which the rules should fit one page.
// What needs two anyway gets the largest.
func typeSize(r *rules.Rules, sections []rules.Section) string {
	const largest, smallest = 12, 9
	for size := largest; size >= smallest; size-- {
		if fitsPage(r, sections, size) {
			return fmt.Sprintf("type-%d", size)
		}
	}
	return fmt.Sprintf("type-%d", largest)
}

// fitsPage estimates in points, with letters a little wider than most systems have.
func fitsPage(r *rules.Rules, sections []rules.Section, size int) bool {
	const (
		columnWidth, bothColumns = 238, 1330
		letter, leading          = 0.49, 1.25 // of the type's size
		heading, gap, picture    = 2.3, 0.3, 9.0
	)
	perLine := int(columnWidth / (letter * float64(size)))
	ems := 0.0
	for _, section := range sections {
		ems += heading
		for _, line := range section.Lines {
			ems += gap + leading*float64(utf8.RuneCountInString(line)/perLine+1)
		}
	}
	if r.Moves() {
		ems += picture
	}
	if r.Moves() && r.GroupTables > 0 {
		ems += picture
	}
	return ems*float64(size) <= bothColumns
}
