//! What the crate uses of pairlane.h, flat.h and bundle.h, which say what these do.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr::{self, NonNull};

use crate::{Error, Result};

pub type Status = c_int;
pub type Name = *const c_char;
/// To a type that C keeps opaque.
pub type Pointer = *const c_void;

pub const BORROWED: u64 = 1 << 62;
pub const VALID: u64 = 1 << 63;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Bytes(*const u8, usize);

impl From<&[u8]> for Bytes {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len())
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Suite {
    pub dst: Bytes,
    pub scheme: Name,
    pub keys: c_int,
    pub uncompressed_signatures: c_int,
    pub curve: Name,
    pub encoding: Name,
    pub hash: Name,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct FlatResult {
    pub status: i32,
    pub is_true: i32,
    pub pair: i32,
    pub group: i32,
    pub message: [u8; 304],
}

impl FlatResult {
    pub const UNWRITTEN: Self = Self { status: -1, is_true: 0, pair: -1, group: 0, message: [0; 304] };
}

#[repr(C)]
pub struct Flat {
    pub engine: Pointer,
    pub batcher: Pointer,
    pub jobs: Bytes,
    pub count: usize,
    pub results: *mut FlatResult,
    pub values: *mut u8,
    pub value_size: usize,
    pub cancel: *const u32,
    pub done: Option<unsafe extern "C" fn(usize)>,
    pub context: usize,
}

pub type JsonReader = unsafe extern "C" fn(text: *const u8, size: usize, tree: *mut c_void);

extern "C" {
    pub fn pairlane_last_error() -> Name;
    pub fn pairlane_engine_new(
        threads: c_uint,
        backend: Name,
        cache_bytes: usize,
        out: *mut Pointer,
    ) -> Status;
    pub fn pairlane_engine_free(engine: Pointer);
    pub fn pairlane_batcher_new(
        threads: c_uint,
        backend: Name,
        cache_bytes: usize,
        max_delay_us: u64,
        out: *mut Pointer,
    ) -> Status;
    pub fn pairlane_batcher_free(batcher: Pointer);
    pub fn pairlane_groth16_key_new_with(
        engine: Pointer,
        format: Name,
        curve: Name,
        hash: Name,
        allow_forgeable: c_int,
        content: Bytes,
        out: *mut Pointer,
    ) -> Status;
    pub fn pairlane_groth16_key_free(key: Pointer);
    pub fn pairlane_kzg_setup_new(engine: Pointer, content: Bytes, out: *mut Pointer) -> Status;
    pub fn pairlane_kzg_setup_free(setup: Pointer);

    pub fn pairlane_bls_possession_suite(group: c_int) -> Suite;
    pub fn pairlane_secret_key_generate(group: c_int, out: *mut Pointer) -> Status;
    pub fn pairlane_secret_key_derive(group: c_int, seed: Bytes, info: Bytes, out: *mut Pointer) -> Status;
    pub fn pairlane_secret_key_decode(group: c_int, bytes: Bytes, out: *mut Pointer) -> Status;
    pub fn pairlane_secret_key_encode(key: Pointer, out: *mut u8) -> Status;
    pub fn pairlane_secret_key_free(key: Pointer);
    pub fn pairlane_secret_key_public(key: Pointer, out: *mut u8, size: usize) -> Status;
    pub fn pairlane_secret_key_sign(
        key: Pointer,
        suite: Suite,
        message: Bytes,
        out: *mut u8,
        size: usize,
    ) -> Status;

    pub fn pairlane_flat_generator(curve: Name, group: c_int, out: *mut u8, size: usize) -> Status;
    pub fn pairlane_flat_product(call: Flat, curve: Name, encoding: Name) -> Status;
    pub fn pairlane_flat_check(call: Flat, curve: Name, encoding: Name, weight_bits: c_uint) -> Status;
    pub fn pairlane_flat_msm(call: Flat, curve: Name, encoding: Name, group: c_int) -> Status;
    pub fn pairlane_flat_sum(
        call: Flat,
        curve: Name,
        encoding: Name,
        group: c_int,
        sum_encoding: Name,
    ) -> Status;
    pub fn pairlane_flat_verify_bls(call: Flat, suite: Suite, weight_bits: c_uint) -> Status;
    pub fn pairlane_flat_verify_groth16(call: Flat, key: Pointer, weight_bits: c_uint) -> Status;
    pub fn pairlane_flat_verify_kzg(call: Flat, setup: Pointer, weight_bits: c_uint) -> Status;
    pub fn pairlane_flat_verify_blobs(call: Flat, setup: Pointer, weight_bits: c_uint) -> Status;
    pub fn pairlane_flat_verify_cells(call: Flat, setup: Pointer, weight_bits: c_uint) -> Status;
    pub fn pairlane_flat_blob_to_kzg_commitment(call: Flat, setup: Pointer) -> Status;
    pub fn pairlane_flat_compute_blob_kzg_proof(call: Flat, setup: Pointer) -> Status;
    pub fn pairlane_flat_compute_kzg_proof(call: Flat, setup: Pointer) -> Status;
    pub fn pairlane_flat_compute_cells(call: Flat, setup: Pointer) -> Status;
    pub fn pairlane_flat_recover_cells(call: Flat, setup: Pointer) -> Status;

    pub fn pairlane_bundle_read_json_with(reader: JsonReader);
    pub fn pairlane_bundle_json_token(tree: *mut c_void, kind: c_char, text: Bytes) -> c_int;
    pub fn pairlane_bundle_json_error(tree: *mut c_void, offset: usize);
}

/// Owns one of the library's handles.
#[derive(Debug)]
pub struct Handle {
    pointer: NonNull<c_void>,
    free: unsafe extern "C" fn(Pointer),
}

// SAFETY: any number of threads may use a handle, and any may free it.
unsafe impl Send for Handle {}
// SAFETY: as above.
unsafe impl Sync for Handle {}

impl Handle {
    /// # Safety
    /// If `make` succeeds, it must have stored a handle that `free` frees.
    pub unsafe fn new(
        free: unsafe extern "C" fn(Pointer),
        make: impl FnOnce(*mut Pointer) -> Status,
    ) -> Result<Self> {
        let mut made = ptr::null();
        Error::check(make(&mut made))?;
        Ok(Self {
            pointer: NonNull::new(made.cast_mut()).expect("a call that succeeds gives a handle"),
            free,
        })
    }

    pub fn get(&self) -> Pointer {
        self.pointer.as_ptr()
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: `new` pairs the handle with its function, and nothing else frees it.
        unsafe { (self.free)(self.get()) }
    }
}
