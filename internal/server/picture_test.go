package server_test

import (
	"testing"

	"bunco/internal/event"
)

// onePixel is a whole GIF.
const onePixel = "GIF89a\x01\x00\x01\x00\x80\x00\x00\x00\x00\x00\xff\xff\xff,\x00\x00\x00\x00\x01\x00\x01\x00\x00\x02\x02D\x01\x00;"

// pictureReads are for an event that has a picture.
var pictureReads = []readCase{
	{route: "GET /api/v1/events/{id}/picture", who: insiders},
	{route: "GET /api/v1/invitations/{code}/picture", who: anyone, shows: joinCode},
}

func TestThePictureNeedsALinkOrTheJoinCode(t *testing.T) {
	t.Parallel()
	p := newSite(t).party(t, signup)
	_, err := p.event.SetPicture(t.Context(), p.callers[host], []byte(onePixel))
	must(t, err)
	for _, c := range pictureReads {
		if !p.look(c) {
			t.Errorf("%s does not open", c.route)
		}
	}
	p.look(readCase{route: pictureReads[1].route, with: "code={event}", who: nobody})
	p.do(host, event.RemovePicture{})
	for _, c := range pictureReads {
		if p.look(c) {
			t.Errorf("%s opens once the picture is removed", c.route)
		}
	}
}
