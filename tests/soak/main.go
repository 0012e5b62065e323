// Command soak gives pairlane seeded random pairings, checks and blobs, and compares each answer with a peer's.
// It stops at the first difference.
package main

import (
	"bytes"
	"encoding/hex"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// A job is G1, G2, G1, G2, ...
type job [][]byte

type round struct {
	peer  peer
	verb  string
	flags []string
	jobs  []job
}

func main() {
	log.SetFlags(0)
	command := flag.String("command", "build/bin/pairlane", "the program under test")
	count := flag.Int("count", 1_000_000, "how many pairings and checks, at least")
	blobs := flag.Int("blobs", 1000, "how many blobs, at least")
	seed := flag.Uint64("seed", 1, "which jobs")
	flag.Parse()

	loadSetup()
	soak(*blobs, "blobs", *seed, func(random *rand.Rand, name string) (int, []string) {
		size := 1 + random.IntN(24)
		return size, compareBlobs(*command, name, random, size)
	})
	soak(*count, "jobs", *seed, func(random *rand.Rand, name string) (int, []string) {
		r := plan(*command, random)
		return len(r.jobs), r.compare(*command, name)
	})
}

// soak plays rounds on every core until their sizes add up to `count`. A round also gives the kind of each answer.
func soak(count int, unit string, seed uint64, play func(random *rand.Rand, name string) (int, []string)) {
	var done, rounds atomic.Int64
	var lock sync.Mutex
	tally := map[string]int{}
	var workers sync.WaitGroup
	for range runtime.NumCPU() {
		workers.Go(func() {
			for done.Load() < int64(count) {
				number := uint64(rounds.Add(1))
				size, outcomes := play(rand.New(rand.NewPCG(seed, number)), fmt.Sprintf("seed %d, round %d", seed, number))
				done.Add(int64(size))
				lock.Lock()
				for _, outcome := range outcomes {
					tally[outcome]++
				}
				lock.Unlock()
			}
		})
	}
	workers.Wait()
	fmt.Printf("%d %s in %d rounds, with no difference: %v\n", done.Load(), unit, rounds.Load(), tally)
}

func randomBackend(command, curve string, random *rand.Rand) string {
	backends := strings.Fields(string(must(exec.Command(command, "backends", "--curve", curve).Output())))
	return backends[random.IntN(len(backends))]
}

func run(command, name string, arguments []string, input *bytes.Buffer, jobs int) []string {
	process := exec.Command(command, arguments...)
	process.Stdin = input
	output, err := process.Output()
	answers := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	if len(answers) != jobs {
		log.Fatalf("%s: %d answers to %d jobs (%v)", name, len(answers), jobs, err)
	}
	return answers
}

// plan gives most rounds to the backends that `auto` picks, and small ones to each of the others.
func plan(command string, random *rand.Rand) round {
	r := round{peer: peers[random.IntN(len(peers))], verb: []string{"pair", "check"}[random.IntN(2)]}
	r.flags = []string{"--curve", r.peer.curve, "--threads", strconv.Itoa(1 + random.IntN(2))}
	size := 1 + random.IntN(4000)
	if random.IntN(2) == 0 {
		r.flags = append(r.flags, "--backend", randomBackend(command, r.peer.curve, random))
		size = 1 + size/16
	}
	if r.verb == "check" && random.IntN(2) == 0 {
		r.flags = append(r.flags, "--randomized")
	}
	points := r.peer.points(random)
	falseOneIn := []int{2, 20, 1000}[random.IntN(3)]
	for range size {
		next := points()
		if r.verb == "pair" {
			next = next[:2]
		}
		if len(r.jobs) > 0 && random.IntN(falseOneIn) == 0 {
			k := random.IntN(len(next))
			next[k] = r.jobs[random.IntN(len(r.jobs))][k]
		}
		if random.IntN(100) == 0 {
			k := random.IntN(len(next))
			next[k] = r.peer.oddPoint(random, k%2, slices.Clone(next[k]))
		}
		r.jobs = append(r.jobs, next)
	}
	return r
}

// compare returns the kind of each answer.
func (r round) compare(command, name string) (outcomes []string) {
	var input bytes.Buffer
	for _, points := range r.jobs {
		for _, point := range points {
			fmt.Fprintf(&input, "%x ", point)
		}
		input.WriteByte('\n')
	}
	lines := strings.Split(input.String(), "\n")
	answers := run(command, name, append([]string{r.verb}, r.flags...), &input, len(r.jobs))
	for i, points := range r.jobs {
		value := r.peer.product(points)
		expected, outcome := hex.EncodeToString(value), "value"
		if value == nil {
			expected, outcome = "error", "error"
		} else if r.verb == "check" {
			expected = strconv.FormatBool(strings.TrimLeft(expected, "0") == "1")
			outcome = expected
		}
		if got, _, _ := strings.Cut(answers[i], ":"); got != expected {
			log.Fatalf("%s, %s %v, job %d:\n%s\ngave %s\nnot  %s", name, r.verb, r.flags, i+1, lines[i], answers[i], expected)
		}
		outcomes = append(outcomes, r.peer.curve+" "+r.verb+" "+outcome)
	}
	return outcomes
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
