package live

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"bunco/internal/event"
	"bunco/internal/refusal"
	"bunco/internal/store"
	"bunco/internal/text/tagged"
)

const maxKey = 255

// Do carries out a command, and answers once it is on disk. A key, if not empty,
// makes it safe to repeat: the same key gets the first result again.
func (e *Event) Do(by event.Caller, key string, c event.Command) (event.Result, error) {
	if err := checkKey(key); err != nil {
		return event.Result{}, err
	}
	var result event.Result
	err := e.write(func(t *tx) (err error) {
		if key == "" {
			result, err = t.Do(by, key, c)
		} else {
			result, err = t.doOnce(by, key, c)
		}
		return err
	})
	return result, err
}

func checkKey(key string) error {
	if len(key) > maxKey || !utf8.ValidString(key) {
		return refusal.Malformed.Say("An Idempotency-Key must be text of at most %d bytes.", maxKey)
	}
	return nil
}

func (t *tx) doOnce(by event.Caller, key string, c event.Command) (result event.Result, err error) {
	if err := t.Check(by); err != nil {
		return result, err
	}
	request, err := tagged.Append(nil, c)
	if err != nil {
		return result, refusal.Malformed.Say("That holds something that is not readable text.")
	}
	sum := sha256.Sum256(request)
	receipt := store.Receipt{ReceiptKey: store.ReceiptKey{Identity: by.Identity, Key: by.StoredKey(key)}, Fingerprint: hex.EncodeToString(sum[:16])}

	switch first, err := t.receipt(receipt.ReceiptKey); {
	case err == nil && first.Fingerprint != receipt.Fingerprint:
		return result, refusal.KeyReused.Say("That Idempotency-Key was already used for a different action.")
	case err == nil:
		if err := json.Unmarshal(first.Answer, &result); err != nil {
			return result, err
		}
		return t.Repeat(by, key, result), nil
	case !errors.Is(err, store.ErrNotFound):
		t.broken = err
		return result, err
	}

	if result, err = t.Do(by, key, c); err != nil {
		return result, err
	}
	receipt.Answer, t.broken = json.Marshal(result.Redacted())
	t.receipts = append(t.receipts, receipt)
	return result, nil
}

func (t *tx) receipt(key store.ReceiptKey) (store.Receipt, error) {
	if i := slices.IndexFunc(t.receipts, func(r store.Receipt) bool { return r.ReceiptKey == key }); i >= 0 {
		return t.receipts[i], nil
	}
	if !t.mayHaveReceipt(key) {
		return store.Receipt{}, store.ErrNotFound
	}
	return t.store.Receipt(context.Background(), t.ID, key)
}
