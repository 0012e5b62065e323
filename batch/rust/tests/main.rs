//! The crate's tests, on the known answers of tests/vectors. They are one program, which links once.

mod bls;
#[cfg(feature = "blst")]
mod blst_types;
#[cfg(feature = "c-kzg")]
mod c_kzg_suites;
mod groth16;
mod kzg;
mod pairing;
#[cfg(feature = "revm")]
mod precompiles;
mod vectors;
