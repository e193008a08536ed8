package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/poststyle"
)

// A PostKind is what a post is for.
type PostKind string

// The kinds of post.
const (
	SignupPost    PostKind = "signup"
	PicksPost     PostKind = "picks"
	OpeningPost   PostKind = "opening"
	TurnPost      PostKind = "turn"
	TiebreakPost  PostKind = "tiebreak"
	RoundOverPost PostKind = "round-over"
	StandingsPost PostKind = "standings"
	PayoutsPost   PostKind = "payouts"
)

// A Forum writes a game master's posts in her style. It is valid only while its event does not change.
//
// She will paste these back with the rest of a thread, so no post may hold anything that reads as a roll.
type Forum struct {
	Style poststyle.Style // with no gaps

	event *event.State
	game  *game.State
	now   time.Time
	zone  *time.Location
}

// NewForum writes for an event as it stands now.
func NewForum(e *event.State, now time.Time) *Forum {
	style := e.FullPostStyle()
	return &Forum{Style: style, event: e, game: e.Game, now: now, zone: style.Zone.Location()}
}

// Posts returns all that can be said now. Those that are due come first, and among tables the one that changed last.
func (f *Forum) Posts() []Post {
	g := f.game
	switch g.Phase() {
	case game.Signup:
		if !f.event.OnOwnForum() || f.event.Invitation.CalledOff {
			return nil
		}
		return due(f.signup())
	case game.PickingPhase:
		tables := slices.SortedStableFunc(slices.Values(g.Picking.Tables), func(a, b *game.PickingTable) int { return b.Version - a.Version })
		var picks []Post
		for _, t := range tables {
			picks = append(picks, f.picks(t))
		}
		return slices.Concat(due(picks...), f.tablePosts(g.Current()), f.standings())
	case game.Playing:
		posts := due(f.tablePosts(g.Current())...)
		// She may have opened this round before she posted how the last one ended.
		if n := len(g.Rounds); n > 1 && slices.ContainsFunc(g.Current().Tables, (*game.Table).Untouched) {
			posts = append(posts, f.tablePosts(g.Rounds[n-2])...)
		}
		return append(posts, f.standings()...)
	case game.Between:
		return due(slices.Concat(f.tablePosts(g.Current()), f.standings())...)
	default:
		return due(slices.Concat(f.payouts(), f.standings(), f.tablePosts(g.Current()))...)
	}
}

func due(posts ...Post) []Post {
	for i := range posts {
		posts[i].Due = true
	}
	return posts
}

// tablePosts has one post for each table of a round, which may be nil.
func (f *Forum) tablePosts(r *game.Round) (posts []Post) {
	if r == nil {
		return nil
	}
	for _, t := range slices.SortedStableFunc(slices.Values(r.Tables), func(a, b *game.Table) int { return b.Version - a.Version }) {
		switch {
		case t.Done():
			posts = append(posts, f.roundOver(r, t))
		case f.game.NeedsHighDie(t):
			posts = append(posts, f.tiebreak(r, t))
		case t.Untouched() && r.Bell == 0:
			posts = append(posts, f.opening(r, t))
		default:
			posts = append(posts, f.turn(r, t))
		}
	}
	return posts
}

// TableName is a table's name as a heading.
func (f *Forum) TableName(n int) string {
	if n >= 1 && n <= len(f.Style.Tables) {
		return f.Style.Tables[n-1]
	}
	return f.game.TableName(n)
}

// AtTable is a table's name inside a sentence.
func (f *Forum) AtTable(n int) string {
	name := f.TableName(n)
	if lower := strings.ToLower(name); strings.HasSuffix(lower, " table") && !strings.HasPrefix(lower, "the ") {
		return "the " + name
	}
	return name
}

// RoundName names a round inside a sentence: "stage 3", or "game 2, stage 3".
func (f *Forum) RoundName(round int) string {
	number, nth := f.game.Rules.GameOf(round)
	if f.game.Rules.Games == 1 {
		return fmt.Sprintf("%s %d", f.Style.Round, nth)
	}
	return fmt.Sprintf("game %d, %s %d", number, f.Style.Round, nth)
}

// RoundHeading is RoundName at the start of a sentence.
func (f *Forum) RoundHeading(round int) string {
	name := f.RoundName(round)
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToTitle(first)) + name[size:]
}

// When writes a time in the game master's zone, and names the zone, since a forum has readers everywhere.
func (f *Forum) When(at time.Time) string {
	at = at.In(f.zone)
	zone := at.Format("MST")
	if !unicode.IsLetter(rune(zone[0])) {
		zone = strings.TrimSuffix(at.Format("UTC-07:00"), ":00")
	}
	return at.Format("Monday 2 January at 3:04 pm ") + zone
}

func (f *Forum) money(a rules.Amount) string {
	house := f.game.Rules
	house.Currency = f.Style.Currency
	return house.Money(a)
}

// handles leaves out ghosts, whom nobody can call.
func (f *Forum) handles(ids ...record.ID) (handles []string) {
	for _, id := range ids {
		if !f.isGhost(id) {
			handles = append(handles, f.event.HandleOf(id))
		}
	}
	return handles
}

