package report_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"bunco/internal/bunco/dice"
	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/poststyle"
	"bunco/internal/format/report"
)

// A forumGame is a game on a forum, under test.
type forumGame struct {
	*event.State
	t    *testing.T
	env  event.Env
	host event.Caller
}

var twelve = strings.Fields("Ann Bea Cy Di Eve Fay Gus Hal Ida Jo Kit Lu")

func newForumGame(t *testing.T, settings string, players ...string) *forumGame {
	t.Helper()
	forum := rules.Forum()
	house, err := forum.With([]byte("{" + settings + "}"))
	if err != nil {
		t.Fatal(err)
	}
	token := access.Token("forum")
	env := event.Env{
		Now: time.Date(2026, 3, 6, 19, 0, 0, 0, time.UTC), Longest: event.LongestRecord,
		NewToken: func() access.Token { token = token.Derive("next"); return token },
	}
	plan := event.Plan{Title: "Spring Bunco", Dice: rules.Typed, Rules: house, Tables: max(3, len(players)/4), Players: players}
	tx, tokens, err := event.New(plan, event.Secrets{Seed: dice.SeedFrom(1)}, env.NewToken(), env)
	if err != nil {
		t.Fatal(err)
	}
	return &forumGame{tx.State, t, env, tokens.Host}
}

func (g *forumGame) do(commands ...event.Command) {
	g.t.Helper()
	for _, c := range commands {
		if _, err := g.Begin(g.env).Do(g.host, "", c); err != nil {
			g.t.Fatalf("%s: %v", c.Type(), err)
		}
	}
}

// open starts the next round, with assigned partners.
func (g *forumGame) open() { g.t.Helper(); g.do(game.NextRound{}, game.NextRound{}) }

// roll enters throws such as "114" for whoever may roll at a table.
func (g *forumGame) roll(table int, throws ...string) {
	g.t.Helper()
	for _, throw := range throws {
		faces := [3]dice.Face{dice.Face(throw[0] - '0'), dice.Face(throw[1] - '0'), dice.Face(throw[2] - '0')}
		g.do(game.Roll{Table: table, Player: g.Game.Current().Table(table).Rollers()[0], Dice: &faces})
	}
}

func (g *forumGame) posts() []report.Post { return report.NewForum(g.State, g.env.Now).Posts() }

func (g *forumGame) wantDue(want string) {
	g.t.Helper()
	var got []string
	for _, p := range g.posts() {
		if p.Due {
			got = append(got, strings.TrimSuffix(fmt.Sprint(p.Kind, ":", p.Table), ":0"))
		}
	}
	if strings.Join(got, " ") != want {
		g.t.Errorf("the posts that are due are %v, want %s", got, want)
	}
}

// wantPost checks a post as plain text. What starts with ! must not be there.
func (g *forumGame) wantPost(kind report.PostKind, table int, wants ...string) {
	g.t.Helper()
	posts := g.posts()
	i := slices.IndexFunc(posts, func(p report.Post) bool { return p.Kind == kind && p.Table == table })
	if i < 0 {
		g.t.Fatalf("there is no %s post for table %d", kind, table)
	}
	text := strings.ReplaceAll(posts[i].Text(poststyle.Plain), "\u00a0", " ")
	for _, want := range wants {
		if part, absent := strings.CutPrefix(want, "!"); strings.Contains(text, part) == absent {
			g.t.Errorf("want %q in:\n%s", want, text)
		}
	}
}

func (g *forumGame) holder(table int) (holder, partner string) {
	t := g.Game.Current().Table(table)
	return g.Label(t.Holder()), g.Label(t.Seats.PartnerOf(t.Holder()))
}

