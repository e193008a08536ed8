package roster

import (
	"fmt"
	"slices"
	"strings"

	"bunco/internal/text/names"
)

// A remark is something done to a row that the host should know of.
type remark string

const (
	aboveHeadings remark = "Skipped above the headings"
	notAGuest     remark = "Skipped as a title, heading or total"
	nameless      remark = "Skipped for having no name"
	mailHeader    remark = "Skipped as another part of the e-mail"
	namedByEmail  remark = "Named after their e-mail address"
	badAddress    remark = "Kept without an e-mail address, as it is not a valid one"
	extraAddress  remark = "Only the first e-mail address was kept"
	unnumbered    remark = "The number or bullet before the name was left out"
	turnedRound   remark = "Read as “last name, first name”"
	dishAfterName remark = "The words after the name were read as a dish"
	maybeSeveral  remark = "Read as one person, but may be more"
	namesake      remark = "Kept, though the same name is higher up"
	hiddenRow     remark = "Read, though hidden in the spreadsheet"
)

// notes gathers one sentence for each kind of remark, however long the list is.
type notes struct {
	said    []string
	remarks []remark // in the order first made
	about   map[remark][]row
}

func (n *notes) say(format string, args ...any) {
	n.said = append(n.said, fmt.Sprintf(format, args...))
}

func (n *notes) add(what remark, r row) {
	if n.about == nil {
		n.about = map[remark][]row{}
	}
	if n.about[what] == nil {
		n.remarks = append(n.remarks, what)
	}
	n.about[what] = append(n.about[what], r)
}

func (n *notes) sentences() []string {
	all := slices.Clone(n.said)
	for _, what := range n.remarks {
		all = append(all, fmt.Sprintf("%s: %s.", what, few(n.about[what])))
	}
	return all
}

// few lists the first items, and counts the rest.
func few[T any](items []T) string {
	const most = 5
	var shown []string
	for _, item := range items[:min(len(items), most)] {
		shown = append(shown, fmt.Sprint(item))
	}
	if len(items) > most {
		shown = append(shown, fmt.Sprintf("%d more", len(items)-most))
	}
	if last := len(shown) - 1; last > 0 {
		return strings.Join(shown[:last], ", ") + " and " + shown[last]
	}
	return strings.Join(shown, "")
}

func quote(text string) string {
	short := fmt.Sprintf("%.40s", text)
	if short != text {
		short += "…"
	}
	return "“" + names.InSentence(short) + "”"
}
