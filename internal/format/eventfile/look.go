package eventfile

import "bunco/internal/event/look"

type decoration struct{}

func decorationOf(look.Look) decoration { return decoration{} }

func (decoration) look() (look.Look, error) { return look.Look{}, nil }
