package live

import (
	"context"
	"errors"

	"bunco/internal/event"
	"bunco/internal/event/look"
	"bunco/internal/format/picture"
	"bunco/internal/refusal"
	"bunco/internal/store"
)

// SetPicture prepares the host's file, and answers once it is on disk in place of any earlier picture.
func (e *Event) SetPicture(ctx context.Context, by event.Caller, file []byte) (look.Picture, error) {
	if err := by.Actor().MustHost(); err != nil {
		return look.Picture{}, err
	}
	if err := e.service.checkSpace(ctx, "a picture"); err != nil {
		return look.Picture{}, err
	}
	// This takes a second or two, so play goes on meanwhile.
	p, err := picture.Read(ctx, file)
	if err != nil {
		return p, err
	}
	return p, e.write(func(t *tx) error {
		if err := t.Check(by); err != nil {
			return err
		}
		return keepPicture(t.Tx, p)
	})
}

// Picture returns the host's picture as a JPEG.
func (e *Event) Picture(ctx context.Context) ([]byte, error) {
	jpeg, err := e.service.store.Picture(ctx, e.ID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, refusal.NotFound.Say("This event has no picture.")
	case err != nil && ctx.Err() == nil:
		e.service.log.Error("cannot read a picture", "event", e.ID, "error", err)
		return nil, errNoDatabase()
	}
	return jpeg, err
}

// wholePicture returns the picture with its bytes, or the zero Picture if there is none.
func (e *Event) wholePicture(ctx context.Context) (look.Picture, error) {
	jpeg, err := e.Picture(ctx)
	switch {
	case refusal.NotFound.Is(err):
		return look.Picture{}, nil
	case err != nil:
		return look.Picture{}, err
	}
	return picture.Describe(jpeg)
}

func keepPicture(t *event.Tx, p look.Picture) error {
	if !p.Exists() {
		return nil
	}
	_, err := t.Do(event.Server, "", event.KeepPicture{Picture: p})
	return err
}
