package club_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"bunco/internal/bunco/rules"
	"bunco/internal/club"
	"bunco/internal/event"
	"bunco/internal/event/ledger"
	"bunco/internal/refusal"
)

// row reads "Sue sub played paid >Ann". A walk-in is on the night's list only by name.
func (f *fixture) row(text string) event.NightRow {
	fields := strings.Fields(text)
	has := func(word string) bool { return slices.Contains(fields, word) }
	row := event.NightRow{Name: fields[0], Sub: has("sub"), Played: has("played"), Settled: has("paid")}
	if !has("walk-in") {
		row.Member = f.id(row.Name)
	}
	if _, member, stands := strings.Cut(text, ">"); stands {
		row.For = f.id(member)
	}
	return row
}

func TestWhoOwesTheBuyIn(t *testing.T) {
	for _, c := range []struct{ rows, subPays, absentPays string }{
		{"Ann played paid, Bea played", "Bea:500", "Bea:500"},
		{"Ann", "", "Ann:500"},
		{"Ann paid", "", ""},
		{"Ann, Sue sub played >Ann", "Sue:500", "Ann:500"},
		{"Ann, Sue sub played paid >Ann", "", ""},
		{"Ann paid, Sue sub played >Ann", "Sue:500", ""},
		{"Ann, Sue sub >Ann", "", "Ann:500"},
		{"Ann played paid, Sue sub played >Ann", "Sue:500", "Sue:500"},
		{"Ann played paid, Sue sub played", "Sue:500", "Sue:500"},
		{"Ann, Tess sub played, Sue sub played >Ann", "Sue:500 Tess:500", "Ann:500 Tess:500"},
		{"Ann, Sue walk-in played", "Sue:500", "Ann:500"},
		{"Ann, Ann walk-in played", "Ann:500", "Ann:500"},
		{"Ann paid, Ann walk-in played", "", ""},
		{"Ann, Zoe walk-in played paid", "", "Ann:500"},
	} {
		t.Run(c.rows, func(t *testing.T) {
			f := newClub(t)
			f.addSubs("Sue", "Tess")
			night := event.ClubNight{BuyIn: 500 * cent}
			for text := range strings.SplitSeq(c.rows, ", ") {
				night.Rows = append(night.Rows, f.row(text))
			}
			f.report(jan, night)
			f.want("before play", f.debts(), "")
			night.Started = true
			f.report(jan, night)
			f.want("if the sub pays", f.debts(), c.subPays)
			night.AbsentPay = true
			f.report(jan, night)
			f.want("if the absent pay", f.debts(), c.absentPays)
		})
	}
}

func TestMergedEntriesOweOneBuyIn(t *testing.T) {
	f := newClub(t)
	f.report(jan, event.ClubNight{Started: true, AbsentPay: true, BuyIn: 500 * cent, Rows: []event.NightRow{f.row("Ann"), f.row("Bea")}})
	f.do(club.Merge{Person: f.id("Ann"), With: f.id("Bea")})
	f.want("debts", f.debts(), "Ann:500")
}

func TestDuesAreAskedOfThoseWhoAreMembersThen(t *testing.T) {
	f := newClub(t)
	f.addSubs("Sue")
	dues := f.do(club.AddEntry{Kind: club.Dues, Amount: 1000 * cent}).Entry
	f.setStatus("Sue", club.Regular)
	f.do(club.AddEntry{Kind: club.Payment, Person: f.id("Ann"), Amount: 1250 * cent})
	f.do(club.AddEntry{Kind: club.Waived, Person: f.id("Bea"), Amount: 1000 * cent, Note: "birthday"})
	f.do(club.AddEntry{Kind: club.Cost, Amount: 800 * cent, Note: "new dice"})
	f.want("debts", f.debts(), "Ann:-250 Cy:1000 Di:1000")
	f.want("ledger", words(f.Kitty().Lines, func(l club.Line) string { return l.Words + "=" + f.Money(l.Balance) + ";" }),
		"Dues: $10 each, asked of 4 people=$0; Ann paid=$12.50; Bea is let off $10: birthday=$12.50; new dice=$4.50;")

	f.do(club.TakeBack{Entry: dues})
	f.want("taken back", f.debts(), "Ann:-1250 Bea:-1000")
	f.do(club.TakeBack{Entry: dues, Undo: true})
	f.want("put back", f.debts(), "Ann:-250 Cy:1000 Di:1000")
}

func TestTheMoneyKeepsTheDecimalsThatItsBooksNeed(t *testing.T) {
	for name, enter := range map[string]func(*fixture){
		"a cost":      func(f *fixture) { f.do(club.AddEntry{Kind: club.Cost, Amount: 250 * cent, Note: "dice"}) },
		"unpaid dues": func(f *fixture) { f.do(club.AddEntry{Kind: club.Dues, Amount: 250 * cent}) },
		"winnings":    func(f *fixture) { f.typeIn("2026-12-10", club.Score{Person: f.id("Ann"), Won: 250 * cent}) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newClub(t)
			enter(f)
			f.refused(refusal.BadRules, changes(`{"decimals":0}`))
			f.do(changes(`{"decimals":2,"currency":"£"}`))
		})
	}
}