func TestANameStaysTextOnAForum(t *testing.T) {
	for _, c := range []struct{ name, lookAlike, markdown string }{
		{"Zoë O’Hara", "Zoë O’Hara", "Zoë O’Hara"},
		{"[/b][url]x[/url]", "［/b］［url］x［/url］", `\[/b\]\[url\]x\[/url\]`},
		{"<b>&amp;", "＜b＞&amp;", `\<b\>\&amp;`},
		{"**x** `~||\\", "＊＊x＊＊ ｀～｜｜\\", "\\*\\*x\\*\\* \\`\\~\\|\\|\\\\"},
		{"__a_b__", "＿＿a_b＿＿", `\_\_a\_b\_\_`},
		{"@everyone :smile: ::x", "＠everyone :smile: ::x", `＠everyone \:smile: \:\:x`},
		{"http://www.example.org", "http://www.example.org", `http\://www\.example\.org`},
		{"a\n# b", "a # b", `a \# b`},
		{"7:05 pm", "7:05 pm", "7:05 pm"},
	} {
		line := report.Line{Lead: c.name, Text: c.name}
		p := report.Post{Title: c.name, Paragraphs: [][]report.Line{{line, line}}}
		for markup, want := range map[poststyle.Markup]string{
			poststyle.BBCode:   strings.ReplaceAll("[b]N[/b]\n\n[b]N[/b] N\n[b]N[/b] N\n", "N", c.lookAlike),
			poststyle.Markdown: strings.ReplaceAll("**N**\n\n- **N** N\n- **N** N\n", "N", c.markdown),
			poststyle.Plain:    strings.ReplaceAll("N\n\nN N\nN N\n", "N", c.lookAlike),
		} {
			if got := p.Text(markup); got != want {
				t.Errorf("got %s %q, want %q", markup, got, want)
			}
		}
	}
}

func TestAMentionCallsOnePersonAndNoMore(t *testing.T) {
	for _, c := range []struct{ handle, lookAlike, markdown string }{
		{"nora_q.77", "@nora_q.77", "@nora_q.77"},
		{"@Nora Quill", "@Nora Quill", "@Nora Quill"},
		{"Allison", "@Allison", "@Allison"},
		{"@everyone", "＠everyone", "＠everyone"},
		{"Here we go", "Here we go", "Here we go"},
		{"staff", "staff", "staff"},
		{"a @here", "@a ＠here", "@a ＠here"},
		{"[url]", "@［url］", `@\[url\]`},
		{"**x**", "@＊＊x＊＊", `@\*\*x\*\*`},
		{"a _b_ c", "@a ＿b＿ c", `@a \_b\_ c`},
	} {
		p := report.Post{Paragraphs: [][]report.Line{{{Mentions: []string{c.handle}}}}}
		for markup, want := range map[poststyle.Markup]string{poststyle.BBCode: c.lookAlike, poststyle.Markdown: c.markdown, poststyle.Plain: c.lookAlike} {
			if got := strings.TrimSpace(p.Text(markup)); got != want {
				t.Errorf("got %s %q, want %q", markup, got, want)
			}
		}
	}
}

