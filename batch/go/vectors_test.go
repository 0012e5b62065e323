package pairlane_test

import (
	"context"
	"encoding/hex"
	"errors"
	"os"
	"strings"
	"testing"

	pairlane "pairlane/batch/go"
)

var (
	ctx     = context.Background()
	engine  = must(pairlane.NewEngine(pairlane.Options{}))
	batcher = must(pairlane.NewBatcher(pairlane.Options{}, 0))
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func only[T any](values []T, errs []error) T { return must(values[0], errs[0]) }

func read(name string) []byte { return must(os.ReadFile("../../tests/vectors/" + name)) }

func fromHex(text string) []byte { return must(hex.DecodeString(strings.TrimPrefix(text, "0x"))) }

// A row is a line of `TOKEN ... = EXPECTED  # LABEL`.
type row struct {
	tokens          []string
	fields          [][]byte
	expected, label string
}

// rowsOf gives those whose label starts so. There must be some.
func rowsOf(name, start string) (rows []row) {
	for line := range strings.Lines(string(read(name))) {
		line, label, _ := strings.Cut(strings.TrimSpace(line), "# ")
		job, expected, _ := strings.Cut(line, "=")
		one := row{tokens: strings.Fields(job), expected: strings.TrimSpace(expected), label: label}
		for _, token := range one.tokens {
			one.fields = append(one.fields, fromHex(strings.ReplaceAll(token, "+", "")))
		}
		if strings.HasPrefix(label, start) {
			rows = append(rows, one)
		}
	}
	_ = rows[0]
	return rows
}

func mapped[T, U any](items []T, convert func(T) U) (all []U) {
	for _, item := range items {
		all = append(all, convert(item))
	}
	return all
}

func expectedOf(rows []row) []string { return mapped(rows, func(r row) string { return r.expected }) }

// text gives a verdict as the files write it.
func text(verdict error) string {
	var code pairlane.Code
	switch {
	case verdict == nil:
		return "true"
	case errors.Is(verdict, pairlane.ErrFalse):
		return "false"
	case errors.As(verdict, &code):
		return "error:" + code.Error()
	}
	return verdict.Error()
}

// Some files say only `error`.
func expect(t *testing.T, verdicts []error, expected ...string) {
	t.Helper()
	if len(verdicts) != len(expected) {
		t.Fatalf("%d verdicts, not %d", len(verdicts), len(expected))
	}
	for k, verdict := range verdicts {
		if found := text(verdict); found != expected[k] && !strings.HasPrefix(found, expected[k]+":") {
			t.Errorf("job %d: %s (%v), not %s", k, found, verdict, expected[k])
		}
	}
}

func expectError(t *testing.T, err error, code pairlane.Code) {
	t.Helper()
	if !errors.Is(err, code) {
		t.Errorf("%v, not %v", err, code)
	}
}

func second[T any](_ T, err error) error { return err }

func onBoth(t *testing.T, test func(*testing.T, pairlane.Runner)) {
	t.Run("engine", func(t *testing.T) { test(t, engine) })
	t.Run("batcher", func(t *testing.T) { test(t, batcher) })
}
