package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"runtime"
	"unsafe"
)

// A handle owns one of the library's. The exported types only point to it, so a copy of one is as good.
// Whoever takes the pointer keeps the handle alive until the library has returned.
type handle struct{ pointer unsafe.Pointer }

// newHandle makes a call that stores a pointer, which free is given when the handle is collected.
func newHandle(create func(out unsafe.Pointer) C.pairlane_status, free func(unsafe.Pointer)) (*handle, error) {
	h := new(handle)
	if err := checked(func() C.pairlane_status { return create(unsafe.Pointer(&h.pointer)) }); err != nil {
		return nil, err
	}
	runtime.AddCleanup(h, free, h.pointer)
	return h, nil
}

func (h *handle) get() unsafe.Pointer {
	if h == nil {
		return nil
	}
	return h.pointer
}
