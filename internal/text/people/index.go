package people

import (
	"slices"
)

// maxCompared bounds a search, so that a list of thousands of Smiths still takes linear time.
const maxCompared = 200

// An Index finds the people whose names are like a given one, without going through them all.
// The zero value is ready to use.
type Index[ID comparable] struct {
	people  map[ID]*person[ID]
	buckets map[bucket][]*person[ID]
}

// A person knows their place in each bucket, so that taking them out needs no search.
type person[ID comparable] struct {
	id     ID
	name   Name
	places []place
}

type place struct {
	in bucket
	at int
}

func (p *person[ID]) placeIn(b bucket) int {
	return slices.IndexFunc(p.places, func(filed place) bool { return filed.in == b })
}

// A bucket holds the names that share some parts.
type bucket struct {
	kind        bucketKind
	first, last string
}

type bucketKind int

const (
	byKey bucketKind = iota
	byFirstName
	firstNameOnly
	byFirstNameAndInitial
	byInitialAndLastName
)

// bucketsOf returns where a name is filed, or else where to look for names like it.
func bucketsOf(n Name, filing bool) []bucket {
	all := []bucket{{byKey, n.key, ""}}
	if len(n.words) == 0 {
		return all
	}
	alone := len(n.words) == 1
	for _, first := range fullNames(n.first()) {
		if filing || alone {
			all = append(all, bucket{byFirstName, first, ""})
		}
		if filing == alone {
			all = append(all, bucket{firstNameOnly, first, ""})
		}
		if !alone {
			all = append(all, bucket{byFirstNameAndInitial, first, initialOf(n.last())})
		}
	}
	if !alone {
		all = append(all, bucket{byInitialAndLastName, initialOf(n.first()), n.last()})
	}
	return all
}

// Put adds someone, or changes their name.
func (x *Index[ID]) Put(id ID, name string) {
	if x.people == nil {
		x.people, x.buckets = map[ID]*person[ID]{}, map[bucket][]*person[ID]{}
	}
	x.Remove(id)
	p := &person[ID]{id: id, name: Parse(name)}
	x.people[id] = p
	for _, b := range bucketsOf(p.name, true) {
		if p.placeIn(b) < 0 {
			p.places, x.buckets[b] = append(p.places, place{b, len(x.buckets[b])}), append(x.buckets[b], p)
		}
	}
}

// Remove takes someone out, if they are there.
func (x *Index[ID]) Remove(id ID) {
	p := x.people[id]
	if p == nil {
		return
	}
	delete(x.people, id)
	for _, gap := range p.places {
		filed := x.buckets[gap.in]
		last := filed[len(filed)-1]
		filed[gap.at], last.places[last.placeIn(gap.in)].at = last, gap.at
		if x.buckets[gap.in] = filed[:len(filed)-1]; len(filed) == 1 {
			delete(x.buckets, gap.in)
		}
	}
}

// Find returns those with the Same name, and those with a Similar one.
func (x *Index[ID]) Find(name string) (same, similar []ID) {
	n := Parse(name)
	for i, b := range bucketsOf(n, false) {
		filed := x.buckets[b]
		for _, p := range filed[:min(len(filed), maxCompared)] {
			if i == 0 {
				same = append(same, p.id)
			} else if Compare(n, p.name) == Similar && !slices.Contains(similar, p.id) {
				similar = append(similar, p.id)
			}
		}
	}
	return same, similar
}
