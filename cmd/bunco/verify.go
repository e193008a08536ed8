package main

import (
	"fmt"
	"io"
	"math"
	"os"

	"bunco/internal/bunco/record"
	"bunco/internal/bunco/verify"
)

type verifyCmd struct {
	File string `arg:"" help:"A finished record of an event whose dice the server rolled, or - for standard input."`
}

func (c verifyCmd) Run() error {
	file, err := open(c.File)
	if err != nil {
		return err
	}
	defer file.Close()
	// The record is read twice. It may come from a pipe, and be too long to hold.
	copied, err := os.CreateTemp("", "bunco-verify-")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name())
	defer copied.Close()
	next := io.TeeReader(file, copied)
	report, err := verify.Record(func(visit func(record.Entry) error) error {
		err := record.Read(next, visit)
		next = io.NewSectionReader(copied, 0, math.MaxInt64)
		return err
	})
	if err != nil {
		return err
	}
	fmt.Printf("All %d dice follow from the seed, and the seed matches the hash that opens the record.\n", report.Dice)
	fmt.Printf("Seed: %s\nHash: %s\n", report.Seed, report.Seed.Hash())
	for i, n := range report.Faces {
		fmt.Printf("%ds: %d\n", i+1, n)
	}
	return nil
}
