package report

import (
	"slices"

	"bunco/internal/club"
)

// KittyTable has a row for each line of the ledger, whose amounts add up to the balance. What
// people owe comes below in a column of its own, so that a sum of the amounts leaves it out.
func KittyTable(s *club.State) Table {
	kitty := s.Kitty()
	rows := [][]Cell{texts("Day", "Kind", "What", "Amount", "Balance", "Owes")}
	for _, line := range kitty.Lines {
		if !line.Void {
			rows = append(rows, append(texts(string(line.Day), string(line.Kind), line.Words), balance(line.Amount), balance(line.Balance)))
		}
	}
	for _, p := range s.People {
		if owes := kitty.Owes[p.ID]; owes != 0 {
			rows = append(rows, append(texts("", "owed", s.Label(p.ID), "", ""), balance(owes)))
		}
	}
	return Table{"Kitty", slices.Values(rows)}
}

// SeasonTable has a row for each person in a season's standings.
func SeasonTable(s *club.State, season int) Table {
	rows := [][]Cell{texts("Player", "Nights", "Points", "Wins", "Losses", s.Pattern.Rules.Called+"s", "Won")}
	for _, p := range s.Standings(season) {
		rows = append(rows, slices.Concat(texts(s.Label(p.Person)), numbers(p.Nights, p.Points, p.Wins, p.Losses, p.Buncos), []Cell{money(p.Won)}))
	}
	return Table{"Standings", slices.Values(rows)}
}
