package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"context"
	"math"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// Weights are the random weights that fold a batch's equations into one. A true item is never called false.
type Weights int

// The choices of weights.
const (
	Weights64  Weights = iota // a false item is called true with a probability below 2^-60
	Weights128                // the same, below 2^-124
	NoWeights                 // each item is checked by itself
)

// Options are for an [Engine] or a [Batcher]. The zero value has the defaults.
type Options struct {
	// Threads is the most that compute at once, up to 1024. 0 means one for each CPU that the process may use.
	Threads int
	// Backend is a name such as "avx2-vertical". By default it is the fastest for the CPU and the jobs.
	Backend string
	// CacheBytes is the memory for keeping, from call to call, encoded keys and points of G2 that recur.
	CacheBytes int
	// Weights are for the verifiers and [CheckRandomized].
	Weights Weights
}

func (o Options) weightBits() (C.uint, error) {
	bits, ok := map[Weights]C.uint{Weights64: 64, Weights128: 128, NoWeights: 0}[o.Weights]
	if !ok || o.Threads < 0 || o.Threads > math.MaxInt32 || o.CacheBytes < 0 {
		return 0, newError(ErrInvalidArgument, "the threads, the cache or the weights are out of range")
	}
	return bits, nil
}

// An Engine computes batches across SIMD lanes and cores. Make one and share it: any number of goroutines may
// use it. Its threads end when it is collected. It is for public data: its time depends on the points.
//
// When a call's context ends, the call returns within a few milliseconds, unless it is building a table.
type Engine struct {
	handle     *handle
	weightBits C.uint
}

// NewEngine fails for options that are out of range, or a backend that is unknown or cannot run here.
func NewEngine(options Options) (*Engine, error) {
	bits, err := options.weightBits()
	if err != nil {
		return nil, err
	}
	made, err := newHandle(func(out unsafe.Pointer) C.pairlane_status {
		return C.pairlane_engine_new(C.uint(options.Threads), nameOf(options.Backend), C.size_t(options.CacheBytes),
			(**C.pairlane_engine)(out))
	}, func(engine unsafe.Pointer) { C.pairlane_engine_free((*C.pairlane_engine)(engine)) })
	if err != nil {
		return nil, err
	}
	return &Engine{made, bits}, nil
}

func (e *Engine) get() *C.pairlane_engine { return (*C.pairlane_engine)(e.handle.get()) }

func (e *Engine) run(ctx context.Context, r *request) (response, error) {
	defer runtime.KeepAlive(e.handle)
	call, arrays := r.start()
	call.engine = e.get()
	if ctx.Done() != nil {
		flag := new(uint32)
		defer context.AfterFunc(ctx, func() { atomic.StoreUint32(flag, 1) })()
		call.cancel = (*C.uint32_t)(flag)
	}
	if r.function(call, e.weightBits) == C.PAIRLANE_CANCELLED {
		return response{}, ctx.Err()
	}
	return arrays, nil
}
