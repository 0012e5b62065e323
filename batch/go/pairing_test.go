package pairlane_test

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	pairlane "pairlane/batch/go"
)

var curves = []pairlane.Curve{pairlane.BN254, pairlane.BLS12381}

func jobOf(r row) (job pairlane.Job) {
	for pair := range slices.Chunk(r.fields, 2) {
		job.Pairs = append(job.Pairs, pairlane.Pair{P: pairlane.EncodedG1(pair[0]), Q: pairlane.EncodedG2(pair[1])})
	}
	return job
}

func TestProductsAndChecksAreTheKnownOnes(t *testing.T) {
	onBoth(t, func(t *testing.T, on pairlane.Runner) {
		for _, curve := range curves {
			rows := rowsOf(string(curve)+".product.txt", "")
			values, _ := pairlane.Product(ctx, on, curve, pairlane.Standard, mapped(rows, jobOf))
			if !slices.Equal(mapped(values, hex.EncodeToString), expectedOf(rows)) {
				t.Errorf("the products on %s differ", curve)
			}
			rows = rowsOf(string(curve)+".check.txt", "")
			expect(t, pairlane.Check(ctx, on, curve, pairlane.Standard, mapped(rows, jobOf)), expectedOf(rows)...)
			expect(t, pairlane.CheckRandomized(ctx, on, curve, pairlane.Standard, mapped(rows, jobOf)), expectedOf(rows)...)
		}
	})
}

func testSums[K pairlane.Kind](t *testing.T, curve pairlane.Curve, group string) {
	for _, r := range rowsOf(string(curve)+".msm.txt", group) {
		jobs := []pairlane.MSMJob[K]{{}, {Packed: slices.Concat(r.fields...)}}
		for term := range slices.Chunk(r.fields, 2) {
			point := must(pairlane.Decode[K](curve, pairlane.Standard, term[0]))
			jobs[0].Terms = append(jobs[0].Terms, pairlane.Term[K]{Point: point, Scalar: [32]byte(term[1])})
		}
		sums, _ := pairlane.MSM(ctx, engine, curve, jobs)
		encoded := only(pairlane.MSMEncoded(ctx, batcher, curve, pairlane.Standard, jobs))
		if sums[0] != sums[1] || sums[0].String() != r.expected || hex.EncodeToString(encoded) != r.expected {
			t.Errorf("%s on %s: %v", r.label, curve, sums)
		}
	}
}

func TestMultiplicationsAreGnarkCryptos(t *testing.T) {
	for _, curve := range curves {
		testSums[pairlane.InG1](t, curve, "g1")
		testSums[pairlane.InG2](t, curve, "g2")
	}
}

func TestPointsAreEncodedAsGnarkDoes(t *testing.T) {
	for _, r := range rowsOf("bn254.gnark.txt", "g2") {
		point := only(pairlane.DecodeAll[pairlane.InG2](ctx, engine, pairlane.BN254, pairlane.Gnark, r.fields))
		write := point.Compress
		if strings.Contains(r.label, "uncompressed") {
			write = point.Encode
		}
		if hex.EncodeToString(point.Bytes()) != r.expected || !bytes.Equal(must(write(pairlane.Gnark)), r.fields[0]) ||
			point.IsInfinity() != strings.HasSuffix(r.label, "infinity") {
			t.Errorf("%s: %v", r.label, point)
		}
	}
	expectError(t, second(pairlane.Generator[pairlane.InG1](pairlane.BN254).Compress(pairlane.Standard)),
		pairlane.ErrInvalidArgument)
}

func TestPointsAddAndPair(t *testing.T) {
	const curve = pairlane.BLS12381
	p, q := pairlane.Generator[pairlane.InG1](curve), pairlane.Generator[pairlane.InG2](curve)
	if must(pairlane.Sum(curve, []pairlane.G1{p, p, p})).Sub(p) != p.Add(p) || p.Add(p) == p ||
		p.Add(p.Neg()) != must(pairlane.Sum[pairlane.InG1](curve, nil)) || !q.Sub(q).IsInfinity() {
		t.Error("the group law fails")
	}
	jobs := []pairlane.Job{
		{Pairs: []pairlane.Pair{{P: p.Add(p), Q: q}, {P: p, Q: q.Add(q).Neg()}}},
		{Pairs: []pairlane.Pair{{P: p, Q: q}}},
		{Pairs: []pairlane.Pair{{P: pairlane.G1{}, Q: q}}},
		{Pairs: []pairlane.Pair{{P: p}}},
	}
	expect(t, pairlane.Check(ctx, engine, curve, pairlane.EIP2537, jobs), "true", "false", "error:bad_length", "error:bad_length")
	expectError(t, jobs[0].Check(ctx, batcher, pairlane.BN254, pairlane.Standard), pairlane.ErrBadLength)
}

func TestAnErrorNamesItsPlace(t *testing.T) {
	calldata := append(make([]byte, 192+64), bytes.Repeat([]byte{1}, 128)...)
	err := pairlane.Job{Packed: calldata}.Check(ctx, engine, pairlane.BN254, pairlane.Standard)
	var fault *pairlane.Error
	if !errors.As(err, &fault) || fault.Pair != 1 || fault.Group != 2 || !errors.Is(err, pairlane.ErrNotOnCurve) ||
		err.Error() != "pair 2: the G2 point is not on the curve" {
		t.Errorf("%#v", err)
	}
}

func TestMisuseFailsEveryJob(t *testing.T) {
	onBoth(t, func(t *testing.T, on pairlane.Runner) {
		expect(t, pairlane.Check(ctx, on, "bn255", pairlane.Standard, make([]pairlane.Job, 2)),
			"error:invalid_argument", "error:invalid_argument")
		expect(t, pairlane.Check(ctx, on, pairlane.BN254, pairlane.Standard, nil))
	})
	for _, options := range []pairlane.Options{{Threads: -1}, {Threads: 1025}, {Weights: 7}, {Backend: "avx3"}} {
		expectError(t, second(pairlane.NewEngine(options)), pairlane.ErrInvalidArgument)
	}
	expectError(t, second(pairlane.NewBatcher(pairlane.Options{}, -time.Second)), pairlane.ErrInvalidArgument)
}

func TestACallEndsWithItsContext(t *testing.T) {
	job := jobOf(rowsOf("bls12-381.check.txt", "bilinearity")[0])
	single := must(pairlane.NewEngine(pairlane.Options{Threads: 1, Backend: "portable"}))
	slow := must(pairlane.NewBatcher(pairlane.Options{Threads: 1, Backend: "portable"}, 0))
	// Neither call could end by itself within its context's time.
	for _, on := range []pairlane.Runner{single, slow} {
		short, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
		for _, err := range pairlane.Check(short, on, pairlane.BLS12381, pairlane.Standard, slices.Repeat([]pairlane.Job{job}, 2000)) {
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Fatal(err)
			}
		}
		cancel()
	}
	runtime.GC() // of the abandoned call, and of the batcher that still holds its jobs
	expect(t, []error{job.Check(t.Context(), single, pairlane.BLS12381, pairlane.Standard)}, "true")
}
