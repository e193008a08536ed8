package e2e

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"bunco/internal/store"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
)

// carry saves the file behind a link, and chooses it in another browser's form.
func carry(from *phone, link string, to *phone) {
	from.t.Helper()
	from.see(link)
	encoded := evaluate[string](from, `fetch(document.querySelector("a[download]").href).then((answer) => answer.bytes()).then((b) => btoa(String.fromCharCode(...b)))`)
	content, err := base64.StdEncoding.DecodeString(encoded)
	must(from.t, err)
	file := filepath.Join(from.t.TempDir(), "night.bunco")
	must(from.t, os.WriteFile(file, content, 0o600))
	field := command(to, runtime.Evaluate, runtime.EvaluateParams{Expression: `document.getElementById("file")`}).Result
	command(to, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: field.ObjectID, Files: []string{file}})
}

func TestRepliesGatheredOnlineArePlayedOnAHallsLaptop(t *testing.T) {
	t.Parallel()
	online, hall := newPublicSite(t), newSite(t)
	e := online.create(fields{"title": "Harvest night", "preset": "hall", "dice": "tallied", "rules": fields{"seating": "signup", "games": 1, "rounds": 1}})
	host := online.phone("the host").open(e.hostLink()).open(e.page("invitation"))
	host.writeInvitation("The hall", "Bring a fork.", "")
	invitation := host.value("The invitation’s link")
	host.open(e.page("potluck")).askFor("2 mains")
	ann := online.phone("Ann").open(invitation).sayYes("Ann", "Bob")
	ann.see("Change your reply")
	ann.open(e.page("potluck")).bring("Mains", "Fish pie")
	online.phone("Cy").open(invitation).sayYes("Cy", "Di").see("Change your reply")
	host.open(e.page("money")).setMoney()
	host.open(e.page("people")).markPaid("Ann", "Bob", "Cy", "Di")
	host.open(e.page("host")).goTo("Move this event")
	host.see("separate copy")
	host.inspect("move")

	laptop := hall.phone("the laptop").open("/")
	laptop.screenshot("move-home")
	laptop.tap("Open an event or a club from a file")
	laptop.see("Choose the file")
	laptop.inspect("move-open")
	carry(host, "Download this event", laptop)
	laptop.tap("Open it")
	laptop.see("Your event is here", "4 guests")
	laptop.inspect("move-arrived")
	there := hall.eventOn(laptop)

	ann = hall.phone("Ann, at the hall").open(laptop.value("Or send this link"))
	ann.fill("Your name", "ann")
	ann.tap("Join")
	ann.tap("Yes, that’s me")
	ann.see("With Bob", "mains (1)", "The hall")

	laptop.tap("Go to the Host page")
	laptop.see("4 coming")
	there.nextRound()
	there.final(1, 1, 21, 3)
	// Four paid $5.35, 15% is kept, and Ann and Cy share 33% and 17% of the rest.
	laptop.see("Paying out", "$21.40", "the food bank", "$8.04")
	if phase := e.state().Phase; phase != "signup" {
		t.Errorf("the copy left behind is %s", phase)
	}
}

func TestAPadOffersItsScoreToAServerThatHasGoneBackToABackup(t *testing.T) {
	t.Parallel()
	e, host := twoTables(t)
	pad := e.pad(host, 2)
	pad.score(0, "+1")
	pad.settle()
	e.wantPoints(2, 1, 0)
	backup := filepath.Join(t.TempDir(), "backup.db")
	_, err := store.Backup(t.Context(), e.site.config.DataDir, backup)
	must(t, err)
	pad.score(1, "+2")
	e.wantPoints(2, 1, 2)
	pad.settle()

	e.site.stop()
	_, err = store.Restore(t.Context(), e.site.config.DataDir, backup)
	must(t, err)
	e.site.start()
	pad.see("The saved score is older than this phone’s")
	e.wantPoints(2, 1, 0)
	pad.tap("Use this phone’s score")
	e.wantPoints(2, 1, 2)
}
