package pairlane

/*
#include "pairlane/flat.h"

extern void pairlaneDone(uintptr_t context);
*/
import "C"

import (
	"context"
	"runtime"
	"runtime/cgo"
	"time"
	"unsafe"
)

// A Batcher is for goroutines that have one item each, or a few. The jobs of concurrent calls share lanes and
// folds, and a goroutine that waits holds no thread. Make one and share it. Its threads end when it is collected.
//
// Each of its threads takes whatever has queued when it comes free, so by default no job waits for others.
// When a call's context ends, the call returns at once, and its jobs are still computed.
type Batcher struct {
	handle     *handle
	weightBits C.uint
}

// NewBatcher starts options.Threads threads. With a maxDelay, which is at most a minute, jobs too few to fill a
// vector wait up to that long for more. That saves CPU time under a light load.
func NewBatcher(options Options, maxDelay time.Duration) (*Batcher, error) {
	bits, err := options.weightBits()
	if err != nil {
		return nil, err
	}
	made, err := newHandle(func(out unsafe.Pointer) C.pairlane_status {
		return C.pairlane_batcher_new(C.uint(options.Threads), nameOf(options.Backend), C.size_t(options.CacheBytes),
			C.uint64_t(maxDelay.Microseconds()), (**C.pairlane_batcher)(out))
	}, func(batcher unsafe.Pointer) {
		go C.pairlane_batcher_free((*C.pairlane_batcher)(batcher)) // it waits for its jobs, and a cleanup must not
	})
	if err != nil {
		return nil, err
	}
	return &Batcher{made, bits}, nil
}

// pending keeps a response's arrays in place until the library has written them.
type pending struct {
	arrays runtime.Pinner
	done   chan struct{}
}

//export pairlaneDone
func pairlaneDone(context C.uintptr_t) {
	waiting := cgo.Handle(context).Value().(*pending)
	cgo.Handle(context).Delete()
	waiting.arrays.Unpin()
	close(waiting.done)
}

func (b *Batcher) run(ctx context.Context, r *request) (response, error) {
	defer runtime.KeepAlive(b.handle)
	call, arrays := r.start()
	waiting := &pending{done: make(chan struct{})}
	waiting.arrays.Pin(call.results)
	waiting.arrays.Pin(call.values)
	call.batcher = (*C.pairlane_batcher)(b.handle.get())
	call.done, call.context = (*[0]byte)(C.pairlaneDone), C.uintptr_t(cgo.NewHandle(waiting))
	if r.function(call, b.weightBits) != C.PAIRLANE_OK {
		pairlaneDone(call.context)
	}
	select {
	case <-waiting.done:
		return arrays, nil
	case <-ctx.Done():
		return response{}, ctx.Err()
	}
}
