package paste

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"bunco/internal/bunco/dice"
	"bunco/internal/text/lazy"
)

// A run is some numbers that stand together in a line.
type run struct {
	before, after string   // the text since the run before it, and up to the next
	numbers, gaps []string // gaps[i] follows numbers[i]
}

// A throw is one roll as a line gives it.
type throw struct {
	before, after string // the words on either side
	faces         []dice.Face
	total         int
	flaw          string
	unseen        bool
	compact       bool // "442", which could as well be a count
}

// A scan is what a line says about dice.
type scan struct {
	throws       []throw
	total        int // that belongs to dice on another line
	count, sides int // from "3d6"
	rest         []run
}

const oneOfThree = `(?:dic?e|1?d6)[ _:=(\[-]*(\d)`

var (
	number     = lazy.Compile(`[\p{L}\d]*\d[\p{L}\d%]*|` + unseenDie)
	joiner     = lazy.Compile(`^(?:[\s,+|/.;·•&_–—🎲-]*(?:and (?:an? )?|an? )?)$`)
	brackets   = lazy.Compile(`^(?:\][\s,+]*\[|\)[\s,+]*\()$`)
	listNumber = lazy.Compile(`^(?:\d{1,2}[.)]|\d(?:st|nd|rd|th):?)\s+(\D|\d[\d ,+-]{2})`)
	spelledOut = lazy.Compile(`\b(one|two|three|four|five|six)[ ,-]+(?:a )?(one|two|three|four|five|six)[ ,-]+(?:and )?(?:a )?(one|two|three|four|five|six)\b`)
	dieByDie   = lazy.Compile(`\b` + oneOfThree + `\W+` + oneOfThree + `\W+` + oneOfThree + `\b`)
	// notDice are a die's place ("Die 2:"), Orokos's echo of it ("[1d6=4]"), and points after a roll ("+1").
	notDice   = lazy.Compile(`\b(die) #?[1-3] ?[:=]|(\d) ?\[1?d6=\d\]|(\d[ ,-]+\d[ ,-]+\d) \+\d\d?\b`)
	pointsSum = lazy.Compile(`\b(\d) ?\+ ?(\d) ?\+ ?(\d) ?= ?(\d+) ?(?:points|pts)`)
	// repeated follows dice that may stand for several rolls, or only say how many dice scored.
	repeated = lazy.Compile(`^[ (\[]*(?:x ?[2-9]\b|×|x $|twice\b)`)
	// reason is what a player told a dice roller, which may be "come on 1 1 1".
	reason   = lazy.Compile(`\breason:.*?(\b(?:total|rolls?|results?):|$)`)
	asDigits = strings.NewReplacer("⚀", " 1 ", "⚁", " 2 ", "⚂", " 3 ", "⚃", " 4 ", "⚄", " 5 ", "⚅", " 6 ", "*", "", "`", "", "_", " ")
)

// scanDice finds the dice in a line, or in what follows its author's name.
func scanDice(text string) scan {
	var s scan
	text = asDigits.Replace(strings.ToLower(text))
	text = spelledOut.ReplaceAllStringFunc(text, func(words string) string {
		m := spelledOut.FindStringSubmatch(words)
		return numberWords[m[1]] + " " + numberWords[m[2]] + " " + numberWords[m[3]]
	})
	if !strings.ContainsAny(text, "0123456789"+unseenDie) {
		return s
	}
	if text = strings.TrimSpace(text); mayHoldATime(text) {
		text = timeInText.ReplaceAllString(text, " ¦ ")
	}
	text = listNumber.ReplaceAllString(text, "$1")
	if strings.Contains(text, "reason:") && notation.MatchString(text) {
		text = reason.ReplaceAllString(text, "$1")
	}
	text = pointsSum.ReplaceAllStringFunc(text, func(found string) string {
		if m := pointsSum.FindStringSubmatch(found); valueOf(m[1])+valueOf(m[2])+valueOf(m[3]) == valueOf(m[4]) {
			return "points"
		}
		return found
	})
	text = notDice.ReplaceAllString(text, "$1$2$3 ")
	text = notation.ReplaceAllStringFunc(dieByDie.ReplaceAllString(text, "dice $1 $2 $3"), func(found string) string {
		m := notation.FindStringSubmatch(found)
		s.count, s.sides = max(valueOf(m[1]), 1)*max(valueOf(m[2]+m[4]), 1), valueOf(m[3]+m[5])
		return " dice "
	})
	before := ""
	for _, r := range runsOf(text) {
		r.before = before + r.before
		n := len(s.throws)
		s.take(r)
		if before = ""; len(s.throws) == n && len(r.before) < longestName {
			before = r.before + " " // "Roll 2: 1 4 2" is still a roll
		}
	}
	return s
}

