package thread_test

import (
	"testing"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/thread"
	"bunco/internal/refusal"
)

func TestAnEventKeepsTwentyThousandMessages(t *testing.T) {
	threads := thread.Follow(game.New(record.Event{}))
	threads.Update(make([]thread.Message, 19_999))
	if err := threads.RoomFor(""); err != nil {
		t.Errorf("the host's 20,000th got %v", err)
	}
	threads.Add(thread.Message{})
	if err := threads.RoomFor("ann"); !refusal.Full.Is(err) {
		t.Errorf("one more got %v", err)
	}
}
