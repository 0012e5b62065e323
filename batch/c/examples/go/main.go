// Two checks on bn254, through pairlane's C interface.
package main

// #cgo pkg-config: pairlane-c
// #include <stdlib.h>
// #include <pairlane/pairlane.h>
import "C"

import (
	"errors"
	"fmt"
	"log"
	"runtime"
	"unsafe"
)

func check(curve string, calldata [][]byte) ([]string, error) {
	runtime.LockOSThread() // the last error is the thread's
	defer runtime.UnlockOSThread()

	var engine *C.pairlane_engine
	if C.pairlane_engine_new(0, nil, 0, &engine) != C.PAIRLANE_OK {
		return nil, errors.New(C.GoString(C.pairlane_last_error()))
	}
	defer C.pairlane_engine_free(engine)

	var pins runtime.Pinner
	defer pins.Unpin()
	jobs := make([]C.pairlane_job, len(calldata))
	for i, bytes := range calldata {
		if len(bytes) > 0 {
			pins.Pin(&bytes[0])
			jobs[i].packed = C.pairlane_bytes{data: (*C.uint8_t)(&bytes[0]), size: C.size_t(len(bytes))}
		}
	}
	name := C.CString(curve)
	defer C.free(unsafe.Pointer(name))

	var results *C.pairlane_results
	if C.pairlane_check(engine, name, nil, 0, unsafe.SliceData(jobs), C.size_t(len(jobs)), &results) != C.PAIRLANE_OK {
		return nil, errors.New(C.GoString(C.pairlane_last_error()))
	}
	defer C.pairlane_results_free(results)

	answers := make([]string, len(jobs))
	for i := range answers {
		answers[i] = fmt.Sprint(C.pairlane_result_is_true(results, C.size_t(i)) == 1)
		if fault := C.pairlane_result_status(results, C.size_t(i)); fault != C.PAIRLANE_OK {
			answers[i] = C.GoString(C.pairlane_status_name(fault))
		}
	}
	return answers, nil
}

func main() {
	// Calldata of one pair each: two points at infinity, and then (0, 1), which is not on the curve.
	good, bad := make([]byte, 192), make([]byte, 192)
	bad[63] = 1
	answers, err := check("bn254", [][]byte{good, bad})
	if err != nil {
		log.Fatal(err)
	}
	for _, answer := range answers {
		fmt.Println(answer)
	}
}
