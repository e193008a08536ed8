// Package compat has only tests. Each folder in its testdata is what one
// release stored, which every later release must open and play on. Never edit or
// replace a folder that has been released. When a format changes, add one:
//
//	go test ./test/compat -run TestMake -make NAME
package compat
