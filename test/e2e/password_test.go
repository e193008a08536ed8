package e2e

import "testing"

func TestHostingWithAPassword(t *testing.T) {
	t.Parallel()
	const label = "The password for hosting"
	s := newSite(t, func(s *site) { s.config.HostPassword = "lucky sixes" })
	host := s.phone("Hana").open("/")
	host.inspect("home")
	host.tap("Host an event")
	host.tap("Its name and rules")
	host.fill("What’s it called?", "Friday dice")
	host.tap("Online")
	host.fill(label, "lucky fives")
	host.tap("Create the event")
	host.see("That isn’t the password")
	host.inspect("wrong")
	host.fill(label, "lucky sixes")
	host.tap("Create the event")
	host.see("Invite your players")
	host.open(s.eventOn(host).page("again")).inspect("again")
	host.fill(label, "lucky sixes")
	host.tap("Make it for someone else")
	host.see("Friday dice is ready")
	host.open("/open").inspect("open")
}
