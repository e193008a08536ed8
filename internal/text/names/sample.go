package names

import "strconv"

var samples = [...]string{
	"Ann", "Bea", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Mo",
	"Nan", "Otto", "Pat", "Quinn", "Rose", "Sam", "Tess", "Una", "Vic", "Walt", "Xena", "Yves", "Zoe",
}

// Sample returns the i-th of an endless supply of different made-up names.
func Sample(i int) string {
	name := samples[i%len(samples)]
	if i >= len(samples) {
		name += " " + strconv.Itoa(i/len(samples)+1)
	}
	return name
}
