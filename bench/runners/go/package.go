package main

import (
	"context"
	"errors"
	"runtime"
	"sync"

	blst "github.com/supranational/blst/bindings/go"

	pairlane "pairlane/batch/go"
)

// crowdContestant verifies each item on a goroutine of its own, on two cores.
func crowdContestant(jobs int, verify func(job int) bool) contestant {
	runtime.GOMAXPROCS(2)
	verdicts := make([]bool, jobs)
	return contestant{
		jobs: jobs,
		pass: func() {
			var all sync.WaitGroup
			for job := range jobs {
				all.Go(func() { verdicts[job] = verify(job) })
			}
			all.Wait()
		},
		isOne: func(job int) bool { return verdicts[job] },
	}
}

// blstCrowd takes rows of KEY MESSAGE SIGNATURE, and validates the keys off the clock.
func blstCrowd(rows []row) contestant {
	items := make([]signed[*blst.P1Affine], len(rows))
	for k, r := range rows {
		items[k] = signed[*blst.P1Affine]{[]*blst.P1Affine{blstKey(r[0])}, r[1], r[2]}
	}
	return crowdContestant(len(rows), func(job int) bool { return blstVerify(items[job:][:1]) })
}

type (
	encodedKey       = pairlane.EncodedKey[pairlane.MinPk]
	encodedSignature = pairlane.EncodedSignature[pairlane.MinPk]
)

func batcherCrowd(rows []row) contestant {
	batcher := must(pairlane.NewBatcher(pairlane.Options{Threads: 2}, 0))
	keys := make([]pairlane.PublicKey[pairlane.MinPk], len(rows))
	for k, r := range rows {
		keys[k] = must(pairlane.ParsePublicKey[pairlane.MinPk](r[0]))
	}
	return crowdContestant(len(rows), func(job int) bool {
		item := pairlane.NewItem(keys[job], rows[job][1], encodedSignature(rows[job][2]))
		return item.Verify(context.Background(), batcher, pairlane.Suite{}) == nil
	})
}

// packageContestant times pairlane's own Go package, on the rows of runner-verify.
func packageContestant(rows []row, workload string, batch int) contestant {
	if workload == "crowd" {
		return batcherCrowd(rows)
	}
	engine := must(pairlane.NewEngine(pairlane.Options{Threads: 1}))
	return batchContestant(rows, batch, func(rows []row) bool {
		if workload == "check" {
			jobs := make([]pairlane.Job, len(rows))
			for k, r := range rows {
				jobs[k].Pairs = []pairlane.Pair{
					{P: pairlane.EncodedG1(r[0]), Q: pairlane.EncodedG2(r[1])},
					{P: pairlane.EncodedG1(r[2]), Q: pairlane.EncodedG2(r[3])},
				}
			}
			return errors.Join(pairlane.CheckRandomized(context.Background(), engine, pairlane.BN254, pairlane.Standard, jobs)...) == nil
		}
		items := make([]pairlane.Item[pairlane.MinPk], len(rows))
		for k, r := range rows {
			items[k] = pairlane.NewItem(encodedKey(r[0]), r[1], encodedSignature(r[2]))
		}
		return errors.Join(pairlane.VerifyBLS(context.Background(), engine, pairlane.Suite{}, items)...) == nil
	})
}
