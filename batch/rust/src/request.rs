//! One flat call: its buffer of jobs, and the function that takes it.

use std::marker::PhantomData;
use std::ptr;

use crate::point::Given;
use crate::{ffi, Engine, Point, PointRef, Result, Verdict};

/// Longer fields are not copied into the buffer.
const LONGEST_COPIED: usize = 1024;

/// The buffer, in the layout of flat.h. It may point into bytes that live for `'a`.
#[derive(Default)]
pub struct Jobs<'a> {
    buffer: Vec<u8>,
    count: usize,
    borrowed: PhantomData<&'a [u8]>,
}

impl<'a> Jobs<'a> {
    pub fn of<T>(items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) -> Self {
        let mut jobs = Self::default();
        for item in items {
            write(&mut jobs, item);
            jobs.count += 1;
        }
        jobs
    }

    pub fn number(&mut self, number: u64) -> &mut Self {
        self.buffer.extend(number.to_ne_bytes());
        self
    }

    pub fn bytes(&mut self, bytes: &'a [u8]) -> &mut Self {
        if bytes.len() > LONGEST_COPIED {
            return self.number(bytes.len() as u64 | ffi::BORROWED).number(bytes.as_ptr() as u64);
        }
        self.number(bytes.len() as u64).buffer.extend(bytes);
        self
    }

    pub fn valid<P: Point>(&mut self, point: &P) -> &mut Self {
        self.number(point.bytes().len() as u64 | ffi::VALID).buffer.extend(point.bytes());
        self
    }

    pub fn point<P: Point>(&mut self, point: PointRef<'a, P>) -> &mut Self {
        match point.0 {
            Given::Encoded(bytes) => self.bytes(bytes),
            Given::Valid(point) => self.valid(point),
        }
    }

    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) -> &mut Self {
        let place = self.buffer.len();
        self.number(0);
        let count = items.into_iter().map(|item| write(self, item)).count() as u64;
        self.buffer[place..][..8].copy_from_slice(&count.to_ne_bytes());
        self
    }
}

pub struct Request<'a> {
    jobs: Jobs<'a>,
    function: Box<dyn Fn(ffi::Flat) -> ffi::Status + 'a>,
}

impl<'a> Request<'a> {
    /// The function gets a call whose pointers are all valid. The library checks the layout and the sizes.
    pub fn new(jobs: Jobs<'a>, function: impl Fn(ffi::Flat) -> ffi::Status + 'a) -> Self {
        Self { jobs, function: Box::new(function) }
    }

    /// The call, for verdicts, with nobody yet to compute it.
    fn call(&self, results: *mut ffi::FlatResult) -> ffi::Flat {
        ffi::Flat {
            engine: ptr::null(),
            batcher: ptr::null(),
            jobs: self.jobs.buffer.as_slice().into(),
            count: self.jobs.count,
            results,
            values: ptr::null_mut(),
            value_size: 0,
            cancel: ptr::null(),
            done: None,
            context: 0,
        }
    }

    // The status is not read, as a call that fails gives it to every result.
    fn run(&self, engine: Option<&Engine>, value_size: usize) -> (Vec<ffi::FlatResult>, Vec<u8>) {
        let mut results = vec![ffi::FlatResult::UNWRITTEN; self.jobs.count];
        let mut values = vec![0; self.jobs.count * value_size];
        (self.function)(ffi::Flat {
            engine: engine.map_or(ptr::null(), Engine::handle),
            values: values.as_mut_ptr(),
            value_size,
            ..self.call(results.as_mut_ptr())
        });
        (results, values)
    }

    pub fn verdicts(&self, engine: &Engine) -> Vec<Verdict> {
        self.run(Some(engine), 0).0.iter().map(ffi::FlatResult::verdict).collect()
    }

    pub fn values<T>(
        &self,
        engine: Option<&Engine>,
        size: usize,
        read: impl Fn(&[u8]) -> T,
    ) -> Vec<Result<T>> {
        let (results, values) = self.run(engine, size);
        results
            .iter()
            .zip(values.chunks(size))
            .map(|(result, value)| result.check().map(|()| read(value)))
            .collect()
    }

    /// # Safety
    /// There must be one job. `result` must stay valid, and unread, until `done` is called or this fails.
    pub unsafe fn submit(
        &self,
        batcher: &ffi::Handle,
        result: *mut ffi::FlatResult,
        done: unsafe extern "C" fn(usize),
        context: usize,
    ) -> ffi::Status {
        (self.function)(ffi::Flat { batcher: batcher.get(), done: Some(done), context, ..self.call(result) })
    }
}

/// The result of a batch of one.
pub fn only<T>(mut results: Vec<T>) -> T {
    results.swap_remove(0)
}