// mayHoldATime spares most lines the slowest pattern.
func mayHoldATime(text string) bool {
	return strings.ContainsAny(text, ":/#<'-") || strings.Count(text, ".") > 1 ||
		strings.Contains(text, "19") || strings.Contains(text, "20") || strings.Contains(text, " ago")
}

func valueOf(word string) int {
	n, _ := strconv.Atoi(cmp.Or(numberWords[word], word))
	return n
}

func runsOf(text string) []run {
	var runs []run
	end := 0
	for _, at := range number.FindAllStringIndex(text, -1) {
		digits := text[at[0]:at[1]]
		if digits != unseenDie && strings.Trim(digits, "0123456789") != "" {
			continue // part of a word, as in "1s" or "2nd"
		}
		gap := text[end:at[0]]
		if last := len(runs) - 1; last >= 0 && (joiner.MatchString(gap) || runs[last].takesBracketed(gap, text[at[1]:])) {
			runs[last].numbers, runs[last].gaps = append(runs[last].numbers, digits), append(runs[last].gaps, strings.TrimSpace(gap))
		} else {
			if last >= 0 {
				runs[last].after = gap
			}
			runs = append(runs, run{before: gap, numbers: []string{digits}})
		}
		end = at[1]
	}
	if len(runs) > 0 {
		runs[len(runs)-1].after = text[end:]
	}
	return runs
}

// takesBracketed reports whether a run is like "[1][4]", and the next number is alone in its brackets too.
func (r run) takesBracketed(gap, after string) bool {
	return brackets.MatchString(gap) && strings.HasPrefix(after, gap[:1]) && (len(r.gaps) == 0 || brackets.MatchString(r.gaps[len(r.gaps)-1]))
}

