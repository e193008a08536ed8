package ui

import (
	"math"
	"strconv"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json"

	"bunco/internal/bunco/rules"
)

// Number writes a whole number.
func Number[N ~int](n N) string { return strconv.Itoa(int(n)) }

// BlankIfZero writes a number for a field in which nothing means 0.
func BlankIfZero(n int) string {
	if n == 0 {
		return ""
	}
	return Number(n)
}

// Capital starts a text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// ListGlue returns what follows the ith of n items in a sentence.
func ListGlue(i, n int) string {
	switch n - i {
	case 1:
		return ""
	case 2:
		return " and"
	}
	return ","
}

// JSON writes a value for a script or a hidden field.
func JSON[T any](v T) string {
	text, _ := json.Marshal(v, json.Deterministic(true)) // these types always marshal
	return string(text)
}

// inWords says when a deadline is, until the page's script takes over.
func inWords(at, now time.Time) string {
	if left := at.Sub(now); left < time.Minute {
		return "in " + rules.Count(max(int(math.Ceil(left.Seconds())), 0), "second")
	}
	return "at " + at.UTC().Format("Mon 2 Jan, 15:04 MST")
}
