package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"context"
	"encoding/binary"
	"runtime"
	"unsafe"
)

// Longer fields are not copied into the buffer.
const longestCopied = 1024

// A request is one flat call: its jobs, in the layout of flat.h, and the function that takes them.
type request struct {
	buffer    []byte
	borrowed  runtime.Pinner
	count     int
	valueSize int
	function  func(call C.pairlane_flat, weightBits C.uint) C.pairlane_status
}

func requestOf[T any](jobs []T, write func(T, *request)) *request {
	r := &request{count: len(jobs)}
	for k, job := range jobs {
		write(job, r)
		if k == 0 {
			// Most jobs are as long as the first, so this spares the buffer its growth.
			r.buffer = append(make([]byte, 0, min(len(r.buffer), longestCopied)*len(jobs)), r.buffer...)
		}
	}
	return r
}

func (r *request) number(value uint64) { r.buffer = binary.NativeEndian.AppendUint64(r.buffer, value) }

func (r *request) length(count int) { r.number(uint64(count)) }

func (r *request) bytes(fields ...[]byte) {
	for _, field := range fields {
		if len(field) <= longestCopied {
			r.length(len(field))
			r.buffer = append(r.buffer, field...)
			continue
		}
		r.borrowed.Pin(&field[0])
		r.number(uint64(len(field)) | C.PAIRLANE_FLAT_BORROWED)
		r.number(uint64(uintptr(unsafe.Pointer(&field[0]))))
	}
}

// A response has the arrays that a call writes.
type response struct {
	results []C.pairlane_flat_result
	values  []byte
}

// start gives the call, with nobody yet to compute it.
func (r *request) start() (C.pairlane_flat, response) {
	arrays := response{make([]C.pairlane_flat_result, r.count), make([]byte, r.count*r.valueSize)}
	return C.pairlane_flat{
		jobs:       bytesOf(r.buffer),
		count:      C.size_t(r.count),
		results:    unsafe.SliceData(arrays.results),
		values:     bytesOf(arrays.values).data,
		value_size: C.size_t(r.valueSize),
	}, arrays
}

// A Runner is an [*Engine] or a [*Batcher].
type Runner interface {
	// run fails only if the context ends. A call that fails gives its status to every result.
	run(context.Context, *request) (response, error)
}

func (r *request) answer(ctx context.Context, on Runner) (arrays response, errs []error) {
	defer r.borrowed.Unpin()
	err := ctx.Err()
	if err == nil && r.count > 0 {
		arrays, err = on.run(ctx, r)
	}
	errs = make([]error, r.count)
	for k := range errs {
		if errs[k] = err; err == nil {
			errs[k] = errorOf(&arrays.results[k])
		}
	}
	return arrays, errs
}

func (r *request) verdicts(ctx context.Context, on Runner) []error {
	arrays, errs := r.answer(ctx, on)
	for k, err := range errs {
		if err == nil && arrays.results[k].is_true != 1 {
			errs[k] = ErrFalse
		}
	}
	return errs
}

// valuesOf leaves the zero value for a job that has an error.
func valuesOf[T any](ctx context.Context, on Runner, r *request, size int, read func([]byte) T) ([]T, []error) {
	r.valueSize = size
	arrays, errs := r.answer(ctx, on)
	values := make([]T, r.count)
	for k, err := range errs {
		if err == nil {
			values[k] = read(arrays.values[k*size:][:size:size])
		}
	}
	return values, errs
}

func same(value []byte) []byte { return value }

func first[T any](values []T, errs []error) (T, error) { return values[0], errs[0] }

func bytesOf(bytes []byte) C.pairlane_bytes {
	return C.pairlane_bytes{data: (*C.uint8_t)(unsafe.SliceData(bytes)), size: C.size_t(len(bytes))}
}

// nameOf gives nil for no name, which stands for the default.
func nameOf[Name ~string](name Name) *C.char {
	if name == "" {
		return nil
	}
	return (*C.char)(unsafe.Pointer(unsafe.StringData(string(name) + "\x00")))
}