func (f *Forum) isGhost(id record.ID) bool { return f.game.Player(id).Ghost }

// targetName is in words, which cannot be taken for a die.
func targetName(target dice.Face) string {
	return [...]string{"ones", "twos", "threes", "fours", "fives", "sixes"}[target-1]
}

func (f *Forum) signup() Post {
	e, house := f.event, &f.game.Rules
	p := Post{Kind: SignupPost, Title: f.game.Title + ": sign up here!"}
	var playing, waiting []string
	for _, who := range e.Waiting() {
		if e.Guests.Get(who.ID).Waiting {
			waiting = append(waiting, e.Label(who.ID))
		} else {
			playing = append(playing, e.Label(who.ID))
		}
	}
	join := "Reply in this thread to play."
	switch left := e.Capacity - len(playing); {
	case e.SignupsClosed:
		p.Title, join = f.game.Title+": sign-ups are closed", "Thank you, everyone."
	case e.Capacity > 0 && left > 0:
		join += " We have " + rules.Count(left, "seat") + " left."
	case e.Capacity > 0:
		join = "Every seat is taken. Reply in this thread to be next in line if someone drops out."
	}
	if house.Seating == rules.Signup && len(f.Style.Tables) > 1 && len(playing) < 4 && !e.SignupsClosed {
		join += " The first four start at " + f.AtTable(1) + "."
	}
	p.paragraph(Line{Text: join})

	about := []Line{{Lead: "The game:", Text: rules.Count(house.TotalRounds(), f.Style.Round) + ", in teams of two"}}
	if house.TurnTime > 0 {
		about = append(about, Line{Lead: "The pace:", Text: "take your turn within " + house.TurnTime.Words() + ", or your partner may take it for you"})
	}
	if i := e.Invitation; i.Timed {
		about = append(about, Line{Lead: "We start:", Text: f.When(i.Starts)})
	} else if !i.Starts.IsZero() {
		about = append(about, Line{Lead: "We start:", Text: i.Local().Format("Monday 2 January")})
	}
	p.paragraph(about...)
	p.paragraph(f.prizeLines()...)
	p.paragraph(slices.DeleteFunc([]Line{
		{Lead: "Playing:", Text: rules.List(playing, "and")}, {Lead: "Next in line:", Text: rules.List(waiting, "and")},
	}, func(l Line) bool { return l.Text == "" })...)
	return p
}

func (f *Forum) prizeLines() (lines []Line) {
	for _, prize := range f.game.Rules.Prizes {
		var amounts []string
		for _, a := range prize.Amounts {
			if a > 0 {
				amounts = append(amounts, f.money(a))
			}
		}
		text := cmp.Or(strings.Join(amounts, ", then "), "the glory")
		if len(amounts) == 0 && prize.For == rules.Draw {
			text = "a gift"
		}
		if how := f.game.Rules.HowWon(prize); how != "" {
			text += ". " + how
		}
		lines = append(lines, Line{Lead: f.game.Rules.PrizeName(prize) + ":", Text: text})
	}
	return lines
}

func (f *Forum) standings() []Post {
	g, res := f.game, f.event.Results()
	if len(res.Players) == 0 {
		return nil
	}
	p := Post{Kind: StandingsPost, Title: "Standings so far"}
	if res.Finished {
		p.Title = "Final standings"
	} else if g.Phase() != game.Playing && res.Rounds > 0 {
		p.Title = "Standings after " + f.RoundName(res.Rounds)
	}
	var lines []Line
	for _, who := range slices.SortedStableFunc(slices.Values(res.Players), func(a, b game.Standing) int {
		return cmp.Or(b.Wins-a.Wins, b.Buncos-a.Buncos, b.Points-a.Points)
	}) {
		counts := []string{
			rules.Count(who.Wins, "win"), rules.Count(who.Losses, "loss"), rules.Count(who.Buncos, g.Rules.Called), rules.Count(who.Points, "point"),
		}
		if who.ID == g.Bear {
			counts = append(counts, "the Bear")
		}
		lines = append(lines, Line{Lead: g.Names(who.ID) + ":", Text: strings.Join(counts, ", ")})
	}
	p.paragraph(lines...)
	return []Post{p}
}

func (f *Forum) payouts() []Post {
	var lines []Line
	for _, w := range f.event.Payout().People {
		// An amount always follows a word, since "Ann: 125" would read as a roll.
		var prizes []string
		for _, won := range w.For {
			if won.Amount > 0 && won.Amount != w.Total {
				won.Name += ", worth " + f.money(won.Amount)
			}
			prizes = append(prizes, won.Name)
		}
		text := strings.Join(prizes, "; ")
		if w.Total > 0 {
			text = f.money(w.Total) + " (" + text + ")"
		}
		lines = append(lines, Line{Lead: f.game.Names(w.Player), Text: "wins " + text})
	}
	if len(lines) == 0 {
		return nil
	}
	p := Post{Kind: PayoutsPost, Title: f.game.Title + ": the payouts"}
	p.paragraph(lines...)
	p.paragraph(Line{Text: "Thank you all for playing."})
	return []Post{p}
}
