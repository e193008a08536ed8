package paste

import "bunco/internal/text/lazy"

// What forums, chats and their players write, in English.
var (
	numberWords = map[string]string{"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}

	// rollWords say that dice were thrown.
	rollWords = setOf(`roll rolls rolled rolling reroll rerolled throw throws threw thrown throwing toss tossed got gets
		dice die result results request requested tiebreak tiebreaker`)
	// fillers may stand between a name and its dice without changing the sense.
	fillers = setOf(`i ve m s a an the my me mine is are it its and then again next now so ok okay here go goes we have has had
		just first second third fourth fifth last final another one more st nd rd th with of using for to turn round stage table
		total sum reason bunco bunko point points pt pts no nothing finally followed by also plus tie break breaker high shows myself at
		d r details generated random numbers between original string posts three times attempt try yay woo woohoo wow ugh argh aw oh ooh oops boo darn drat meh lol yes yess well alright`)
	// talkWords make the dice in a sentence a wish, a memory or someone else's.
	talkWords = setOf(wishes + others + `if unless would could imagine yesterday ago once ever never always remember dreamt dreamed
		like easy congrats congratulations version call phone`)
	wishWords, otherWords = setOf(wishes), setOf(others)
	// boastWords label the dice of a signature or an example.
	boastWords = setOf(`best worst favourite favorite numbers record example eg`)
	// countWords go with a number that is no die.
	countWords = setOf(`point points pt pts win wins loss losses bunco buncos bunko bunkos post posts messages replies likes views
		reactions votes times minutes mins hours days weeks years more ones twos threes fours fives sixes`)
	// labelWords come before a number that is no die.
	labelWords = setOf(`round stage table turn page post game roll throw team msg reply score points pts`)
	totalWords = setOf(`total totals totalling totaling sum result`)
	// scoreWords make a total one of points.
	scoreWords = setOf(`team running our round stage score`)

	// profileWords label the figures beside a post.
	profileWords = setOf(`posts post messages message joined join date registered since member threads topics reaction reactions score
		points trophy trophies likes liked received given reputation rep power karma thanks thanked has been times time in location
		from age gender credits gold cash money awards level xp views replies count total last seen active online solutions wins losses
		record standings scores`)
	// rankWords make up the line under an author's name.
	rankWords = setOf(`member members new active well known senior junior full sr jr hero newbie regular veteran moderator moderators mod
		administrator admin site staff global super registered user guest player gm op app bot offline online is verified supporter
		posting freak advanced leader original poster thread starter author`)
	// buttonWords make up the links around a post.
	buttonWords = setOf(`reply quote multi like likes share report top edit delete bookmark upvote downvote award follow save permalink embed
		parent view profile send pm email find website logged with contact more add to back post link this options select deselect
		click expand re ip print ignore flag avatar spoiler show hide code image`)
	pagingWords = setOf(`page pages prev previous next first last go to goto of up down jump`)
	botNames    = setOf(`avrae dicemaiden discobot diceparser rollem dicebot dice diceroller roller rollbot sidekick orokos rollme diceking dicegolem`)
)

const (
	wishes = `need needs needed want wants wanted hope hopes hoping wish wishing praying please `
	others = `you your she her he his they their `
)

const (
	month   = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	weekday = `(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?|today|yesterday)`
	day     = `\d{1,2}(?:st|nd|rd|th)?`
	year    = `(?:(?:19|20)\d\d|'\d\d)`
	clock   = `\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?|\b)(?: (?:utc|gmt|[a-z]{1,2}[sd]t)\b(?: ?[-+]\d{1,2}\b)?)?`
	ago     = `(?:\d{1,3}|an?|one|a few) ?(?:s|m|h|d|w|y|mo|(?:sec|second|moment|min|minute|hr|hour|day|week|month|yr|year)s?)\.? ago|just now`
	// sureTime cannot be dice, wherever it stands.
	sureTime = `(?:\d{4}-\d\d-\d\dt\d\d:[\d:.]+(?:z|[-+][\d:]+)?|(?:` + month + ` ` + day + `,? (?:at )?)?` + clock + `|\d{4}[-/.]\d\d?[-/.]\d\d?(?:t|\b)|\d\d?/\d\d?/(?:\d\d){1,2}\b|\d\d?-\d\d?-(?:\d\d){1,2}\b|\d\d?\.\d\d?\.(?:\d\d){1,2}\b|` +
		month + ` ` + day + `,? ` + year + `|` + day + `[ -]` + month + `,?[ -]` + year + `|` + ago + `)`
	anyTime = `(?:` + sureTime + `|` + month + ` (?:` + year + `|` + day + `)\b|` + day + ` ` + month + `|` + weekday + `\b|\d{1,2}(?:[mhdw]|mo)\b|#\s?\d+|now\b)`
	between = `[\s\[\](),•·|«»—–:-]`
	// stamp is a post's date, time and number, in any order.
	stamp = between + `*(?:(?:posted|on|sent|reply|msg|post|unread)\b` + between + `*)*` + anyTime + `(?:` + between + `|(?:at|on|msg|post|edited)\b|` + anyTime + `)*`
)

var (
	timeInText = lazy.Compile(`(?i)https?://\S+|<[@#:][^>]{1,60}>|#\d+\b(?:[^d]|$)|\b` + sureTime + `|\((?:3-18|1-6)\)|\b1-6(?:[·\s]+1-6)+`)
	onlyStamp  = lazy.Compile(`(?i)^` + stamp + `$`)
	postNumber = lazy.Compile(`#\s?\d|:\d\d:\d\d`) // or a time to the second, which is as good
	onlyClock  = lazy.Compile(`(?i)^(?:\[\s*` + clock + `\s*\]|\d{1,2}:\d\d)$`)
	// chatStamp starts a line of WhatsApp, IRC, Roll20 or RPoL.
	chatStamp = lazy.Compile(`(?i)^[\[(]?(?:` + weekday + `,? (?:at )?)?` + sureTime + `(?:[\s,]|at\b|` + weekday + `|` + sureTime + `)*[\])]?[\s:~–-]*`)
	// nameAndStamp is the heading of Discord, Slack, Telegram or Reddit.
	nameAndStamp = lazy.Compile(`(?i)^(?:\[[–+-]\])?(.{1,60}?)(?:\s*\b(?:app|bot|op)\b|\s+-?\d+ points?|\s*\[S\])*[\s,]` + stamp + `(?:\(\d+ child\w*\))?$`)
	postedBy     = lazy.Compile(`(?i)^(?:(?:unread )?post(?:ed)? ?)?by:? (.{1,60}?)(?: »| on | - |,|$)`)
	// leadIn may stand before a name: a list's number, a table, a day, or Forumotion's words.
	leadIn = lazy.Compile(`(?i)^(?:\d{1,3}[.)]|#\d+|(?:table|round|stage) \d+|(?:high|head|medium|low) table|today|yesterday|the member)[\s:,–—-]+`)
	// nameAndVerb is "Ann's roll:" or "Ann says:".
	nameAndVerb = lazy.Compile(`(?i)^(.{1,60}?)(?:['’]s (?:rolls?|dice|throws?)| says| posted):`)

	// quoteHead starts a quote, and names whose words it holds.
	quoteHead = lazy.Compile(`(?i)^(?:(?:quote:?\s*)?originally posted by (.{1,60}?)(?: view post|:|$)|quote from:? (.{1,60}?)(?: on .*|:|$)|` +
		`(?:replying to|in reply to) (.{1,60}?)(?::|$)|(?:` + stamp + `)?(.{1,60}?) (?:said|wrote)(?: on .{1,40}[^\d])?(?::|\s*↑|$)|quote:$)[\s↑]*`)
	quoteEnd      = lazy.Compile(`(?i)^click to (?:expand|shrink)`)
	signatureRule = lazy.Compile(`(?i)^(?:--|_{5,}|(?:my )?sig(?:nature)?:?|sent from my .*)$`)
	anyRule       = lazy.Compile(`^[-~=—─]{3,}$`)
	edited        = lazy.Compile(`(?i)^\W*(?:last edit|edited|this (?:post|message) was last|(?:this post )?has been edited)`)

	command  = lazy.Compile(`(?i)(?:^|\s)(?:[/!.$?](?:r|rr|roll|dice|gmroll)\b|@discobot\b)|\[(?:roll|dice)\b|^used\b|\bused /?r(?:oll)?$`)
	notation = lazy.Compile(`\b(?:(\d{1,2}) ?[#x] ?)?(\d{0,2})d(\d{1,3})\b|\b(\d{1,2}|a|one|three) (?:x )?(\d{1,3}|six)[- ](?:faced|sided)(?: dic?e)?`)
	stage    = lazy.Compile(`(?i)^(?:[^:\d]{0,40}(?:\d{1,3} ?)?[:,—–-] )?[\W_]*(?:welcome to |(?:teams|tables) (?:for|in) )?(?:game \d{1,2}, )?(?:stage|round) (\d{1,3})\b`)
	// herHeading follows the round in the title of a ready post.
	herHeading = lazy.Compile(`^( is open)?: we want `)
	gameNumber = lazy.Compile(`(?i)\bgame (\d{1,2})\b`)
	talkAfter  = lazy.Compile(`^\s*(?:would|yesterday|earlier|once\b|please|is (?:what|all)|(?:in the )?(?:last|next) (?:round|stage|game|time|week|night))`)
	onBehalf   = lazy.Compile(`(?i)\b(?:for|on behalf of|covering|as) `)
	partner    = lazy.Compile(`(?i)^(?:(?:my|our|the|her|his|a) )?(?:(?:late|absent|missing) )?(?:partner(?: entity)?|teammate|team-mate|ghost|entity|PE)\b`)
)