// books are the kitty's sums in cents, kept apart from the club.
type books struct {
	cash   int
	owes   map[club.PersonID]int
	voided bool
}

func TestTheKittyAddsUpToTheCent(t *testing.T) {
	for seed := range uint64(12) {
		f, random := newClub(t), rand.New(rand.NewPCG(seed, 0))
		people := []club.PersonID{f.id("Ann"), f.id("Bea"), f.id("Cy"), f.id("Di")}
		entries, nights, merged := map[int]*books{}, map[club.NightID]*books{}, false
		for range 60 {
			who, cents := people[random.IntN(4)], 1+random.IntN(5000)
			enter := func(kind club.Kind, who club.PersonID, b books) {
				day := club.Day([]string{"2026-05-01", "2027-01-20", ""}[random.IntN(3)])
				entries[f.do(club.AddEntry{Kind: kind, Person: who, Amount: rules.Amount(cents) * cent, Note: "note", Day: day}).Entry] = &b
			}
			switch random.IntN(9) {
			case 0:
				enter(club.Cost, "", books{cash: -cents})
			case 1:
				enter(club.Income, "", books{cash: cents})
			case 2:
				enter(club.Dues, who, books{owes: map[club.PersonID]int{who: cents}})
			case 3:
				enter(club.Payment, who, books{cash: cents, owes: map[club.PersonID]int{who: -cents}})
			case 4:
				enter(club.Waived, who, books{owes: map[club.PersonID]int{who: -cents}})
			case 5:
				if ids := slices.Sorted(maps.Keys(entries)); len(ids) > 0 {
					id := ids[random.IntN(len(ids))]
					entries[id].voided = random.IntN(2) == 0
					f.do(club.TakeBack{Entry: id, Undo: !entries[id].voided})
				}
			case 6:
				if merged = !merged; merged {
					f.do(club.Merge{Person: people[0], With: people[3]})
				} else {
					f.do(club.Unmerge{Person: people[3]})
				}
			default: // a night is played, or corrected
				id := []club.NightID{jan, feb, mar}[random.IntN(3)]
				nights[id] = f.randomNight(random, id, people[:3], cents)
			}
			f.checkBooks(slices.Concat(slices.Collect(maps.Values(entries)), slices.Collect(maps.Values(nights))))
		}
	}
}

func (f *fixture) randomNight(random *rand.Rand, id club.NightID, people []club.PersonID, buyIn int) *books {
	other := random.IntN(2000) - 1000
	b := &books{cash: other, owes: map[club.PersonID]int{}}
	night := event.ClubNight{Started: true, Finished: true, AbsentPay: random.IntN(2) == 0, BuyIn: rules.Amount(buyIn) * cent, Other: ledger.Balance(rules.Amount(other) * cent)}
	for _, who := range people {
		row := event.NightRow{Member: who, Played: random.IntN(3) > 0, Settled: random.IntN(2) == 0}
		if row.Played {
			won := random.IntN(900)
			row.Won, b.cash = rules.Amount(won)*cent, b.cash-won
		}
		if row.Settled {
			night.Takings, b.cash = night.Takings+night.BuyIn, b.cash+buyIn
		} else if row.Played || night.AbsentPay {
			b.owes[who] = buyIn
		}
		night.Rows = append(night.Rows, row)
	}
	f.report(id, night)
	return b
}

func (f *fixture) checkBooks(all []*books) {
	f.Helper()
	cash, owes := 0, map[club.PersonID]int{}
	for _, b := range slices.DeleteFunc(all, func(b *books) bool { return b.voided }) {
		cash += b.cash
		for id, cents := range b.owes {
			owes[f.Resolve(id)] += cents
		}
	}
	kitty := f.Kitty()
	f.want("balance", int64(kitty.Balance), int64(cash)*int64(cent))
	var running ledger.Balance
	for i, line := range kitty.Lines {
		if running += line.Amount; line.Balance != running || i > 0 && line.Day < kitty.Lines[i-1].Day {
			f.Errorf("line %d is out of step: %+v", i, kitty.Lines)
		}
	}
	for _, p := range f.People {
		var charged ledger.Balance
		for _, charge := range kitty.Charges[p.ID] {
			charged += charge.Amount
		}
		want := int64(owes[p.ID]) * int64(cent)
		f.want(p.Name+" owes", []int64{int64(kitty.Owes[p.ID]), int64(charged)}, []int64{want, want})
	}
	if f.Failed() {
		f.FailNow()
	}
}
