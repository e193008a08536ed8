package main

import (
	"bytes"
	"fmt"
	"io"

	"bunco/internal/record"
	"bunco/internal/verify"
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
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	report, err := verify.Record(func(visit func(record.Entry) error) error { return record.Read(bytes.NewReader(text), visit) })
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
