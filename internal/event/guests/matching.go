package guests

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/text/people"
)

// A Match says who one row of a list is.
type Match struct {
	Guest  *Guest   // nil for someone new
	Repeat bool     // an earlier row is the same person
	Unsure []*Guest // namesakes, any of whom it could be
	Like   []*Guest // for someone new: guests whom no row matches, and who may be them
}

// Match says who each row is. A guest matches one row at most, whatever their order. The surest
// matches go first. A couple may share an address, so that alone is never enough.
func (l *List) Match(rows []Listed) []Match {
	m := matcher{List: l, rows: rows, found: make([]Match, len(rows)), taken: map[*Guest]bool{}, settled: make([]bool, len(rows))}
	groups, byAddress := map[string][]int{}, map[string][]*Guest{}
	var keys []string
	for i, row := range rows {
		if row.Match != "" {
			m.assign(i, l.Current(row.Match))
			continue
		}
		key := keyOf(row.Name)
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], i)
	}
	byName, formerly := map[string][]*Guest{}, map[string][]*Guest{}
	for _, g := range l.All {
		file(byName, keyOf(g.Name), g)
		file(byAddress, strings.ToLower(string(g.Email)), g)
		file(byAddress, strings.ToLower(g.Listing.Email), g)
		for _, entry := range append(g.Absorbed(), *g) {
			file(formerly, keyOf(entry.Name), g)
			file(formerly, keyOf(entry.Listing.Name), g)
		}
	}
	for _, key := range keys {
		m.namesakes(groups[key], byName[key])
	}
	for _, key := range keys {
		m.renamed(groups[key], formerly[key])
	}
	for i, row := range rows {
		m.misspelt(i, byAddress[strings.ToLower(row.Email)])
	}
	for i, row := range rows {
		if !m.settled[i] {
			_, similar := l.Like(row.Name)
			m.found[i].Like = m.free(slices.Concat(similar, few(byAddress[strings.ToLower(row.Email)])))
		}
	}
	return m.found
}

// keyOf gives a key even to a name that is all punctuation.
func keyOf(name string) string { return cmp.Or(people.Parse(name).Key(), name) }

func file(under map[string][]*Guest, key string, g *Guest) {
	if filed := under[key]; key != "" && (len(filed) == 0 || filed[len(filed)-1] != g) {
		under[key] = append(filed, g)
	}
}

// few keeps a list in which everyone has one address, or one name, from taking quadratic time.
func few(guests []*Guest) []*Guest { return guests[:min(len(guests), 50)] }

type matcher struct {
	*List
	rows    []Listed
	found   []Match
	taken   map[*Guest]bool
	settled []bool
}

func (m *matcher) assign(row int, g *Guest) {
	m.found[row], m.settled[row] = Match{Guest: g, Repeat: g != nil && m.taken[g]}, true
	m.taken[g] = true
}

// free returns those of some guests whom no row has matched, once each.
func (m *matcher) free(guests []*Guest) (free []*Guest) {
	seen := map[*Guest]bool{}
	for _, g := range guests {
		if !m.taken[g] && !seen[g] {
			free, seen[g] = append(free, g), true
		}
	}
	return free
}

func (m *matcher) open(rows []int) []int {
	return slices.DeleteFunc(slices.Clone(rows), func(i int) bool { return m.settled[i] })
}

// namesakes matches the rows of one name with the guests of that name.
func (m *matcher) namesakes(rows []int, guests []*Guest) {
	byAddress := map[string][]*Guest{}
	for _, g := range m.free(guests) {
		file(byAddress, strings.ToLower(string(g.Email)), g)
		file(byAddress, strings.ToLower(g.Listing.Email), g)
	}
	seen := map[string]bool{}
	var addressed, blank []int
	for _, i := range rows {
		address := strings.ToLower(m.rows[i].Email)
		switch holders := m.free(few(byAddress[address])); {
		case address == "":
			blank = append(blank, i)
		case len(holders) > 0:
			m.assign(i, holders[0])
		case seen[address]:
			m.found[i].Repeat, m.settled[i] = true, true
		default:
			addressed = append(addressed, i)
		}
		seen[address] = true
	}
	// A row with no address is one more person only if there is a guest left for it.
	guests = m.free(guests)
	spare := max(len(guests)-len(addressed), 0)
	if len(blank) == len(rows) {
		spare = max(spare, 1)
	}
	for _, i := range blank[min(spare, len(blank)):] {
		m.found[i].Repeat, m.settled[i] = true, true
	}
	left := m.open(rows)
	// A namesake who signed up by themselves casts no doubt on those who came from a list.
	if listed := slices.DeleteFunc(slices.Clone(guests), func(g *Guest) bool { return g.Listing.Name == "" }); len(listed) == len(left) {
		guests = listed
	}
	for nth, i := range left {
		switch {
		case len(guests) == 0:
		case len(left) == len(guests) && (len(left) == 1 || len(addressed) == 0):
			m.assign(i, guests[nth])
		default:
			m.found[i].Unsure, m.settled[i] = few(guests), true
		}
	}
}

// renamed matches a row with the one guest who has had its name, before a rename or a merge.
func (m *matcher) renamed(rows []int, guests []*Guest) {
	if len(rows) == 1 && len(guests) == 1 && !m.settled[rows[0]] {
		m.assign(rows[0], guests[0])
	}
}

// misspelt matches a row with a guest at the same address whose name is one letter off.
func (m *matcher) misspelt(row int, guests []*Guest) {
	if m.settled[row] || len(guests) == 0 {
		return
	}
	name := people.Parse(m.rows[row].Name)
	near := slices.DeleteFunc(m.free(few(guests)), func(g *Guest) bool { return !people.OneLetterOff(name, people.Parse(g.Name)) })
	if len(near) == 1 {
		m.assign(row, near[0])
	} else if len(near) > 1 {
		m.found[row].Unsure, m.settled[row] = near, true
	}
}
