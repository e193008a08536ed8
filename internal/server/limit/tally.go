package limit

// A tally counts what each holds now, and forgets those who hold nothing.
type tally[K comparable] map[K]int

func (t *tally[K]) add(who K, n int) {
	if *t == nil {
		*t = tally[K]{}
	}
	if (*t)[who] += n; (*t)[who] == 0 {
		delete(*t, who)
	}
}
