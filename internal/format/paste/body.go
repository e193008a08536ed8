package paste

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"bunco/internal/bunco/dice"
)

// A cue is a line that announces dice, such as "threw 3 6-faced dice. Total: 7". They may follow on the next lines.
type cue struct {
	roll         Roll
	count, sides int
	certain      bool // dice were thrown, whether or not they can be seen
}

func (r *reader) readQuoted(l line) {
	_, rest := r.names.leading(l.text)
	for _, t := range scanDice(rest).throws {
		if !t.compact || t.faces != nil && !isProfile(l.text) {
			r.page.Rolls = append(r.page.Rolls, Roll{Line: l.number, Text: l.excerpt(), Author: r.post.author, Dice: t.faces, Flaw: t.flaw, voice: quoted})
		}
	}
}

// readBody takes a line of a post's own words, less any name at its start.
func (r *reader) readBody(l line, text string) {
	named := len(text) < len(l.text)
	if !named && r.post.speaker.known() && r.cue == nil && !r.post.bot && r.post.author.Handle != "" && r.speakerIsOver() {
		r.post.speaker = Author{}
	}
	text = r.names.withStages(r.readProxy(text, named))
	if r.cue != nil && isBare(text) || r.cue == nil && (text == unseenDie || r.startsColumn()) {
		text = r.joinBare(text)
	}
	s := scanDice(text)
	if len(text) <= longestHeading && command.MatchString(text) && len(s.throws) == 0 {
		r.ask()
		return
	}
	if s.count > 0 && r.cue != nil && r.cue.certain && s.count != 1 {
		r.settleCue()
	}
	if r.cue != nil && s.count <= 1 {
		s.count, s.sides = r.cue.count, r.cue.sides
	}
	if r.cue != nil && s.count == 3 {
		s.undouble()
	}
	several := len(s.throws) > 1
	s.throws = slices.DeleteFunc(s.throws, func(t throw) bool { return r.isCount(t, named || several) })
	if len(s.throws) == 0 {
		s.throws = r.shortThrow(s, text, named)
	}
	for _, t := range s.throws {
		r.addThrow(l, s, t, named)
	}
	if len(s.throws) == 0 {
		r.readDiceless(l, s, text)
	}
	r.post.quoteNew = r.post.quoteNew && r.cue != nil
}

// speakerIsOver reports whether the lines that follow a name are the author's own again.
func (r *reader) speakerIsOver() bool {
	return r.post.author.player() != "" || !r.hasRolls() || !r.page.Rolls[len(r.page.Rolls)-1].Author.is(r.post.speaker)
}

func isBare(text string) bool {
	return strings.Trim(text, "0123456789()[]+=, ⚀⚁⚂⚃⚄⚅"+unseenDie) == ""
}

// startsColumn reports whether a post's words start with three dice, one to a line.
func (r *reader) startsColumn() bool {
	isFace := func(down int) bool { return len(r.text(down)) == 1 && dice.Face(valueOf(r.text(down))).Valid() }
	return isFace(0) && isFace(1) && isFace(2) && !isFace(3) && r.post.author.Handle != "" && !isOneOf(r.text(3), "next") &&
		(r.at == max(r.post.named, r.post.stampAt)+1 && !r.stampFollows() || strings.HasSuffix(r.text(-1), ":"))
}

// joinBare puts together dice that were copied one to a line, as Roll20's are.
func (r *reader) joinBare(text string) string {
	const mostLines = 12
	for range mostLines {
		next := r.text(1)
		whole := len(scanDice(text).throws) > 0 && strings.Count(text, unseenDie)%3 == 0
		if next == "" || !isBare(next) || r.lines[r.at+1].quoted || whole && !strings.ContainsAny(next[:1], ")]=") && !strings.HasSuffix(text, "=") {
			break
		}
		text += " " + next
		r.at++
	}
	return text
}

// readProxy notes whom a line says that its author rolls for, and takes that out of it.
func (r *reader) readProxy(text string, named bool) string {
	const mostTried = 3
	start := text[:min(len(text), 2*longestName)]
	for _, at := range onBehalf.FindAllStringIndex(start, mostTried) {
		var found proxy
		before, after := text[:at[0]], text[at[1]:]
		if m := partner.FindString(after); m != "" {
			found.partner, after = true, after[len(m):]
		}
		if who, rest := r.names.leading(after); who.player() != "" && !strings.HasPrefix(after, ":") && (!found.partner || !strings.HasPrefix(after, ".")) {
			found, after = proxy{player: who.player()}, rest
		}
		words := clause(before)
		says := plainWords(words) || rollWords[lastWord(before)] || slices.Contains([]string{"in", "covering", "playing", "going"}, lastWord(before))
		if found != (proxy{}) && says && !talkWords.hasAny(words) && (named || !slices.Contains(words, "s")) {
			r.post.proxy = found
			return before + " roll " + after
		}
	}
	if words := wordsOf(start); slices.Contains(words, "mine") || slices.Contains(words, "myself") || slices.Contains(words, "own") {
		r.post.proxy = proxy{}
	}
	return text
}

