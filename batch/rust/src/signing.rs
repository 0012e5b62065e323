use std::fmt;
use std::marker::PhantomData;

use crate::bls::{possession_suite, PublicKey, Signature, Signing, Suite};
use crate::curve::Array;
use crate::point::{infallible, Seal, Valid};
use crate::{ffi, Error, Point, Result};

/// A secret BLS key. It stays in the library's memory, which is wiped when the key is dropped.
///
/// Its calls run on the calling thread, are written not to branch on the key or index by it, and wipe the
/// memory that they used.
pub struct SecretKey<V: Signing>(ffi::Handle, PhantomData<V>);

impl<V: Signing> SecretKey<V> {
    /// From the operating system's randomness.
    pub fn generate() -> Result<Self> {
        // SAFETY: it makes a secret key.
        unsafe { Self::new(|out| ffi::pairlane_secret_key_generate(V::Key::GROUP, out)) }
    }

    /// The draft's KeyGen, as in EIP-2333 and blst's `key_gen`. The seed has at least 32 secret and random
    /// bytes. `info` has up to 1,022, and is usually empty.
    pub fn derive(seed: &[u8], info: &[u8]) -> Result<Self> {
        // SAFETY: it makes a secret key, from slices.
        unsafe {
            Self::new(|out| ffi::pairlane_secret_key_derive(V::Key::GROUP, seed.into(), info.into(), out))
        }
    }

    /// From 32 big-endian bytes, which must be from 1 to r - 1.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        // SAFETY: it makes a secret key, from a slice.
        unsafe { Self::new(|out| ffi::pairlane_secret_key_decode(V::Key::GROUP, bytes.into(), out)) }
    }

    /// Writes those bytes, and no other copy of them. They are the caller's to wipe.
    pub fn write_bytes(&self, out: &mut [u8; 32]) {
        // SAFETY: it writes 32 bytes.
        infallible(Error::check(unsafe { ffi::pairlane_secret_key_encode(self.0.get(), out.as_mut_ptr()) }));
    }

    /// The draft's SkToPk.
    pub fn public_key(&self) -> PublicKey<V> {
        // SAFETY: it writes `size` bytes.
        written(|out, size| unsafe { ffi::pairlane_secret_key_public(self.0.get(), out, size) })
    }

    /// The draft's Sign.
    ///
    /// # Panics
    /// If the suite names a hash or an encoding that BLS on bls12-381 lacks.
    pub fn sign(&self, message: &[u8], suite: &Suite<'_>) -> Signature<V> {
        self.sign_in(suite.to_ffi::<V>(), message)
    }

    /// The draft's PopProve.
    pub fn prove_possession(&self) -> Signature<V> {
        self.sign_in(possession_suite::<V>(), &[])
    }

    /// # Safety
    /// If `make` succeeds, it must have stored a secret key.
    unsafe fn new(make: impl FnOnce(*mut ffi::Pointer) -> ffi::Status) -> Result<Self> {
        // SAFETY: the caller has promised it.
        Ok(Self(unsafe { ffi::Handle::new(ffi::pairlane_secret_key_free, make) }?, PhantomData))
    }

    fn sign_in(&self, suite: ffi::Suite, message: &[u8]) -> Signature<V> {
        // SAFETY: the suite's pointers are valid, and it writes `size` bytes.
        written(|out, size| unsafe {
            ffi::pairlane_secret_key_sign(self.0.get(), suite, message.into(), out, size)
        })
    }
}

fn written<P: Point>(write: impl FnOnce(*mut u8, usize) -> ffi::Status) -> P {
    let mut bytes = P::Bytes::ZERO;
    infallible(Error::check(write(bytes.as_mut().as_mut_ptr(), P::Bytes::SIZE)));
    P::from_valid(bytes, Seal(()))
}

impl<V: Signing> fmt::Debug for SecretKey<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").finish_non_exhaustive()
    }
}