func TestPostsFollowTheGame(t *testing.T) {
	g := newForumGame(t, `"rounds":2`, twelve[:3]...)
	g.wantDue("signup")
	g.wantPost(report.SignupPost, 0, "9 seats left", "start at the High Table", "2 stages", "within 24 hours", "1,500 B, then 1,200 B", "Playing: Ann, Bea and Cy")
	for _, name := range append(twelve[3:len(twelve):len(twelve)], "Mo") {
		g.do(event.AddPlayer{Name: name})
	}
	g.wantPost(report.SignupPost, 0, "Every seat is taken", "Next in line: Mo")

	g.do(game.NextRound{}, game.Pick{Player: "p5", Partner: "p8"})
	g.wantDue("picks:2 picks:1 picks:3")
	g.wantPost(report.PicksPost, 1, "High Table – Pick your partner for stage 1", "@Ann", "@Bea", "@Cy", "@Di", "!Not twice")
	g.wantPost(report.PicksPost, 2, "Eve and Hal against", "don’t roll yet")

	g.do(game.NextRound{})
	g.wantDue("opening:1 opening:2 opening:3")
	first, partner := g.holder(1)
	g.wantPost(report.OpeningPost, 1, "Stage 1 is open: we want ones", "Turn order: "+first+" → ", "Your roll: @"+first,
		"Deadline: Saturday 7 March at 7:00 pm UTC. After that, "+partner+" may roll for you.")

	g.roll(3, "114", "234")
	g.wantDue("turn:3 opening:1 opening:2")
	next, _ := g.holder(3)
	g.wantPost(report.TurnPost, 3, ": 2 points", ": 0 points", "Your roll: @"+next)

	g.roll(1, "111")
	g.wantPost(report.TiebreakPost, 2, "ends in a tie", "@Eve", "single die")
	g.wantPost(report.RoundOverPost, 1, "The end of stage 1", "with 21 points", "Staying here: ", "Moving to the Low Table: ")
	g.do(game.Tiebreak{Tiebreak: record.Tiebreak{Table: 2, Dice: [2]dice.Face{6, 2}}})
	g.wantPost(report.RoundOverPost, 2, "and the tie-break", "Moving to the High Table: "+g.Game.TeamName(g.Game.Current().Table(2).Seats, 0))
	g.wantPost(report.StandingsPost, 0, "after stage 1", first+": 1 win, 0 losses, 1 Bunco, 21 points, the Bear")

	g.do(game.NextRound{})
	g.wantDue("picks:1 picks:2 picks:3")
	g.wantPost(report.PicksPost, 1, "stage 2", "Not twice running: ")
	g.do(game.NextRound{})
	g.wantPost(report.RoundOverPost, 3, "The end of stage 1", "Moving to the Medium Table: ")

	g.roll(2, "234")
	g.roll(3, "234")
	g.roll(1, "222")
	g.wantDue("payouts standings round-over:1 round-over:2 round-over:3")
	g.wantPost(report.RoundOverPost, 1, "The end of stage 2", "!Moving", "!Staying")
	g.wantPost(report.PayoutsPost, 0, first+" wins ", "Most Buncos, 1st place, worth ", "!Mo wins")
}

func TestWhoIsLateAndWhoMayRollForThem(t *testing.T) {
	g := newForumGame(t, "", twelve...)
	g.open()
	g.env.Now = g.env.Now.Add(5 * time.Hour)
	g.roll(1, "234")
	g.env.Now = g.env.Now.Add(22 * time.Hour)
	g.roll(2, "234")

	var got []string
	for _, turn := range report.NewForum(g.State, g.env.Now).Turns() {
		got = append(got, fmt.Sprint(turn.Table, turn.Late, turn.PartnerMayRoll))
	}
	if want := []string{"3 3h0m0s true", "1 0s false", "2 0s false"}; !slices.Equal(got, want) {
		t.Errorf("the turns are %q, want %q", got, want)
	}
	late, partner := g.holder(3)
	g.wantPost(report.OpeningPost, 3, "@"+partner+" may now roll for "+late, "Deadline: was Saturday 7 March at 7:00 pm UTC")

	g.do(game.Pause{})
	g.wantPost(report.TurnPost, 1, "Your roll: @", "!Deadline")
}

func TestAGhostsPartnerIsCalledForIt(t *testing.T) {
	g := newForumGame(t, "", twelve[:3]...)
	g.open()
	table := g.Game.Current().Table(1)
	for !g.Game.Player(table.Holder()).Ghost {
		g.roll(1, "234")
	}
	g.roll(1, "134")
	ghost, partner := g.holder(1)
	g.wantPost(report.TurnPost, 1, "Your roll: @"+partner+" (for "+ghost+")", "!@"+ghost, "!After that")
}

