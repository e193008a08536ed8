package compat

// doorPrizeBecomesDraw makes the one change that is wanted in an event of the first release: its door
// prize, a candle worth 1, is one more prize with the same winner. It returns what the record gains.
func (k kept) doorPrizeBecomesDraw() (entries []any) {
	door, _ := k.Event["door prize"].([]any)
	delete(k.Event, "door prize")
	if len(door) == 0 || door[0] == "" {
		return nil
	}
	const name = "Door prize (A candle)"
	add := func(to any, key string, item any) []any {
		object, _ := to.(fields)
		list, _ := object[key].([]any)
		list = append(list, item)
		object[key] = list
		return list
	}
	add(k.Event, "prizes", `draw "`+name+`": 1 and 0%`)
	prizes := add(k.Event["rules"], "prizes", fields{"for": "draw", "name": name, "amounts": []any{1.0}})
	if len(k.played) > 0 {
		entries = append(entries, fields{"type": "prizes", "prizes": prizes})
	}
	if winner := door[2]; winner != "" {
		add(k.Event["results"], "awards", fields{"for": "draw", "name": name, "player": winner, "amount": 1.0})
		entries = append(entries, fields{"type": "award", "name": name, "players": []any{winner}})
	}
	return entries
}