// ask notes that the author has told a bot to roll.
func (r *reader) ask() {
	who := r.post.author
	if r.post.speaker.Handle != "" {
		who = r.post.speaker
	}
	if r.post.quoting == nil && len(r.askers) < MaxRolls {
		r.askers, r.asked = append(r.askers, who), who
	}
}

// isCount reports whether three digits together are only a number.
func (r *reader) isCount(t throw, named bool) bool {
	words := clause(t.before)
	switch {
	case !t.compact:
		return t.faces == nil && !t.unseen && voiceOf(t.before) != rolled && r.cue == nil && !strings.HasSuffix(strings.TrimSpace(t.before), ":")
	case !plainWords(words) || lastWord(t.before) == "total" || countWords[lastWord(t.before)] && !strings.Contains(t.before, ","):
		return true
	case named || rollWords.hasAny(words) || r.cue != nil:
		return false
	}
	inProfile := r.post.stamp == "" && !r.post.oneLine && r.stampFollows()
	return t.faces == nil || inProfile || r.post.author.Handle == "" || len(words) > 0 || isLabel(r.text(1)) || isOneOf(r.text(-1), "upvote")
}

func (r *reader) stampFollows() bool {
	for down := 1; down <= 6 && !r.isNamed(r.text(down)); down++ {
		if onlyStamp.MatchString(r.text(down)) {
			return true
		}
	}
	return false
}

// shortThrow takes one or two numbers for dice, where the line can mean nothing else.
func (r *reader) shortThrow(s scan, text string, named bool) []throw {
	if len(s.rest) == 0 {
		return nil
	}
	run := s.rest[0]
	digits, words := strings.Join(run.numbers, ""), clause(run.before)
	alone := len(s.rest) == 1 && len(wordsOf(run.after)) == 0 && !strings.Contains(text, "¦")
	tie := slices.ContainsFunc(wordsOf(text), func(w string) bool { return strings.HasPrefix(w, "tie") || w == "die" })
	said := rollWords.hasAny(words) || named && len(words) == 0 && (r.post.oneLine || r.post.speaker.is(r.post.author))
	faces, err := dice.ReadFaces(digits)
	switch {
	case s.count > 1 && len(run.numbers) == 1, !plainWords(words), s.sides != 0 && s.sides != 6:
		return nil
	case len(faces) == 1 && (s.count == 1 || tie):
		return []throw{{faces: faces}}
	case !alone || !said && s.count == 0 && (len(run.numbers) != 2 || len(digits) != 2 || run.gaps[0] != "" || r.post.author.Handle == ""):
		return nil
	case len(faces) == 3 && run.gaps[0] == "":
		return []throw{{faces: faces}}
	case err != nil && len(run.numbers) == 1 && len(digits) < 3 && rollWords.hasAny(words):
		return []throw{{flaw: flawUnseen, unseen: true, total: valueOf(digits)}}
	case err != nil:
		return []throw{{flaw: err.Error()}}
	}
	return []throw{{faces: faces, flaw: flawCount(len(faces))}}
}

// newRoll starts a roll by whoever the line in hand is about.
func (r *reader) newRoll(l line, machine bool) Roll {
	p := &r.post
	roll := Roll{Line: l.number, Text: l.excerpt(), Author: p.author, proxy: p.proxy, machine: machine || p.bot, stamp: p.stamp, post: p.named, inPlayersPost: p.author.known()}
	switch {
	case p.speaker.Handle != "":
		roll.Author = p.speaker
	case p.bot && slices.ContainsFunc(r.askers, func(a Author) bool { return !a.is(r.asked) }):
		roll.Author = Author{} // it could be answering any of them
	case p.bot:
		roll.Author = r.asked
	}
	switch {
	case p.signed:
		roll.voice = signature
	case p.quoting != nil && p.quoteNew:
		roll.voice, roll.quoting = quoted, *p.quoting
	case p.quoting != nil:
		roll.voice, roll.quoting = afterQuote, *p.quoting
	case !roll.machine && p.author.Handle != "" && !roll.Author.is(p.author):
		roll.voice, roll.quoting = retold, roll.Author
	}
	roll.Nickname = roll.voice == retold || !roll.machine && p.oneLine && p.stamp == ""
	return roll
}

func (r *reader) addThrow(l line, s scan, t throw, named bool) {
	roll := r.newRoll(l, s.count > 0)
	roll.Dice, roll.Total, roll.Flaw, roll.Unseen = t.faces, t.total, t.flaw, t.unseen
	if roll.Flaw == "" && s.count > 0 && (s.sides != 6 || s.count > 1 && s.count%3 != 0) {
		roll.Flaw = fmt.Sprintf("That was a roll of %dd%d, and not of three ordinary dice.", s.count, s.sides)
	}
	if roll.voice == rolled || roll.voice == afterQuote {
		roll.voice = cmp.Or(r.voiceOfThrow(s, t, !named && roll.voice == rolled), roll.voice)
	}
	if r.cue != nil && roll.voice != talk {
		roll.Total, r.cue = cmp.Or(roll.Total, r.cue.roll.Total), nil
	}
	if r.post.bot {
		r.askers = nil
	}
	r.page.Rolls = append(r.page.Rolls, roll)
	r.gatherSingles()
}

