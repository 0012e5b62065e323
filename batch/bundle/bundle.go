// Package bundle compiles the C++ library for pairlane/batch/go, and lends it a JSON parser.
package bundle

/*
#cgo CPPFLAGS: -I${SRCDIR}/../.. -I${SRCDIR}/../include -I${SRCDIR}/../../core/include
#cgo CXXFLAGS: -std=c++20 -O2 -g0 -fopenmp
#cgo LDFLAGS: -fopenmp -lcrypto

#include "bundle.h"

extern void pairlaneReadJSON(uint8_t* text, size_t size, void* tree);
*/
import "C"

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"unsafe"

	_ "pairlane/batch"
	_ "pairlane/core"
)

func init() {
	C.pairlane_bundle_read_json_with(C.pairlane_json_reader(C.pairlaneReadJSON))
}

// faultIn gives the offset of the first byte that cannot be part of one JSON value.
func faultIn(text []byte) int {
	decoder := json.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(new(json.RawMessage))
	var syntax *json.SyntaxError
	if errors.As(err, &syntax) {
		return int(syntax.Offset) - 1
	}
	if err != nil {
		return len(text)
	}
	return len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], " \t\r\n"))
}

//export pairlaneReadJSON
func pairlaneReadJSON(start *C.uint8_t, size C.size_t, tree unsafe.Pointer) {
	text := unsafe.Slice((*byte)(start), size)
	if !json.Valid(text) {
		C.pairlane_bundle_json_error(tree, C.size_t(faultIn(text)))
		return
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for {
		token, err := decoder.Token()
		if err != nil {
			if err != io.EOF {
				C.pairlane_bundle_json_error(tree, C.size_t(decoder.InputOffset()))
			}
			return
		}
		kind, content := '?', ""
		switch token := token.(type) {
		case nil:
			kind = 'n'
		case string:
			kind, content = '"', token
		case json.Number:
			kind, content = '"', token.String()
		case json.Delim:
			if kind = rune(token); kind == '}' {
				kind = ']'
			}
		}
		given := C.pairlane_bytes{data: (*C.uint8_t)(unsafe.StringData(content)), size: C.size_t(len(content))}
		if C.pairlane_bundle_json_token(tree, C.char(kind), given) == 0 {
			return
		}
	}
}
