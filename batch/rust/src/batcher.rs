use std::cell::UnsafeCell;
use std::ffi::c_uint;
use std::future::Future;
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::time::Duration;
use std::{fmt, mem};

use crate::request::Request;
use crate::{ffi, Options, Result, Verdict, Weights};

/// Verification for threads or tasks that have one item each. Their items share lanes and folds.
///
/// Make one and share it. A call copies its item and returns at once. Each of the batcher's threads takes
/// whatever has queued when it comes free, so by default no item waits for others. Dropping the batcher waits
/// for the items that it holds.
#[derive(Debug)]
pub struct Batcher {
    handle: ffi::Handle,
    weights: Weights,
}

impl Batcher {
    /// Starts `options.threads` threads of its own.
    pub fn new(options: &Options) -> Result<Self> {
        Self::with_max_delay(options, Duration::ZERO)
    }

    /// Items too few to fill a vector wait up to that long for more, which saves CPU time under a light load.
    /// It is at most a minute.
    pub fn with_max_delay(options: &Options, max_delay: Duration) -> Result<Self> {
        let backend = options.backend()?;
        let delay = max_delay.as_micros().try_into().unwrap_or(u64::MAX);
        // SAFETY: these are a batcher's two functions, and the name ends with a zero.
        let handle = unsafe {
            ffi::Handle::new(ffi::pairlane_batcher_free, |out| {
                ffi::pairlane_batcher_new(options.threads, backend.as_ptr(), options.cache_bytes, delay, out)
            })
        }?;
        Ok(Self { handle, weights: options.weights })
    }

    pub(crate) fn weight_bits(&self) -> c_uint {
        self.weights as c_uint
    }

    /// The request must have one job.
    pub(crate) fn submit(&self, request: &Request<'_>) -> Pending {
        let slot = Arc::new(Slot {
            result: UnsafeCell::new(ffi::FlatResult::UNWRITTEN),
            state: Mutex::new(State::Waiting(None)),
            came: Condvar::new(),
        });
        let context = Arc::into_raw(Arc::clone(&slot)) as usize;
        // SAFETY: `context` keeps the slot until `settle` takes it, which the library calls unless this fails.
        unsafe {
            if request.submit(&self.handle, slot.result.get(), settle, context) != 0 {
                settle(context);
            }
        }
        Pending(slot)
    }
}

enum State {
    Waiting(Option<Waker>),
    Done,
}

struct Slot {
    result: UnsafeCell<ffi::FlatResult>,
    state: Mutex<State>,
    came: Condvar,
}

// SAFETY: the result is written only before the state is Done, and read only after.
unsafe impl Sync for Slot {}

impl Slot {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn verdict(&self, state: &State) -> Option<Verdict> {
        // SAFETY: nothing writes the result once the state is Done.
        matches!(state, State::Done).then(|| unsafe { &*self.result.get() }.verdict())
    }
}

unsafe extern "C" fn settle(context: usize) {
    // SAFETY: `submit` made it with `into_raw`, and this is called once for each.
    let slot = unsafe { Arc::from_raw(context as *const Slot) };
    let before = mem::replace(&mut *slot.lock(), State::Done);
    slot.came.notify_one();
    if let State::Waiting(Some(waker)) = before {
        waker.wake();
    }
}

/// A verdict to come: `wait` for it, or `await` it under any runtime. Dropping it cancels nothing.
#[must_use = "the verdict is in it"]
pub struct Pending(Arc<Slot>);

impl Pending {
    /// Blocks this thread until the verdict has come.
    pub fn wait(self) -> Verdict {
        let mut state = self.0.lock();
        loop {
            if let Some(verdict) = self.0.verdict(&state) {
                return verdict;
            }
            state = self.0.came.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl Future for Pending {
    type Output = Verdict;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Verdict> {
        let mut state = self.0.lock();
        if let Some(verdict) = self.0.verdict(&state) {
            return Poll::Ready(verdict);
        }
        *state = State::Waiting(Some(context.waker().clone()));
        Poll::Pending
    }
}

impl fmt::Debug for Pending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pending").field(&self.0.verdict(&self.0.lock())).finish()
    }
}