// voiceOfThrow judges dice by the words around them. An unsigned line has no name of its own.
func (r *reader) voiceOfThrow(s scan, t throw, unsigned bool) voice {
	v, alike := voiceOf(t.before), len(slices.Compact(slices.Clone(t.faces))) == 1
	switch {
	case t.unseen, s.count > 0 && (strings.Contains(t.before, "dice") || v != talk && t.before == s.throws[0].before):
		return rolled
	case talkAfter.MatchString(t.after):
		return talk
	case v == talk && wishWords.hasAny(clause(t.before)) && !alike:
		return unclear // people wish for three of a kind, so "hope this works 1 4 2" may be a roll
	case v == rolled && alike && (strings.HasSuffix(t.before, `"`) || strings.HasSuffix(t.before, "“")):
		return unclear
	case v == rolled && (r.post.ruled || unsigned && len(clause(t.before)) == 0 && r.mayBeAnothers(t)):
		return unclear
	}
	return v
}

// mayBeAnothers reports whether a line of bare dice could be a count from a profile, or be under a stranger's name.
func (r *reader) mayBeAnothers(t throw) bool {
	if r.at-max(r.post.stampAt, r.post.named) <= 1 {
		return false
	}
	above := r.text(-1)
	return t.compact && !r.post.chat || r.post.stamp == "" && r.hasRolls() && mayBeHandle(above) && !plainWords(wordsOf(above)) && !r.isNamed(above)
}

// gatherSingles makes one roll of three dice that someone threw one at a time.
func (r *reader) gatherSingles() {
	rolls := r.page.Rolls
	if len(rolls) < 3 {
		return
	}
	three := rolls[len(rolls)-3:]
	if !slices.ContainsFunc(three, func(d Roll) bool {
		return len(d.Dice) != 1 || d.Flaw != "" || !d.Author.is(three[0].Author) || d.voice != three[0].voice
	}) {
		three[0].Dice, three[0].Total = slices.Concat(three[0].Dice, three[1].Dice, three[2].Dice), 0
		r.page.Rolls, r.post.first = rolls[:len(rolls)-2], min(r.post.first, len(rolls)-3)
	}
}

// readDiceless takes a line that may announce dice, give their total, or open a stage.
func (r *reader) readDiceless(l line, s scan, text string) {
	words := wordsOf(text)
	thrown := slices.Contains(words, "rolled") || slices.Contains(words, "threw")
	switch last := len(r.page.Rolls) - 1; {
	case r.cue != nil:
		if s.total == 0 && len(s.rest) == 1 && isBare(text) {
			s.total = valueOf(s.rest[0].numbers[0])
		}
		r.cue.roll.Total = cmp.Or(r.cue.roll.Total, s.total)
	case s.count > 0 && (s.sides == 6 || thrown):
		r.cue = &cue{r.newRoll(l, true), s.count, s.sides, thrown && !talkWords.hasAny(words)}
		if r.cue.roll.Total = s.total; s.total == 0 && thrown && len(s.rest) == 1 {
			r.cue.roll.Total = valueOf(s.rest[0].numbers[0]) // "rolled 7 using 3d6"
		}
	case s.total > 0 && r.hasRolls() && r.page.Rolls[last].Total == 0 && plainWords(words) && r.page.Rolls[last].Line >= r.lines[r.at-1].number:
		r.page.Rolls[last].Total = s.total
	}
	if s.count == 0 && r.post.quoting == nil {
		r.readStage(l.text[:min(len(l.text), longestHeading)])
	}
}

func (r *reader) readStage(text string) {
	text = r.names.withStages(text)
	m := stage.FindStringSubmatch(text)
	if m == nil {
		return
	}
	heading := stageLine{round: valueOf(m[1]), after: len(r.page.Rolls)}
	if hers := herHeading.FindStringSubmatch(text[len(m[0]):]); hers != nil {
		heading.hers, heading.opens = true, hers[1] != ""
	}
	if game := gameNumber.FindStringSubmatch(m[0]); game != nil {
		heading.game = valueOf(game[1])
	}
	r.page.stages = append(r.page.stages, heading)
}

// settleCue ends the wait for dice that were announced.
func (r *reader) settleCue() {
	c := r.cue
	if r.cue = nil; c == nil || c.sides != 6 {
		return
	}
	if !c.certain && c.roll.Total == 0 {
		if !r.post.bot {
			r.ask() // some bots answer a bare "3d6"
		}
		return
	}
	if total := dice.Face(min(c.roll.Total, 7)); c.count == 1 && total.Valid() {
		c.roll.Dice = []dice.Face{total}
	} else {
		c.roll.Flaw, c.roll.Unseen = flawUnseen, true
	}
	r.page.Rolls = append(r.page.Rolls, c.roll)
}
