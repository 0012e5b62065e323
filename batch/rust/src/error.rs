use std::ffi::CStr;
use std::fmt;

use crate::ffi;

/// A value, or why a job has none.
pub type Result<T> = std::result::Result<T, Error>;

/// `Ok` only for a check or a verification that holds, so `?` and `is_ok` are safe. One that is well formed
/// and does not hold is [`ErrorKind::False`].
pub type Verdict = Result<()>;

/// What went wrong. The last three are faults of a whole call, and say nothing about the job.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The item is well formed, and its equation does not hold.
    False,
    /// A field has the wrong number of bytes.
    BadLength,
    /// A coordinate or a scalar is past its modulus, or flag or padding bits are invalid.
    BadEncoding,
    /// A point is not on the curve.
    NotOnCurve,
    /// A point is on the curve, but not in the order-r subgroup.
    NotInSubgroup,
    /// A fault of the job and not of a point's bytes, such as a wrong count.
    BadInput,
    /// The job is past a documented limit.
    TooLarge,
    /// Misuse, such as an encoding that the curve lacks.
    InvalidArgument,
    /// There was not enough memory.
    OutOfMemory,
    /// The system refused something, or a backend failed its self-test.
    Failed,
}

/// Why a job has no value, or is not true. A bad job changes no other result.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    pair: Option<usize>,
    group: Option<u8>,
}

impl Error {
    /// The kind of fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The pair, term or part at fault, counted from 0 within its job.
    pub fn pair(&self) -> Option<usize> {
        self.pair
    }

    /// The group of the point at fault: 1 or 2.
    pub fn group(&self) -> Option<u8> {
        self.group
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), pair: None, group: None }
    }

    fn with_status(status: ffi::Status, message: &CStr) -> Self {
        let kind = match status {
            1 => ErrorKind::BadLength,
            2 => ErrorKind::BadEncoding,
            3 => ErrorKind::NotOnCurve,
            4 => ErrorKind::NotInSubgroup,
            5 => ErrorKind::BadInput,
            6 => ErrorKind::TooLarge,
            100 => ErrorKind::InvalidArgument,
            101 => ErrorKind::OutOfMemory,
            _ => ErrorKind::Failed,
        };
        Self::new(kind, message.to_string_lossy())
    }

    /// For the status of this thread's last call.
    pub(crate) fn check(status: ffi::Status) -> Result<()> {
        if status == 0 {
            return Ok(());
        }
        // SAFETY: the text ends with a zero, and lasts until this thread's next failure.
        Err(Self::with_status(status, unsafe { CStr::from_ptr(ffi::pairlane_last_error()) }))
    }
}

impl ffi::FlatResult {
    pub(crate) fn check(&self) -> Result<()> {
        if self.status == 0 {
            return Ok(());
        }
        Err(Error {
            pair: self.pair.try_into().ok(),
            group: self.group.try_into().ok().filter(|&group| group != 0),
            ..Error::with_status(self.status, CStr::from_bytes_until_nul(&self.message).unwrap_or_default())
        })
    }

    pub(crate) fn verdict(&self) -> Verdict {
        self.check()?;
        if self.is_true == 1 {
            Ok(())
        } else {
            Err(Error::new(ErrorKind::False, "the equation does not hold"))
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pair {
            Some(pair) => write!(f, "pair {}: {}", pair + 1, self.message),
            None => f.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}
