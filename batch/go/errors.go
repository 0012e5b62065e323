package pairlane

// #include "pairlane/flat.h"
import "C"

import (
	"errors"
	"fmt"
	"runtime"
)

// ErrFalse is the verdict on an item that is well formed, and whose equation does not hold.
var ErrFalse = errors.New("the equation does not hold")

// A Code is a kind of fault. Test for one with [errors.Is].
type Code int

// The faults of one job.
const (
	ErrBadLength     Code = C.PAIRLANE_BAD_LENGTH
	ErrBadEncoding   Code = C.PAIRLANE_BAD_ENCODING // a value past its modulus, or invalid flag or padding bits
	ErrNotOnCurve    Code = C.PAIRLANE_NOT_ON_CURVE
	ErrNotInSubgroup Code = C.PAIRLANE_NOT_IN_SUBGROUP
	ErrBadInput      Code = C.PAIRLANE_BAD_INPUT // a fault of the job and not of a point, such as a wrong count
	ErrTooLarge      Code = C.PAIRLANE_TOO_LARGE
)

// The faults of a whole call, which say nothing about its jobs.
const (
	ErrInvalidArgument Code = C.PAIRLANE_INVALID_ARGUMENT // misuse, such as an encoding that the curve lacks
	ErrOutOfMemory     Code = C.PAIRLANE_OUT_OF_MEMORY
	ErrFailed          Code = C.PAIRLANE_FAILED // the system refused something, or a backend failed its self-test
)

// Error gives its name in the manual, such as "not_on_curve".
func (c Code) Error() string { return C.GoString(C.pairlane_status_name(C.pairlane_status(c))) }

// An Error says why a job has no answer.
type Error struct {
	Code    Code
	Message string // for people; its wording may change
	Pair    int    // the pair, term or part at fault, from 0, or else -1
	Group   int    // that of the point at fault, 1 or 2, or else 0
}

func (e *Error) Error() string {
	if e.Pair < 0 {
		return e.Message
	}
	return fmt.Sprintf("pair %d: %s", e.Pair+1, e.Message)
}

// Unwrap gives its [Code].
func (e *Error) Unwrap() error { return e.Code }

func newError(code Code, message string) error { return &Error{Code: code, Message: message, Pair: -1} }

func errorOf(result *C.pairlane_flat_result) error {
	if result.status == C.PAIRLANE_OK {
		return nil
	}
	return &Error{Code(result.status), C.GoString(&result.message[0]), int(result.pair), int(result.group)}
}

// checked makes a call that leaves the cause of its failure with the thread.
func checked(call func() C.pairlane_status) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if status := call(); status != C.PAIRLANE_OK {
		return newError(Code(status), C.GoString(C.pairlane_last_error()))
	}
	return nil
}

// must is for a call that only misuse, a lack of memory or a faulty CPU can fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic("pairlane: " + err.Error())
	}
	return value
}
