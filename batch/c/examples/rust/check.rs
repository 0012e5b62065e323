//! Two checks on bn254, through pairlane's C interface.
//!
//!     rustc --edition 2021 check.rs $(pkg-config --libs pairlane-c)

use std::ffi::{c_char, c_int, c_uint, c_void, CStr};
use std::ptr::{null, null_mut};

#[repr(C)]
struct Job {
    pairs: *const c_void,
    count: usize,
    packed: *const u8,
    packed_size: usize,
}

extern "C" {
    fn pairlane_engine_new(
        threads: c_uint,
        backend: *const c_char,
        cache: usize,
        out: *mut *mut c_void,
    ) -> c_int;
    fn pairlane_engine_free(engine: *mut c_void);
    fn pairlane_check(
        engine: *const c_void,
        curve: *const c_char,
        encoding: *const c_char,
        weight_bits: c_uint,
        jobs: *const Job,
        count: usize,
        out: *mut *mut c_void,
    ) -> c_int;
    fn pairlane_result_status(results: *const c_void, job: usize) -> c_int;
    fn pairlane_result_is_true(results: *const c_void, job: usize) -> c_int;
    fn pairlane_results_free(results: *mut c_void);
    fn pairlane_status_name(status: c_int) -> *const c_char;
    fn pairlane_last_error() -> *const c_char;
}

fn check(curve: &CStr, calldata: &[&[u8]]) -> Result<Vec<Result<bool, String>>, String> {
    let job = |bytes: &&[u8]| Job {
        pairs: null(),
        count: 0,
        packed: bytes.as_ptr(),
        packed_size: bytes.len(),
    };
    let jobs: Vec<Job> = calldata.iter().map(job).collect();
    let (mut engine, mut results) = (null_mut(), null_mut());
    // SAFETY: the jobs point into `calldata`, which outlives the call, and each handle is freed once.
    unsafe {
        let text = |pointer| CStr::from_ptr(pointer).to_string_lossy().into_owned();
        let mut status = pairlane_engine_new(0, null(), 0, &mut engine);
        if status == 0 {
            status = pairlane_check(
                engine,
                curve.as_ptr(),
                null(),
                0,
                jobs.as_ptr(),
                jobs.len(),
                &mut results,
            );
        }
        pairlane_engine_free(engine);
        if status != 0 {
            return Err(text(pairlane_last_error()));
        }
        let verdict = |job| match pairlane_result_status(results, job) {
            0 => Ok(pairlane_result_is_true(results, job) == 1),
            fault => Err(text(pairlane_status_name(fault))),
        };
        let verdicts = (0..jobs.len()).map(verdict).collect();
        pairlane_results_free(results);
        Ok(verdicts)
    }
}

fn main() -> Result<(), String> {
    // Calldata of one pair each: two points at infinity, and then (0, 1), which is not on the curve.
    let (good, mut bad) = ([0; 192], [0; 192]);
    bad[63] = 1;
    for verdict in check(c"bn254", &[&good, &bad])? {
        println!(
            "{}",
            verdict.map_or_else(|fault| fault, |holds| holds.to_string())
        );
    }
    Ok(())
}
