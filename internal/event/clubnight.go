package event

import (
	"slices"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/rules"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/invitation"
	"bunco/internal/event/ledger"
)

// A ClubNight is all that a club needs to know of one of its nights. It is saved with
// every change that alters it, so a club never has to load its nights, and is never behind them.
type ClubNight struct {
	Club   access.EventID `json:"club"`
	Night  NightID        `json:"night"`
	Event  access.EventID `json:"event"`
	Digest string         `json:"digest"`
	Moves  int            `json:"moves,omitzero"`
	Title  string         `json:"title"`

	When       invitation.Typed `json:"when,omitzero"`
	CalledOff  bool             `json:"called_off,omitzero"`
	Started    bool             `json:"started,omitzero"`
	Finished   bool             `json:"finished,omitzero"`
	HasPicture bool             `json:"has_picture,omitzero"`

	BuyIn     rules.Amount   `json:"buy_in,omitzero"`
	AbsentPay bool           `json:"absent_pay,omitzero"`
	Takings   rules.Amount   `json:"takings,omitzero"`
	Kept      rules.Amount   `json:"kept,omitzero"`
	Other     ledger.Balance `json:"other,omitzero"` // a raffle and gifts, less costs
	Rows      []NightRow     `json:"rows"`
}

// A NightRow is one person's night. It has no Member for someone who is only on that night's list,
// and no Guest for one of the club's people whom the host has taken off it.
type NightRow struct {
	Member  MemberID     `json:"member,omitzero"`
	Guest   record.ID    `json:"guest"`
	Name    string       `json:"name"`
	Reply   guests.Reply `json:"reply,omitzero"`
	Answers int          `json:"answers,omitzero"`
	Sub     bool         `json:"sub,omitzero"`
	For     MemberID     `json:"for,omitzero"`
	Nobody  bool         `json:"nobody,omitzero"` // the computer, or a place with no name
	Played  bool         `json:"played,omitzero"`
	Settled bool         `json:"settled,omitzero"` // has a ticket, even a free one
	Paid    rules.Amount `json:"paid,omitzero"`

	// Once the night is finished:
	Totals record.Totals `json:"totals,omitzero"`
	Won    rules.Amount  `json:"won,omitzero"`
	Prizes []string      `json:"prizes,omitempty"`
	Bear   bool          `json:"bear,omitzero"`
}

// tellClub leaves the rolls of a night in play as cheap as any other event's.
func (t *Tx) tellClub() {
	c := &t.change
	scored := c.Lines.Entries() > 0 && (t.wasFinished || t.Game.Finished())
	if t.Club.ID != "" && (scored || c.Play.Room || c.Details != nil || len(c.Guests)+len(c.Removed) > 0) {
		c.Night = t.clubNight()
	}
}

func (s *State) clubNight() *ClubNight {
	tie, accounts := s.Club, s.Accounts()
	n := &ClubNight{
		Club: tie.ID, Night: tie.Night, Event: s.ID, Digest: tie.Digest, Moves: tie.Moves, Title: s.Game.Title,
		When: s.Invitation.Typed(), CalledOff: s.Invitation.CalledOff, Started: s.Game.Started(), Finished: s.Game.Finished(), HasPicture: s.Look.Picture.Exists(),
		BuyIn: s.Pot.BuyIn, AbsentPay: tie.AbsentPay, Takings: s.Takings(), Other: accounts.Net - ledger.Balance(s.Takings()),
	}
	n.When.Note = ""
	linked := map[record.ID]ClubGuest{}
	for _, p := range slices.Backward(tie.People) {
		if g := s.Guests.Current(p.Guest); g != nil {
			linked[g.ID] = p
		}
	}
	for _, g := range s.Guests.All {
		p, player := linked[g.ID], s.Game.Player(g.ID)
		n.Rows = append(n.Rows, NightRow{
			Member: p.Member, Guest: g.ID, Name: g.Name, Reply: g.Reply, Answers: p.Answers, Sub: p.Sub, For: p.For,
			Nobody: p.Member == "" && (g.Computer || g.Unnamed()), Played: player != nil && player.Played, Settled: g.HasPaid(), Paid: s.LedgerOf(g).Pot(),
		})
	}
	for _, p := range tie.People {
		if s.Guests.Current(p.Guest) == nil {
			n.Rows = append(n.Rows, NightRow{Member: p.Member, Name: p.Name, Reply: guests.No, Answers: p.Answers, Sub: p.Sub})
		}
	}
	if n.Finished {
		s.addResults(n)
	}
	return n
}

func (s *State) addResults(n *ClubNight) {
	rows := map[record.ID]*NightRow{}
	for i := range n.Rows {
		rows[n.Rows[i].Guest] = &n.Rows[i]
	}
	for _, p := range s.Results().Players {
		if row := rows[p.ID]; row != nil {
			row.Totals, row.Bear = p.Totals, p.ID == s.Game.Bear
		}
	}
	out := s.Payout()
	n.Kept = out.Kept
	for _, w := range out.People {
		if row := rows[w.Player]; row != nil {
			row.Won = w.Total
			for _, won := range w.For {
				row.Prizes = append(row.Prizes, won.Name)
			}
		}
	}
}
