//! Reads JSON for the C++ library, which is built here without a parser of its own.

use std::ffi::{c_char, c_void};
use std::slice;

use json_event_parser::{JsonEvent, SliceJsonParser};

use crate::ffi;

/// Call it before anything that may read JSON.
pub fn install() {
    // SAFETY: `read` does what bundle.h asks of a reader.
    unsafe { ffi::pairlane_bundle_read_json_with(read) }
}

unsafe extern "C" fn read(text: *const u8, size: usize, tree: *mut c_void) {
    // SAFETY: the library gives a text that is not empty, for the length of this call.
    for event in SliceJsonParser::new(unsafe { slice::from_raw_parts(text, size) }) {
        let (kind, text) = match &event {
            Ok(JsonEvent::String(text) | JsonEvent::Number(text) | JsonEvent::ObjectKey(text)) => {
                (b'"', &**text)
            }
            Ok(JsonEvent::Null) => (b'n', ""),
            Ok(JsonEvent::Boolean(_)) => (b'?', ""),
            Ok(JsonEvent::StartArray) => (b'[', ""),
            Ok(JsonEvent::StartObject) => (b'{', ""),
            Ok(JsonEvent::EndArray | JsonEvent::EndObject) => (b']', ""),
            Err(error) => {
                let offset = error.location().start.offset as usize;
                // SAFETY: the tree is this call's.
                return unsafe { ffi::pairlane_bundle_json_error(tree, offset) };
            }
        };
        // SAFETY: as above.
        if unsafe { ffi::pairlane_bundle_json_token(tree, kind as c_char, text.as_bytes().into()) } == 0 {
            return;
        }
    }
}
