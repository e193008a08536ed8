package club_test

import (
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/record"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/access"
	"bunco/internal/refusal"
)

// Ann hosts January, and each command that is about someone is about Bea.
func TestWhoMayRunEachCommand(t *testing.T) {
	const bea = "m2"
	tried := map[record.Type]bool{}
	for may, commands := range map[string][]club.Command{
		"organiser": {
			club.AddPerson{}, club.Import{}, club.Merge{}, club.Unmerge{}, club.SetPerson{Person: bea, Status: new(club.Sub)}, club.NewLink{},
			club.SetUsual{}, club.SetNight{Night: jan}, club.SwapHosts{Night: jan, With: feb}, club.Skip{Night: jan}, club.OpenNight{},
			club.OpenNight{Night: apr}, club.Reply{Night: apr, Person: "m4"}, club.AddEntry{}, club.TakeBack{}, club.NewSeason{}, club.UndoSeason{}, club.TypeNight{},
			club.SetClub{}, event.SetRules{}, event.SetPot{}, event.SetLook{}, event.SetWanted{}, club.Delete{},
		},
		"organiser Ann":     {club.OpenNight{Night: jan}, club.Send{Night: jan, Topic: club.Invitation}},
		"organiser Ann Bea": {club.Reply{Night: jan, Person: bea}, club.NameSub{Night: jan, Person: bea, Name: "Sue"}},
		"organiser Bea":     {club.SetPerson{Person: bea, Name: new("Bee")}, club.NewLink{Person: bea}},
		"Ann Bea Cy":        {club.Subscribe{Email: "me@example.com"}},
		"server":            {club.GrantOrganiser{Token: access.NewToken()}, club.SetMail{}, club.MoveLetter{}},
	} {
		f, stranger := newClub(t), newClub(t)
		callers := map[string]club.Caller{"organiser": f.organiser, "server": club.Server, "Ann": f.as("Ann"), "Bea": f.as("Bea"), "Cy": f.as("Cy")}
		for _, c := range commands {
			tried[c.Type()] = true
			for name, by := range callers {
				if _, _, err := f.load().Do(by, "", c, f.env()); refusal.NotYours.Is(err) == slices.Contains(strings.Fields(may), name) || refusal.NoToken.Is(err) {
					t.Errorf("%s %+v from %s: %v", c.Type(), c, name, err)
				}
			}
			f.refusedAs(stranger.organiser, refusal.NoToken, c)
			f.refusedAs(stranger.as("Bea"), refusal.NoToken, c)
			f.refusedAs(club.Caller{Role: club.Organiser, Token: f.as("Bea").Token}, refusal.NoToken, c)
		}
	}
	for _, spec := range club.Commands() {
		if !tried[spec.Input.Type()] {
			t.Errorf("nothing says who may run %s", spec.Input.Type())
		}
	}
}

func TestAMembersLinkLastsUntilItIsReplacedOrSheLeaves(t *testing.T) {
	f := newClub(t)
	first := f.TokenOf(f.id("Ann"))
	f.on("2037-01-01")
	f.want("after ten years", len(f.Identify(first)), 1)
	second := f.do(club.NewLink{Person: f.id("Ann")}).People[0].Token
	f.want("the old and the new", []int{len(f.Identify(first)), len(f.Identify(second))}, []int{0, 1})
	f.setStatus("Ann", club.Left)
	f.want("once she has left", len(f.Identify(second)), 0)
	f.setStatus("Ann", club.Regular)
	f.want("once she is back", len(f.Identify(second)), 1)
	f.want("the calendar's token", len(f.Identify(f.FeedToken(f.as("Ann")))), 0)
}

func TestOrganisersLinks(t *testing.T) {
	f := newClub(t)
	works := func(token access.Token) bool {
		return slices.Contains(f.Identify(token), club.Caller{Role: club.Organiser, Token: token})
	}
	first, second := f.organiser.Token, f.do(club.NewLink{}).Token
	code := access.Token(first.RecoveryCode())
	f.want("both, and a recovery code", []bool{works(first), works(second), works(code)}, []bool{true, true, true})
	third := f.do(club.NewLink{Cancel: true}).Token
	f.want("after cancelling", []bool{works(first), works(second), works(code), works(third)}, []bool{false, false, false, true})
	f.want("a member's link", len(f.Identify(f.TokenOf(f.id("Ann")))), 1)
}

func TestAKeyMakesACommandCountOnce(t *testing.T) {
	f := newClub(t)
	for _, c := range []club.Command{club.AddPerson{Name: "Eve"}, club.NewLink{}, club.AddEntry{Kind: club.Dues, Amount: cent}, club.SwapHosts{Night: jan, With: feb}} {
		first, err := f.try(f.organiser, string(c.Type()), c)
		f.must(err)
		stored := string(f.stored)
		again, err := f.try(f.organiser, string(c.Type()), c)
		f.must(err)
		f.want("the answer", again, first)
		f.want("the club", string(f.stored), stored)
		if first.Token != "" && strings.Contains(stored, string(first.Token)) {
			t.Error("an organiser's token is stored")
		}
	}
	if _, err := f.try(f.organiser, "add-person", club.AddPerson{Name: "Flo"}); !refusal.KeyReused.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestARepeatDoesNotOpenANightThatIsSkippedSince(t *testing.T) {
	f := newClub(t)
	_, err := f.try(f.organiser, "key", club.OpenNight{Night: jan})
	f.must(err)
	f.do(club.Skip{Night: jan, On: true})
	tx, _, err := f.load().Do(f.organiser, "key", club.OpenNight{Night: jan}, f.env())
	f.must(err)
	f.want("opens", len(tx.Opens), 0)
}
