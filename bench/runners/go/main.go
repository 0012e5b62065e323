// Command runner-go times gnark-crypto, blst, c-kzg-4844, go-eth-kzg and our own package.
// bench/README.md has the protocol.
//
// VARIANT is gnark, gnark-batched or blst.
package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	blst "github.com/supranational/blst/bindings/go"
)

type workload struct {
	curve, operation, points, variant string
	pairsPerJob, jobsPerCall          int
	input                             []byte
}

// jobs counts the jobs of the input, which must be a whole number of calls.
func (w workload) jobs(pairBytes int) int {
	callBytes := pairBytes * w.pairsPerJob * w.jobsPerCall
	require(callBytes > 0 && len(w.input) > 0 && len(w.input)%callBytes == 0,
		"the input is not a whole number of calls")
	return len(w.input) / callBytes * w.jobsPerCall
}

// A contestant is one library, set up for one workload.
type contestant struct {
	jobs  int
	reset func() // if set, runs before each pass, off the clock
	pass  func()
	isOne func(job int) bool
	value func(job int) []byte // in pairlane's encoding
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("runner-go: ")
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1) // timePass collects, off the clock
	blst.SetMaxProcs(1)

	switch args := os.Args[1:]; {
	case len(args) == 4 && args[0] == "verify":
		serve("check", verifyContestant(readRows(args[1]), args[2], must(strconv.Atoi(args[3]))))
	case len(args) == 4 && args[0] == "signatures" && args[2] == "blst":
		serve("check", signatureContestant(readRows(args[1]), must(strconv.Atoi(args[3])), blstKey, blstVerify))
	case len(args) == 4 && args[0] == "signatures" && args[2] == "gnark":
		serve("check", signatureContestant(readRows(args[1]), must(strconv.Atoi(args[3])), gnarkKey, gnarkVerify))
	case len(args) == 4 && args[0] == "package":
		serve("check", packageContestant(readRows(args[1]), args[2], must(strconv.Atoi(args[3]))))
	case len(args) == 2 && args[0] == "crowd":
		serve("check", blstCrowd(readRows(args[1])))
	case len(args) == 3 && args[0] == "keys":
		serve("check", keyContestant(readRows(args[1]), args[2]))
	case len(args) == 5 && args[0] == "msm":
		serve("msm", msmContestant(readRows(args[1]), args[2], args[3], args[4]))
	case len(args) == 6 && args[0] == "blobs":
		serveBlobs(readRows(args[1]), args[2], must(strconv.Atoi(args[3])), args[4], args[5])
	default:
		servePairings(readWorkload(args))
	}
}

func servePairings(w workload) {
	switch w.variant + " on " + w.curve {
	case "gnark on bn254", "gnark-batched on bn254":
		serve(w.operation, gnarkBN254.contestant(w))
	case "gnark on bls12-381", "gnark-batched on bls12-381":
		serve(w.operation, gnarkBLS12381.contestant(w))
	case "blst on bls12-381":
		serve(w.operation, blstContestant(w))
	default:
		log.Fatalf("no %s on %s", w.variant, w.curve)
	}
}

// A row is the hex tokens of one line of a file.
type row [][]byte

func readRows(path string) (rows []row) {
	for line := range strings.Lines(string(must(os.ReadFile(path)))) {
		var tokens row
		for token := range strings.FieldsSeq(line) {
			tokens = append(tokens, must(hex.DecodeString(token)))
		}
		rows = append(rows, tokens)
	}
	return rows
}

func readWorkload(args []string) workload {
	require(len(args) == 8 && args[7] == "1", "expected CURVE OPERATION POINTS PAIRS BATCH FILE VARIANT 1")
	return workload{
		curve:       args[0],
		operation:   args[1],
		points:      args[2],
		pairsPerJob: must(strconv.Atoi(args[3])),
		jobsPerCall: must(strconv.Atoi(args[4])),
		input:       must(os.ReadFile(args[5])),
		variant:     args[6],
	}
}

func serve(operation string, c contestant) {
	c.timePass()
	out := bufio.NewWriter(os.Stdout)
	for job := range c.jobs {
		if operation == "check" {
			fmt.Fprintln(out, c.isOne(job))
		} else {
			fmt.Fprintln(out, hex.EncodeToString(c.value(job)))
		}
	}
	require(out.Flush() == nil, "cannot write the answers")

	for requests := bufio.NewScanner(os.Stdin); requests.Scan(); {
		window := must(strconv.ParseFloat(requests.Text(), 64))
		elapsed, done := 0.0, 0
		for done == 0 || elapsed < window {
			elapsed += c.timePass()
			done += c.jobs
		}
		fmt.Println(elapsed / float64(done))
	}
}

func (c contestant) timePass() (seconds float64) {
	runtime.GC()
	if c.reset != nil {
		c.reset()
	}
	start := time.Now()
	c.pass()
	return time.Since(start).Seconds()
}

func require(condition bool, complaint string) {
	if !condition {
		log.Fatal(complaint)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
