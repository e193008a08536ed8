package main

import (
	"testing"

	"bunco/internal/pgtest"
)

func TestAnEventOutlastsAServerAndItsDatabase(t *testing.T) {
	postgres := pgtest.Start(t)
	db := postgres.NewDatabase()
	one, other := run(t, "--db", db), run(t, "--db", db)
	c := newCrowd(t, 8, one.url, other.url)
	c.rollDuring(func() {
		c.awaitRolls(100)
		for range 2 {
			one.kill()
			c.awaitRolls(50)
			postgres.Crash()
			c.awaitRefusals(20)
			postgres.Up()
			c.awaitRolls(50)
			one, other = other, run(t, "--db", db)
			c.use(one.url, other.url)
			c.awaitRolls(50)
		}
	})
	c.finish()
}
