package mail

// WithDailyConfirms stands in for a limit that would take minutes to reach.
func (p *Postman) WithDailyConfirms(n int) *Postman {
	p.dailyConfirms = n
	return p
}
