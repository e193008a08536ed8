package paste

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event"
	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

// longestName bounds a search for a name, in bytes.
const longestName = 4*names.MaxName + 20

// An Author is a name in a paste, and whom it stands for.
type Author struct {
	Handle    string
	Players   []record.ID // none if it is unknown, and several if it could be any of them
	Like      []record.ID // whom an unknown one may be meant for
	Bystander bool        // the host has said that it is no player's
}

func (a Author) known() bool { return len(a.Players) > 0 || a.Bystander }

func (a Author) player() record.ID {
	if len(a.Players) == 1 {
		return a.Players[0]
	}
	return ""
}

func (a Author) is(b Author) bool {
	return a.player() != "" && a.player() == b.player() || a.Handle != "" && a.Handle == b.Handle
}

// Names finds players by their names and handles. It holds nothing of the game, so it needs no lock.
type Names struct {
	exact, loose map[string]Author
	prefixes     map[string]bool // of the loose keys
	index        people.Index[record.ID]
	seated       []keyedPlayer
	roundWord    string         // the game master's own
	round        *regexp.Regexp // that word, before a number
}

type keyedPlayer struct {
	key string // loose
	id  record.ID
}

// NamesOf lists a game's players. A handle counts for more than a name, and a name for more than a first name.
func NamesOf(g *game.State, d event.Details) *Names {
	n := &Names{exact: map[string]Author{}, loose: map[string]Author{}, prefixes: map[string]bool{}, roundWord: cmp.Or(d.PostStyle.Round, "round")}
	if word := strings.ToLower(d.PostStyle.Round); word != "" && !rollWords[word] && word != "game" {
		n.round = regexp.MustCompile(`(?i)(^|\PL)` + regexp.QuoteMeta(word) + `( \d)`)
	}
	add := func(to map[string]Author, key string, id record.ID) {
		to[key] = Author{Players: append(to[key].Players, id)}
	}
	firstNames := map[string]Author{}
	for _, p := range g.Players {
		label := g.Names(p.ID)
		add(n.exact, exactKey(label), p.ID)
		add(n.loose, looseKey(label), p.ID)
		if first, _, _ := strings.Cut(label, " "); g.Seated(p.ID) {
			add(firstNames, looseKey(first), p.ID)
			n.index.Put(p.ID, p.Name)
			n.seated = append(n.seated, keyedPlayer{looseKey(label), p.ID})
		}
	}
	for key, who := range firstNames {
		if !n.loose[key].known() {
			n.loose[key] = who
		}
	}
	for _, h := range d.Handles {
		who := Author{Bystander: h.Player == ""}
		if !who.Bystander {
			who.Players = []record.ID{h.Player}
		}
		n.exact[exactKey(h.Name)], n.loose[looseKey(h.Name)] = who, who
	}
	delete(n.loose, "")
	for key := range n.loose {
		for i := range len(key) + 1 {
			n.prefixes[key[:i]] = true
		}
	}
	return n
}

// withStages turns her "Heat 2" into "stage 2".
func (n *Names) withStages(text string) string {
	if n.round == nil {
		return text
	}
	return n.round.ReplaceAllString(text, "${1}stage$2")
}

// like returns the seated players whom a handle may stand for.
func (n *Names) like(handle string) []record.ID {
	same, similar := n.index.Find(handle)
	// "Raven" is a part of "xX_Raven_Xx", and "Sam" of "Sam1987".
	const shortestPart = 3
	var parts []record.ID
	if key := looseKey(handle); len(key) >= shortestPart {
		for _, p := range n.seated {
			if len(p.key) >= shortestPart && (strings.Contains(p.key, key) || strings.Contains(key, p.key)) {
				parts = append(parts, p.id)
			}
		}
	}
	return slices.Concat(same, similar, parts)
}

func exactKey(name string) string { return names.Key(names.OneLine(name)) }

// looseKey is the key that guests are matched by, less the marks that forums put in and around a name.
func looseKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsPunct(r) || strings.ContainsRune("<>~`|🎲\ufe0f", r) {
			return -1
		}
		return r
	}, people.Parse(name).Key())
}

// find takes the whole of a text as a name.
func (n *Names) find(name string) Author {
	if len(name) > longestName {
		return Author{}
	}
	name = strings.TrimPrefix(strings.TrimSpace(name), "u/")
	who := n.exact[exactKey(name)]
	if !who.known() {
		who = n.loose[looseKey(name)]
	}
	who.Handle = names.OneLine(strings.Trim(name, "@*:<>\"“”~🎲 \t"))
	return who
}

var nameWord = regexp.MustCompile(`[^\s:,(\[#]+`)

// leading finds the longest known name that a text starts with, and returns what follows it.
func (n *Names) leading(text string) (who Author, rest string) {
	start := text[:min(len(text), longestName)]
	if colon := strings.LastIndexAny(start, ":\t"); colon > 0 && n.exact[exactKey(start[:colon])].known() {
		return n.find(start[:colon]), text[colon:]
	}
	key, end := "", 0
	for at := 0; ; {
		word := nameWord.FindStringIndex(start[at:])
		if word == nil {
			break
		}
		next := looseKey(strings.TrimPrefix(start[at+word[0]:at+word[1]], "u/"))
		// "Player 1 1 4 2" is not about Player 11.
		if key != "" && next != "" && isDigit(key[len(key)-1]) && isDigit(next[0]) || !n.prefixes[key+next] {
			break
		}
		// Nor is "Ann: 2 3 4" about "Ann (2)".
		if next != "" && isDigit(next[0]) && strings.Contains(start[at:at+word[0]], ":") {
			break
		}
		key, at = key+next, at+word[1]
		if next != "" && n.loose[key].known() {
			end = at
		}
	}
	if end == 0 {
		return Author{}, text
	}
	return n.find(text[:end]), text[end:]
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
