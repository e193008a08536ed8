package limit

// A counter is a count for each key. A key whose count returns to zero is deleted.
type counter[K comparable] map[K]int

func (c *counter[K]) add(key K, n int) {
	if *c == nil {
		*c = counter[K]{}
	}
	(*c)[key] += n
	if (*c)[key] == 0 {
		delete(*c, key)
	}
}
