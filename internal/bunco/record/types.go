package record

// Facts returns an empty fact of every type.
func Facts() []Fact {
	return []Fact{
		Event{}, Player{}, Round{}, Roll{}, Tiebreak{}, Bell{}, Undo{}, Sheet{},
		Swap{}, Card{}, Prizes{}, Replace{}, Bear{}, End{}, Rolloff{}, Picking{},
		Pick{}, Late{}, Away{}, Back{}, Pause{}, Resume{}, Reveal{},
		Credit{}, Retract{}, Repick{}, ClearCard{}, ConfirmSeats{}, Hold{}, Release{},
		NightCard{}, ClearNightCard{}, Stay{}, Order{}, FirstRoll{}, Award{},
	}
}

func (Event) Type() Type    { return "event" }
func (Player) Type() Type   { return "player" }
func (Round) Type() Type    { return "round" }
func (Roll) Type() Type     { return "roll" }
func (Tiebreak) Type() Type { return "tiebreak" }
func (Bell) Type() Type     { return "bell" }
func (Undo) Type() Type     { return "undo" }
func (Sheet) Type() Type    { return "sheet" }
func (Swap) Type() Type     { return "swap" }
func (Card) Type() Type     { return "card" }
func (Prizes) Type() Type   { return "prizes" }
func (Replace) Type() Type  { return "replace" }
func (Bear) Type() Type     { return "bear" }
func (Award) Type() Type    { return "award" }
func (End) Type() Type      { return "end" }
func (Rolloff) Type() Type  { return "rolloff" }
func (Picking) Type() Type  { return "picking" }
func (Pick) Type() Type     { return "pick" }
func (Late) Type() Type     { return "late" }
func (Away) Type() Type     { return "away" }
func (Back) Type() Type     { return "back" }
func (Pause) Type() Type    { return "pause" }
func (Resume) Type() Type   { return "resume" }
func (Reveal) Type() Type   { return "reveal" }

func (Credit) Type() Type       { return "credit" }
func (Retract) Type() Type      { return "retract" }
func (Repick) Type() Type       { return "repick" }
func (ClearCard) Type() Type    { return "clear-card" }
func (ConfirmSeats) Type() Type { return "confirm-seats" }
func (Hold) Type() Type         { return "hold" }
func (Stay) Type() Type         { return "stay" }
func (Order) Type() Type        { return "order" }
func (FirstRoll) Type() Type    { return "first-roll" }
func (Release) Type() Type      { return "release" }

func (NightCard) Type() Type      { return "night-card" }
func (ClearNightCard) Type() Type { return "clear-night-card" }
