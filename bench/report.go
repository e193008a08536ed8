package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

const (
	tableHead   = "| measure | result | target | met |\n|---|---|---|---|\n"
	notMeasured = "not measured"
	megabyte    = 1e6
)

// A row is one figure. One with no target is there for scale.
type row struct {
	measure, result, target string
	met                     bool
}

func (r row) String() string {
	verdict := "**no**"
	switch {
	case r.target == "" || r.result == notMeasured:
		verdict = ""
	case r.met:
		verdict = "yes"
	}
	return fmt.Sprintf("| %s | %s | %s | %s |", r.measure, r.result, r.target, verdict)
}

func memoryRow(measure string, bytes, limit int) row {
	r := row{measure, notMeasured, fmt.Sprintf("under %.0f MB", float64(limit)/megabyte), bytes < limit}
	if readsProcesses {
		r.result = fmt.Sprintf("%.1f MB", float64(bytes)/megabyte)
	}
	return r
}

func millis(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1e3) }

func cpuTime(d time.Duration) string {
	if !readsProcesses {
		return notMeasured
	}
	return fmt.Sprintf("%d µs", d.Microseconds())
}

// percentile returns the least value that p percent of them do not exceed.
func percentile[T cmp.Ordered](values []T, p float64) T {
	rank := int(math.Ceil(p * float64(len(values)) / 100))
	return slices.Sorted(slices.Values(values))[max(rank, 1)-1]
}

func median[R any, T cmp.Ordered](runs []R, figure func(R) T) T {
	var values []T
	for _, r := range runs {
		values = append(values, figure(r))
	}
	return percentile(values, 50)
}
