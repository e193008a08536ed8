package event

import (
	"bunco/internal/bunco/record"
	"bunco/internal/event/look"
)

func init() {
	register(Spec{Who: host, Doc: "Chooses the theme of the event's pages, its big screen and its paper."}, SetLook.run)
	register(Spec{Who: host, Doc: "Removes the host's picture, if there is one.", Final: true}, RemovePicture.run)
	register(Spec{Who: server, Doc: "Keeps a picture that the server has prepared."}, KeepPicture.run)
}

// SetLook chooses the theme, at any time.
type SetLook struct {
	Theme look.Theme `json:"theme" enum:"party,spring,summer,autumn,winter,pink,plain"`
}

func (SetLook) Type() record.Type { return "set-look" }

func (c SetLook) run(t *Tx) error {
	if err := c.Theme.Check(); err != nil {
		return err
	}
	t.edit().Look.Theme, t.change.Play.Room = c.Theme, true
	return nil
}

// KeepPicture takes the place of any earlier picture. It is the server's, since only
// a picture that has been encoded afresh may be kept.
type KeepPicture struct{ Picture look.Picture }

func (KeepPicture) Type() record.Type { return "keep-picture" }

func (c KeepPicture) run(t *Tx) error {
	t.putPicture(c.Picture)
	return nil
}

// RemovePicture leaves no copy of the picture.
type RemovePicture struct{}

func (RemovePicture) Type() record.Type { return "remove-picture" }

func (RemovePicture) run(t *Tx) error {
	if t.Look.Picture.Exists() {
		t.putPicture(look.Picture{})
	}
	return nil
}

func (t *Tx) putPicture(p look.Picture) {
	t.change.Picture, t.change.Play.Room = new(p), true
	t.change.Scrub = t.change.Scrub || t.Look.Picture.Exists()
	p.JPEG = nil
	t.edit().Look.Picture = p
}
