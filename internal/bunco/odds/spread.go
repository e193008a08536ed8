package odds

import "math"

// A spread is an uncertain number of seconds. Its mean, variance and third
// central moment each add up over independent rounds, as its bounds do.
type spread struct {
	mean, variance, third float64
	least, most           float64
}

func exactly(seconds float64) spread { return spread{mean: seconds, least: seconds, most: seconds} }

func (s spread) plus(o spread) spread {
	return spread{s.mean + o.mean, s.variance + o.variance, s.third + o.third, s.least + o.least, s.most + o.most}
}

// times is the sum of n independent repeats.
func (s spread) times(n int) spread {
	f := float64(n)
	return spread{s.mean * f, s.variance * f, s.third * f, s.least * f, s.most * f}
}

// mix is one of the spreads, drawn with these chances.
func mix(spreads []spread, chances []float64) spread {
	m := spread{least: math.Inf(1)}
	for i, s := range spreads {
		m.mean += chances[i] * s.mean
		m.least, m.most = min(m.least, s.least), max(m.most, s.most)
	}
	for i, s := range spreads {
		off := s.mean - m.mean
		m.variance += chances[i] * (s.variance + off*off)
		m.third += chances[i] * (s.third + 3*off*s.variance + off*off*off)
	}
	return m
}

// anyOf is one of the spreads, each as likely.
func anyOf(spreads []spread) spread {
	chances := make([]float64, len(spreads))
	for i := range chances {
		chances[i] = 1 / float64(len(spreads))
	}
	return mix(spreads, chances)
}

// usual is the range that holds about 8 in 10: the normal curve's, leaning with
// the skew (Cornish–Fisher).
func (s spread) usual() (low, high float64) {
	const z = 1.2816
	if s.variance <= 0 {
		return s.mean, s.mean
	}
	reach := z * math.Sqrt(s.variance)
	// The correction is only good while small; a bell that nearly always rings makes it huge.
	lean := min(max((z*z-1)/6*s.third/s.variance, -reach/2), reach/2)
	return min(max(s.mean+lean-reach, s.least), s.mean), max(min(s.mean+lean+reach, s.most), s.mean)
}
