//! Cryptographic pairings in batches, across SIMD lanes and cores, on bn254 and bls12-381.
//!
//! An [`Engine`] takes a batch and gives one result for each job. A [`Batcher`] takes one item from each of
//! many threads or tasks, and makes the batches itself.
//!
//! ```
//! use pairlane::bls::{min_pk::SecretKey, Item, Suite};
//!
//! let (secret, suite) = (SecretKey::generate()?, Suite::default());
//! let (key, signature) = (secret.public_key(), secret.sign(b"hello", &suite));
//! let items = [Item::new(&key, b"hello", &signature), Item::new(&key, b"other", &signature)];
//! let verdicts = pairlane::Engine::shared().verify_bls(&items, &suite);
//! assert!(verdicts[0].is_ok() && verdicts[1].is_err());
//! # Ok::<(), pairlane::Error>(())
//! ```
//!
//! The features `blst`, `c-kzg` and `revm` add adapters for those crates.

mod batcher;
pub mod bls;
#[cfg(feature = "blst")]
mod blst;
#[cfg(feature = "c-kzg")]
pub mod c_kzg;
mod curve;
mod engine;
mod error;
mod ffi;
pub mod groth16;
mod json;
pub mod kzg;
mod pairing;
mod point;
mod request;
#[cfg(feature = "revm")]
pub mod revm;
mod signing;

pub use batcher::{Batcher, Pending};
pub use curve::{bls12_381, bn254, Curve, Encoding};
pub use engine::{Engine, Options, Weights};
pub use error::{Error, ErrorKind, Result, Verdict};
pub use pairing::{Gt, Job, Msm};
pub use point::{Point, PointRef, G1, G2};
