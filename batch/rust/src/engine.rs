use std::ffi::{c_uint, CString};
use std::sync::OnceLock;

use crate::{ffi, Error, ErrorKind, Result};

/// The random weights that fold a batch's equations into one. A true item is never called false.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub enum Weights {
    /// A false item is called true with a probability below 2^-60.
    #[default]
    Bits64 = 64,
    /// The same, below 2^-124.
    Bits128 = 128,
    /// Each item is checked by itself.
    None = 0,
}

/// For an [`Engine`] or a [`Batcher`](crate::Batcher). Change those of `Options::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The most threads that compute at once, up to 1024. 0 means one for each CPU that the process may use.
    pub threads: u32,
    /// Such as `"avx2-vertical"`. By default the fastest for the CPU and the number of jobs.
    pub backend: Option<String>,
    /// Memory for keeping, from call to call, encoded keys and points of G2 that recur. 0 keeps none.
    pub cache_bytes: usize,
    /// For the verifiers and `check_randomized`.
    pub weights: Weights,
}

impl Options {
    pub(crate) fn backend(&self) -> Result<CString> {
        CString::new(self.backend.as_deref().unwrap_or("auto"))
            .map_err(|_| Error::new(ErrorKind::InvalidArgument, "the backend's name holds a zero byte"))
    }
}

/// Computes batches across SIMD lanes and cores. Make one and share it: any number of threads may call it.
///
/// Every call gives one result for each job, in order. It is for public data: its time depends on the points.
#[derive(Debug)]
pub struct Engine {
    handle: ffi::Handle,
    weights: Weights,
}

impl Engine {
    /// Fails for too many threads, or a backend that is unknown or cannot run here.
    pub fn new(options: &Options) -> Result<Self> {
        let backend = options.backend()?;
        // SAFETY: these are an engine's two functions, and the name ends with a zero.
        let handle = unsafe {
            ffi::Handle::new(ffi::pairlane_engine_free, |out| {
                ffi::pairlane_engine_new(options.threads, backend.as_ptr(), options.cache_bytes, out)
            })
        }?;
        Ok(Self { handle, weights: options.weights })
    }

    /// One for the whole process, with the default options.
    ///
    /// # Panics
    /// If the environment's `PAIRLANE_MAX_ISA` has no meaning.
    pub fn shared() -> &'static Self {
        static SHARED: OnceLock<Engine> = OnceLock::new();
        SHARED.get_or_init(|| {
            Self::new(&Options::default()).unwrap_or_else(|error| panic!("pairlane: {error}"))
        })
    }

    pub(crate) fn handle(&self) -> ffi::Pointer {
        self.handle.get()
    }

    pub(crate) fn weight_bits(&self) -> c_uint {
        self.weights as c_uint
    }
}
