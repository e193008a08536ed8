// Package lazy compiles regular expressions when they are first used. The readers of
// lists and pastes have over a hundred, which take megabytes, and most runs need none.
package lazy

import (
	"regexp"
	"sync"
)

// A Regexp returns the compiled expression, and has the methods of it that the readers use.
type Regexp func() *regexp.Regexp

// Compile is [regexp.MustCompile], put off until the first use.
func Compile(expr string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// MatchString is [regexp.Regexp.MatchString].
func (r Regexp) MatchString(s string) bool { return r().MatchString(s) }

// FindString is [regexp.Regexp.FindString].
func (r Regexp) FindString(s string) string { return r().FindString(s) }

// FindStringIndex is [regexp.Regexp.FindStringIndex].
func (r Regexp) FindStringIndex(s string) []int { return r().FindStringIndex(s) }

// FindStringSubmatch is [regexp.Regexp.FindStringSubmatch].
func (r Regexp) FindStringSubmatch(s string) []string { return r().FindStringSubmatch(s) }

// FindAllStringIndex is [regexp.Regexp.FindAllStringIndex].
func (r Regexp) FindAllStringIndex(s string, n int) [][]int { return r().FindAllStringIndex(s, n) }

// FindAllStringSubmatchIndex is [regexp.Regexp.FindAllStringSubmatchIndex].
func (r Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return r().FindAllStringSubmatchIndex(s, n)
}

// ReplaceAllString is [regexp.Regexp.ReplaceAllString].
func (r Regexp) ReplaceAllString(s, with string) string { return r().ReplaceAllString(s, with) }

// ReplaceAllStringFunc is [regexp.Regexp.ReplaceAllStringFunc].
func (r Regexp) ReplaceAllStringFunc(s string, with func(string) string) string {
	return r().ReplaceAllStringFunc(s, with)
}

// Split is [regexp.Regexp.Split].
func (r Regexp) Split(s string, n int) []string { return r().Split(s, n) }