func lastWord(text string) string {
	words := wordsOf(text)
	for len(words) > 0 && slices.Contains([]string{"of", "is", "a", "an"}, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// take sorts a run's numbers into dice, a total and the rest.
func (s *scan) take(r run) {
	lead, word := strings.TrimRight(r.before, " \t([:"), lastWord(r.before)
	// One number more than whole rolls may belong to the words on either side.
	if odd := len(r.numbers)%3 == 1 && r.numbers[0] != unseenDie; odd || len(r.numbers) == 2 && len(r.numbers[0]) == 3 {
		next, _, _ := strings.Cut(strings.TrimLeft(r.after, " "), " ")
		last, short := len(r.numbers)-1, len(r.numbers[0]) < 3
		switch {
		case countWords[strings.TrimRight(next, ".,!)];")] && (last == 0 || len(r.numbers[last]) < 3):
			r.numbers = r.numbers[:last]
		case !short:
		case word == "total" && s.count == 0 && scoreWords.hasAny(clause(r.before)):
			r = r.withoutFirst()
		case (totalWords[word] || strings.HasSuffix(lead, "=") || strings.HasSuffix(lead, "→") || strings.HasSuffix(lead, "->")) && s.count != 1,
			last == 0 && s.count > 1 && rollWords[word] && len(s.throws) == 0 && !strings.HasPrefix(r.after, ":"):
			s.setTotal(valueOf(r.numbers[0]))
			r = r.withoutFirst()
		case labelWords[word] && strings.HasSuffix(strings.TrimRight(r.before, " "), word) && (last == 0 || word != "roll" && word != "throw"):
			r = r.withoutFirst()
		}
	}
	switch digits := strings.Join(r.numbers, ""); {
	case len(r.numbers) == 0:
	case strings.Contains(digits, unseenDie):
		for range max(len(r.numbers)/3, 1) {
			s.add(throw{before: r.before, flaw: flawUnseen, unseen: true})
		}
	case len(r.numbers) >= 3 || len(r.numbers[0]) == 3 && !strings.HasPrefix(digits, "0") || len(digits)%3 == 0 && len(r.numbers[0]) > 4:
		s.addDice(r, digits)
	case len(s.rest) < 2:
		s.rest = append(s.rest, r)
	}
}

func (r run) withoutFirst() run {
	r.numbers, r.gaps, r.before = r.numbers[1:], r.gaps[min(len(r.gaps), 1):], r.before+" "
	return r
}

const flawUnseen = "The dice can’t be seen. They may be pictures."

func (s *scan) setTotal(total int) {
	if last := len(s.throws) - 1; last >= 0 && s.throws[last].total == 0 {
		s.throws[last].total = total
	} else {
		s.total = total
	}
}

func (s *scan) add(t throw) {
	t.total, s.total = s.total, 0
	s.throws = append(s.throws, t)
}

func (s *scan) addDice(r run, digits string) {
	compact := len(r.numbers[0]) > 2
	faces, err := dice.ReadFaces(digits)
	t := throw{before: r.before, after: r.after, compact: compact}
	switch {
	case err != nil:
		t.flaw = err.Error()
	case len(faces)%3 != 0:
		t.flaw = flawCount(len(faces))
	case !r.inThrees():
		t.flaw = "These numbers don’t fall into rolls of three dice."
	case repeated.MatchString(r.after):
		t.flaw = "This may stand for more than one roll. Please give each roll’s dice."
	default:
		for roll := range slices.Chunk(faces, 3) {
			if t.faces = roll; len(s.throws) <= MaxRolls {
				s.add(t)
			}
			t.before = ""
		}
		return
	}
	s.add(t)
}

// undouble makes one roll of "1 1 4 4 2 2", where each die was copied as both a picture and a number.
func (s *scan) undouble() {
	if len(s.throws) != 2 {
		return
	}
	if d := slices.Concat(s.throws[0].faces, s.throws[1].faces); len(d) == 6 && d[0] == d[1] && d[2] == d[3] && d[4] == d[5] {
		s.throws[0].faces, s.throws = []dice.Face{d[0], d[2], d[4]}, s.throws[:1]
	}
}

func flawCount(n int) string { return fmt.Sprintf("A roll is three dice, and this has %d.", n) }

// inThrees reports whether the run is spaced as whole rolls are. Dice with their points, "1 4 2 - 1, 1 1 5 - 2, 1 6 3 - 1", are not.
func (r run) inThrees() bool {
	at := 0
	for i, n := range r.numbers {
		switch {
		case len(n) > 1 && (len(n)%3 != 0 || at%3 != 0):
			return false
		case at%3 == 1 && len(r.numbers) > 3 && (r.gaps[i-1] != r.gaps[i] && !strings.Contains(r.gaps[i], "and")):
			return false
		}
		at += len(n)
	}
	return true
}

// clause returns the words of a text's last sentence.
func clause(text string) []string {
	return wordsOf(text[strings.LastIndexAny(strings.ReplaceAll(text, "e.g.", " eg "), ".!?;")+1:])
}

func plainWords(words []string) bool {
	return !slices.ContainsFunc(words, func(w string) bool { return !rollWords[w] && !fillers[w] })
}

// voiceOf judges dice by the words that lead up to them.
func voiceOf(before string) voice {
	words, lead := clause(before), strings.TrimRight(before, " \t([🎲")
	setOff := strings.TrimRight(lead, ":,-–—…") != lead
	switch {
	case strings.HasSuffix(lead, "points:") || strings.HasSuffix(lead, "pts:"):
		return unclear
	case plainWords(words):
		return rolled
	case rollWords[lastWord(before)] && strings.HasSuffix(lead, ":") && !talkWords.hasAny(words[max(len(words)-4, 0):]) && !boastWords.hasAny(words):
		return rolled
	case slices.Contains(words, "i") && slices.Contains([]string{"rolled", "got", "threw"}, lastWord(before)) &&
		!slices.ContainsFunc(words, func(w string) bool { return talkWords[w] && !otherWords[w] }):
		return rolled
	case boastWords.hasAny(words), talkWords.hasAny(words) && !setOff:
		return talk
	case setOff && !strings.HasSuffix(lead, ":") && !talkWords.hasAny(words): // before a colon may be a stranger's name
		return rolled
	}
	return unclear
}
