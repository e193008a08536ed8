package roster

import (
	"fmt"
	"strings"

	"bunco/internal/event/guests"
	"bunco/internal/text/lazy"
	"bunco/internal/text/names"
)

const saidNothing guests.Said = ""

// replyPhrases are tried in order, and each takes its matches out of the text, so
// that "not coming" is not also "coming". A word between commas must be a whole clause.
var replyPhrases = []struct {
	said    guests.Said
	pattern lazy.Regexp
}{
	{saidNothing, lazy.Compile(`\b((no|not|not yet|awaiting|havent|hasnt) (reply|replied|response|responded|answer|answered|heard|rsvp|confirmed|paid)( yet)?|partially refunded)\b|` +
		`, (invited|sent|opened|viewed|unopened|delivered|pending|none|paid|unpaid|active|member|sub|host|creator|organizer|moderator) ,`)},
	{guests.SaidMaybe, lazy.Compile(`\b((might|may)( not)? (be able to |be there|come|attend|make)\w*( it)?|maybes?|tentative\w*|not sure|unsure|undecided|perhaps|possibly|probably|wait ?list\w*)\b|, (interested|\?+) ,`)},
	{guests.SaidYes, lazy.Compile(`\b((cant|cannot) wait|(wouldnt|wont) miss)\b`)},
	{guests.SaidNo, lazy.Compile(`\b((cant|cannot|wont|not|isnt|arent|unable|no longer)( (be|able|to|going|gonna))* (come|coming|make it|go|going|attend\w*|there|play\w*|join\w*|available|this \w+)|` +
		`declin\w+|regrets?|cancell?ed|refunded|voided|rejected|unavailable|out of town|vacation|travell?ing|(im|i am|me|were|we are) out|(have to|ill) (miss|pass|skip|cancel))\b|` +
		`, (sorry )?(no|n|nope|false|out|away|sick|void|absent|(i |we )?(cant|cannot)|nein|non|❌|✖|✗|✘|👎|🚫)( thanks| thank you| sorry)? ,`)},
	{guests.SaidYes, lazy.Compile(`\b(yes|absolutely|definitely|of course|ill (come|play)|yep|yeah|yup|accept\w*|confirmed|attending|(im|i am|were|we are|is|are) (in|coming)|count (me|us) in|(me|us) too|be there|see you|` +
		`(i|we) (can|will) (come|make it|attend|play)|checked in|love to)\b|` +
		`, (y|x|in|me|true|ok|sure|same|going|coming|playing|will attend|can come|complete|completed|valid|approved|registered|participant|ja|oui|si|✅|✔|✓|☑|👍) ,`)},
}

var clauses = strings.NewReplacer("'", "", "\ufe0f", "", ",", " , ", ".", " , ", "!", " , ", ";", " , ", ":", " , ", "(", " , ", ")", " , ", " - ", " , ", "_", " ")

// A reading is what some words say about coming.
type reading struct {
	said  guests.Said
	known bool // the words are about coming, if only to say that there is no reply yet
	mixed bool // they say both yes and no
}

func readReply(text string) (r reading) {
	text = ", " + strings.Join(strings.Fields(clauses.Replace(names.Key(fmt.Sprintf("%.300s", text)))), " ") + " ,"
	for _, phrase := range replyPhrases {
		rest := phrase.pattern.ReplaceAllString(text, ",")
		if rest == text {
			continue
		}
		text, r.known = rest, true
		if r.said == saidNothing {
			r.said = phrase.said
		} else if r.said != phrase.said {
			r.mixed = true
		}
	}
	return r
}

// declines leaves out a bare "no", which could answer any question.
func declines(text string) bool {
	return len(text) > len("false") && readReply(text).said == guests.SaidNo
}

func (p *Person) doubtReply(text string) {
	p.doubt("It is not clear whether " + quote(text) + " means coming or not.")
}

// isTicked reads a box, a yes or no, or an amount.
func isTicked(cell string) bool {
	return readReply(cell).said == guests.SaidYes || strings.ContainsAny(cell, "123456789") && !remarkWords.any(cell) ||
		paidCell.MatchString(cell)
}

var paidCell = lazy.Compile(`(?i)^(has |already )?(\$[\d.]+ )?(paid|pd|cash|check|cheque|venmo|zelle|paypal)\b`)
