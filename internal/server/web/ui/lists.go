package ui

import (
	"slices"
	"strconv"

	"bunco/internal/text/names"
	"bunco/internal/text/people"
)

// Map makes a view of each item in a list.
func Map[T, View any](items []T, view func(T) View) []View {
	views := make([]View, len(items))
	for i, item := range items {
		views[i] = view(item)
	}
	return views
}

// An Option is one line of a list to choose from.
type Option struct{ Value, Label string }

// Paging says which part of a long list a page shows.
type Paging struct {
	Total  int // in the whole list
	Found  int // that match the search
	Search string
	Page   int // from 1
	Pages  int
}

// Paginate searches a list by name, and returns the page of it that the address asks for.
func Paginate[T any](c *Context, all []T, size int, nameOf func(T) string) ([]T, Paging) {
	query := c.Request.URL.Query()
	found, p := all, Paging{Total: len(all), Search: names.OneLine(query.Get("find"))}
	if p.Search != "" {
		wanted := people.Search(p.Search)
		found = slices.DeleteFunc(slices.Clone(all), func(item T) bool { return !wanted(nameOf(item)) })
	}
	p.Found = len(found)
	p.Pages = max((p.Found+size-1)/size, 1)
	asked, _ := strconv.Atoi(query.Get("page"))
	p.Page = min(max(asked, 1), p.Pages)
	return found[(p.Page-1)*size : min(p.Page*size, p.Found)], p
}
