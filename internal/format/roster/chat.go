package roster

import (
	"cmp"
	"slices"
	"strings"

	"bunco/internal/event/guests"
	"bunco/internal/text/lazy"
)

const chatDate, chatTime = `\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?`, `\d{1,2}[:.]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?`

// chatMessage matches a line as WhatsApp writes it on iOS, the web and Android. The chat's own notices have no speaker.
var chatMessage = lazy.Compile(`^(?:\[(?:` + chatDate + `[, ]+)?` + chatTime + `(?:, ` + chatDate + `)?\]|` + chatDate + `[, ]+` + chatTime + ` -) (?:([^:]+): ?)?(.*)`)

var (
	dated      = lazy.Compile(`^\[?` + chatDate + `,`)
	greeting   = lazy.Compile(`(?i)^(thanks|thank you|hi|hey|sorry) \pL+[,!.]`)
	chatNotice = lazy.Compile(`(?i)end-to-end encrypted|created (this )?group|omitted>?$|message was deleted`)
)

// readChat makes a person of each speaker, whose last answer counts.
func readChat(rows []row) (List, error) {
	rd := reader{style: style{inCell: true}}
	var speakers []*Person
	byName, speaker := map[string]*Person{}, ""
	for _, r := range rows {
		message := r.cell(0)
		if m := chatMessage.FindStringSubmatch(message); m != nil {
			speaker, message = m[1], m[2]
		} else if len(speakers)+len(rd.skipped) == 0 && !rd.isAside(r) {
			p := r.person()
			p.Name, p.Doubt = message, "This comes before the first message, so it may not be a person."
			rd.add([]Person{p})
			continue
		}
		if speaker == "" || chatNotice.MatchString(message) {
			rd.skipped = append(rd.skipped, r)
			continue
		}
		if byName[speaker] == nil {
			byName[speaker] = new(r.person())
			byName[speaker].Name, speakers = speaker, append(speakers, byName[speaker])
		}
		if dated.MatchString(message) {
			byName[speaker].doubt(quote(message) + " may be someone else’s message.")
		}
		byName[speaker].hear(message)
	}
	for _, p := range speakers {
		if p.Reply == saidNothing {
			p.doubt("The messages do not say whether this person is coming.")
		}
		people := rd.parse(*p)
		people[0].Name = cmp.Or(people[0].Name, p.Name) // a speaker may be only a number
		rd.add(people)
	}
	return rd.finish()
}

func (p *Person) hear(message string) {
	p.Note = join(p.Note, plusOne.FindString(message))
	r := readReply(picture.ReplaceAllString(strings.TrimRight(message, "?"), ",$0,"))
	if brings := bringing.FindStringSubmatch(message); brings != nil && isFood(brings[1]) && !strings.Contains(message, "?") {
		p.Dish, r.said = join(p.Dish, strings.TrimRight(brings[1], ".!")), cmp.Or(r.said, guests.SaidYes)
	}
	others := slices.ContainsFunc(strings.Fields(greeting.ReplaceAllString(message, "")), func(w string) bool { return !isSmall(w) && givenNames.all(w) && !labelWords.all(w) && w != "Will" })
	switch {
	case others && (r.known || marker.MatchString(message)), r.said == guests.SaidNo && companions.any(message):
		p.doubt(quote(message) + " may be about someone else.")
	case r.mixed, !r.known && p.Reply != saidNothing && wordLists["hedges"].any(message):
		p.doubtReply(message)
	}
	p.Reply = cmp.Or(r.said, p.Reply)
}
