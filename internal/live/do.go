package live

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/game"
	"bunco/internal/bunco/record"
	"bunco/internal/event/access"
	"bunco/internal/event/guests"
	"bunco/internal/event/pot"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/text/tagged"
)

const maxKey = 255

// An Action is one of the engine's, or one on the guest list.
type Action = tagged.Typed[record.Type]

// An errand is an action on anything but the record. If it returns an error it
// has changed nothing.
type errand interface {
	Action
	run(*tx, Caller) error
}

// A hostErrand is one that only the host may run.
type hostErrand interface {
	Action
	runAsHost(*tx) error
}

// A wrong signature would otherwise show only as an unknown action.
var (
	_ = []errand{RemovePlayer{}, Say{}, Subscribe{}, Reply{}, Forget{}, Bring{}, Unbring{}}
	_ = []hostErrand{
		SetTables{}, RemoveMessage{}, Ceremony{}, SetInvitation{}, SetRules{}, Delete{}, SetWanted{},
		Import{}, UseCheckIn{}, CheckIn{}, SetPot{}, MarkPaid{}, DrawDoorPrize{},
	}
)

// Actions returns an empty action of every type that the HTTP interface takes.
func Actions() []Action {
	actions := []Action{AddPlayer{}, RemovePlayer{}, game.Rename{}, Ceremony{}, SetTables{}, Say{}, RemoveMessage{}, Subscribe{}}
	for _, a := range game.Actions() {
		actions = append(actions, a)
	}
	return actions
}

// An Answer is what an action did.
type Answer struct {
	Entries []record.Entry `json:"entries" doc:"What the action added to the record."`
	Player  *Joined        `json:"player,omitzero" doc:"For add-player."`
}

// Do carries out an action, and answers once it is on disk. A key, if not empty,
// makes it safe to repeat: the same key gets the first answer again.
func (e *Event) Do(by Caller, key string, a Action) (Answer, error) {
	if len(key) > maxKey || !utf8.ValidString(key) {
		return Answer{}, refusal.Malformed.Say("An Idempotency-Key must be text of at most %d bytes.", maxKey)
	}
	var answer Answer
	err := e.writeAs(by, func(t *tx) (err error) {
		if key == "" {
			answer, err = t.do(by, a, access.NewToken)
		} else {
			answer, err = t.doOnce(by, key, a)
		}
		return err
	})
	return answer, err
}

func (t *tx) doOnce(by Caller, key string, a Action) (Answer, error) {
	request, err := tagged.Append(nil, a)
	if err != nil {
		return Answer{}, refusal.Malformed.Say("That holds something that is not readable text.")
	}
	sum := sha256.Sum256(request)
	receipt := store.Receipt{ReceiptKey: store.ReceiptKey{Identity: by.Identity, Key: key}, Fingerprint: hex.EncodeToString(sum[:16])}
	// A new player's token is in the answer but must not be stored, so it is worked out again.
	token := func() access.Token { return by.Token.Derive("player " + key) }

	switch first, err := t.receipt(receipt.ReceiptKey); {
	case err == nil && first.Fingerprint != receipt.Fingerprint:
		return Answer{}, refusal.KeyReused.Say("That Idempotency-Key was already used for a different action.")
	case err == nil:
		return t.answerAgain(first, token)
	case !errors.Is(err, store.ErrNotFound):
		t.fail(err)
		return Answer{}, err
	}

	answer, err := t.do(by, a, token)
	if err != nil {
		return answer, err
	}
	stored := answer
	if p := answer.Player; p != nil {
		stored.Player = &Joined{ID: p.ID, Name: p.Name, Token: trace(p.Token)}
	}
	receipt.Answer, err = json.Marshal(stored)
	t.fail(err)
	t.change.Receipts = append(t.change.Receipts, receipt)
	return answer, nil
}

// trace is enough to know a token again, and no use in its place.
func trace(token access.Token) access.Token { return token.Derive("receipt") }

func (t *tx) receipt(key store.ReceiptKey) (store.Receipt, error) {
	if i := slices.IndexFunc(t.change.Receipts, func(r store.Receipt) bool { return r.ReceiptKey == key }); i >= 0 {
		return t.change.Receipts[i], nil
	}
	return t.store.Receipt(context.Background(), t.change.ID, key)
}

func (t *tx) answerAgain(first store.Receipt, token func() access.Token) (Answer, error) {
	var answer Answer
	if err := json.Unmarshal(first.Answer, &answer); err != nil {
		return answer, err
	}
	if p := answer.Player; p != nil {
		firstTrace := p.Token
		p.Token = token()
		// A co-host's token gives a different one, which is not granted yet. The
		// first one is not granted again, since it may have been cancelled.
		if _, granted := t.grants[p.Token.Hash()]; !granted && trace(p.Token) != firstTrace && t.guests.Get(p.ID) != nil {
			t.grant(p.Token, access.AsPlayer(p.ID))
		}
	}
	return answer, nil
}

func (t *tx) do(by Caller, action Action, newToken func() access.Token) (Answer, error) {
	if by.Role == access.Player && isOwnChange(action) {
		return t.changeOwn(by, action)
	}
	return t.carryOut(by, action, newToken)
}

func (t *tx) carryOut(by Caller, action Action, newToken func() access.Token) (Answer, error) {
	if err := t.checkRoom(action); err != nil {
		return Answer{}, err
	}
	switch a := action.(type) {
	case AddPlayer:
		if err := by.Actor().MustHost(); err != nil {
			return Answer{}, err
		}
		joined, err := t.addGuest(guests.Guest{Name: a.Name, Unlinked: a.Unlinked}, newToken())
		return Answer{Player: &joined}, err
	case game.Rename:
		return t.rename(by, a)
	case game.Prizes:
		if err := cmp.Or(by.Actor().MustHost(), pot.CheckPrizes(a.Prizes.Prizes, guests.Max)); err != nil {
			return Answer{}, err
		}
		answer, err := t.setPrizes(a.Prizes.Prizes)
		if err == nil {
			t.editRow().Pot.Prizes = nil // or the next payment would bring the shares back
		}
		return answer, err
	case game.Sheet, game.Swap, game.Undo:
		if t.row.Ceremony > 0 && t.game.Finished() && by.Role != access.Host {
			return Answer{}, refusal.Finished.Say("The prizes are being given out. Only the host can change a score now.")
		}
	case errand:
		return Answer{}, a.run(t, by)
	case hostErrand:
		if err := by.Actor().MustHost(); err != nil {
			return Answer{}, err
		}
		return Answer{}, a.runAsHost(t)
	}
	a, ok := action.(game.Action)
	if !ok {
		return Answer{}, refusal.Malformed.Say("Unknown action %q.", action.Type())
	}
	return t.playOut(by, a)
}

func (t *tx) playOut(by Caller, a game.Action) (Answer, error) {
	out, err := t.game.Do(by.Actor(), a, t.env)
	if err != nil && len(out.Entries) > 0 {
		t.fail(err)
	}
	t.keep(out)
	return Answer{Entries: out.Entries}, err
}