func TestPostsAreInHerWordsAndHerTime(t *testing.T) {
	g := newForumGame(t, "", twelve...)
	style := poststyle.Style{Zone: "America/Toronto", Round: "heat", Tables: []string{"", "", "[b]Cellar"}, Currency: "Bells"}
	g.do(event.SetPostStyle{Style: style})
	g.wantPost(report.SignupPost, 0, "6 heats", "1,500 Bells")
	g.open()
	g.wantPost(report.OpeningPost, 3, "［b］Cellar – Heat 1 is open", "Saturday 7 March at 2:00 pm EST")
	for zone, want := range map[guests.Zone]string{"Asia/Kathmandu": "Sunday 8 March at 12:45 am UTC+05:45", "America/Sao Paulo": "4:00 pm UTC-03."} {
		style.Zone = zone
		g.do(event.SetPostStyle{Style: style})
		g.wantPost(report.OpeningPost, 1, want)
	}
	g.roll(1, "111")
	g.wantPost(report.RoundOverPost, 1, "High Table – The end of heat 1", "Moving to ［b］Cellar: ")
}

func TestABuncoIsCheeredUntilTheNextTurn(t *testing.T) {
	g := newForumGame(t, "", twelve...)
	g.open()
	roller, _ := g.holder(2)
	g.roll(2, "111", "234")
	g.wantPost(report.TurnPost, 2, "Bunco! Well done, "+roller)
	g.roll(2, "234")
	g.wantPost(report.TurnPost, 2, "!Bunco!")
}

func TestUntilTheOrderIsKnownWhoeverRollsFirstStarts(t *testing.T) {
	g := newForumGame(t, "", twelve...)
	g.do(event.FirstRoll{On: true})
	g.open()
	g.wantPost(report.OpeningPost, 1, "whoever rolls first starts", "Whoever is first: ", "@Ann", "@Bea", "@Cy", "@Di", "!After that")
	first := g.Label(g.Game.Current().Table(1).Rollers()[0])
	g.roll(1, "234")
	g.wantPost(report.TurnPost, 1, "Whoever is first: ", "!@"+first)
	g.roll(1, "234")
	g.wantPost(report.TurnPost, 1, "Your roll: @")
}

func TestAPostSaysWhoseBuncoRangTheBellAndWhoStillRolls(t *testing.T) {
	g := newForumGame(t, `"bunco_rings_bell": true, "everyone_rolls": true`, twelve...)
	g.open()
	g.roll(3, "234", "234", "234")
	last, _ := g.holder(3)
	g.roll(2, "111")
	g.wantPost(report.TurnPost, 3, "A Bunco at the Medium Table has rung the bell", last+" still gets a turn.")
}

func TestThereIsNoPickWherePartnersStayTogether(t *testing.T) {
	g := newForumGame(t, `"head_keeps_partners": true, "round_ends": "each-table"`, twelve...)
	g.open()
	for table := 1; table <= 3; table++ {
		g.roll(table, "111")
	}
	g.do(game.NextRound{})
	g.wantPost(report.PicksPost, 1, "there is no pick")
	g.wantPost(report.PicksPost, 2, "!there is no pick")
}

func TestThePayoutsHaveNamedPrizesAndDraws(t *testing.T) {
	g := newForumGame(t, `"rounds":1,"currency":"$","prizes":[{"for":"named","name":"Best avatar","amounts":[10]},{"for":"draw","name":"Raffle","amounts":[3,0]}]`, twelve...)
	g.open()
	g.do(game.Give{Name: "Best avatar", Players: []record.ID{"p1", "p2"}})
	g.roll(2, "123")
	g.roll(3, "123")
	g.roll(1, "111")
	g.do(game.Give{Name: "Raffle", Players: []record.ID{"p2", "p3"}})
	g.wantPost(report.PayoutsPost, 0, "Bea wins $8 (Best avatar, worth $5; Raffle, worth $3)", "Ann wins $5 (Best avatar)", "Cy wins Raffle", "!Di")
}
