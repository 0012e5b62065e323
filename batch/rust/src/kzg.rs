//! KZG openings, and Ethereum's blobs and cells: the polynomial commitments of EIP-4844 and EIP-7594.
//!
//! Points are compressed and may be infinity. A field element is 32 bytes, big-endian, below r. Fields are
//! slices, and one of the wrong length is its job's error.

use std::ffi::c_uint;
use std::{ptr, slice};

use crate::curve::Array;
use crate::request::{Jobs, Request};
use crate::{ffi, json, Batcher, Engine, Pending, Result, Verdict};

/// 4,096 field elements.
pub const BYTES_PER_BLOB: usize = 131_072;
/// 64 field elements.
pub const BYTES_PER_CELL: usize = 2048;
/// The cells of an extended blob. Any half of them recover the rest.
pub const CELLS_PER_EXT_BLOB: usize = 128;
const BYTES_OF_CELLS: usize = CELLS_PER_EXT_BLOB * BYTES_PER_CELL;

/// A compressed point of G1.
pub type Commitment = [u8; 48];
/// The same.
pub type Proof = [u8; 48];
/// One of the parts of an extended blob.
pub type Cell = [u8; BYTES_PER_CELL];

/// A trusted setup. Any number of threads may use it. Its tables are built when they are first needed.
#[derive(Debug)]
pub struct Setup(Option<ffi::Handle>);

impl Setup {
    /// That of Ethereum's ceremony, which is built in.
    pub const fn ethereum() -> Self {
        Self(None)
    }

    /// Validates the content of a `trusted_setup.txt`, or of the specification's JSON.
    pub fn read(engine: &Engine, content: &[u8]) -> Result<Self> {
        json::install();
        // SAFETY: these are a setup's two functions.
        let handle = unsafe {
            ffi::Handle::new(ffi::pairlane_kzg_setup_free, |out| {
                ffi::pairlane_kzg_setup_new(engine.handle(), content.into(), out)
            })
        }?;
        Ok(Self(Some(handle)))
    }

    fn handle(&self) -> ffi::Pointer {
        self.0.as_ref().map_or(ptr::null(), ffi::Handle::get)
    }

    fn verifying<'a>(&'a self, jobs: Jobs<'a>, verify: Verifier, weight_bits: c_uint) -> Request<'a> {
        // SAFETY: the handle is a setup's, or null for Ethereum's.
        Request::new(jobs, move |call| unsafe { verify(call, self.handle(), weight_bits) })
    }

    fn computing<'a>(&'a self, jobs: Jobs<'a>, compute: Prover) -> Request<'a> {
        // SAFETY: as above.
        Request::new(jobs, move |call| unsafe { compute(call, self.handle()) })
    }
}

type Verifier = unsafe extern "C" fn(ffi::Flat, ffi::Pointer, c_uint) -> ffi::Status;
type Prover = unsafe extern "C" fn(ffi::Flat, ffi::Pointer) -> ffi::Status;

/// The claim that the committed polynomial has the value y at z.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Opening<'a> {
    pub commitment: &'a [u8],
    pub z: &'a [u8],
    pub y: &'a [u8],
    pub proof: &'a [u8],
}

/// The claim that the commitment is the blob's.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct BlobProof<'a> {
    pub blob: &'a [u8],
    pub commitment: &'a [u8],
    pub proof: &'a [u8],
}

/// The claim that the committed blob has that cell at that index, which is its column.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct CellProof<'a> {
    pub commitment: &'a [u8],
    pub index: u64,
    pub cell: &'a [u8],
    pub proof: &'a [u8],
}

/// All 128 of each, in order.
#[derive(Clone, Debug, Eq, PartialEq)]
#[allow(missing_docs)]
pub struct CellsAndProofs {
    pub cells: Vec<Cell>,
    pub proofs: Vec<Proof>,
}

impl CellsAndProofs {
    const SIZE: usize = BYTES_OF_CELLS + CELLS_PER_EXT_BLOB * Proof::SIZE;

    fn read(value: &[u8]) -> Self {
        Self { cells: split(&value[..BYTES_OF_CELLS]), proofs: split(&value[BYTES_OF_CELLS..]) }
    }
}

fn split<T: Array>(bytes: &[u8]) -> Vec<T> {
    bytes.chunks(T::SIZE).map(T::copy_of).collect()
}

fn openings<'a>(items: &[Opening<'a>], setup: &'a Setup, weight_bits: c_uint) -> Request<'a> {
    let jobs =
        Jobs::of(items, |jobs, it| _ = jobs.bytes(it.commitment).bytes(it.z).bytes(it.y).bytes(it.proof));
    setup.verifying(jobs, ffi::pairlane_flat_verify_kzg, weight_bits)
}

fn blob_proofs<'a>(items: &[BlobProof<'a>], setup: &'a Setup, weight_bits: c_uint) -> Request<'a> {
    let jobs = Jobs::of(items, |jobs, it| _ = jobs.bytes(it.blob).bytes(it.commitment).bytes(it.proof));
    setup.verifying(jobs, ffi::pairlane_flat_verify_blobs, weight_bits)
}

fn cell_proofs<'a>(items: &[CellProof<'a>], setup: &'a Setup, weight_bits: c_uint) -> Request<'a> {
    let jobs = Jobs::of(items, |jobs, it| {
        _ = jobs.bytes(it.commitment).number(it.index).bytes(it.cell).bytes(it.proof)
    });
    setup.verifying(jobs, ffi::pairlane_flat_verify_cells, weight_bits)
}

fn blobs(blobs: &[impl AsRef<[u8]>]) -> Jobs<'_> {
    Jobs::of(blobs, |jobs, blob| _ = jobs.bytes(blob.as_ref()))
}

fn blobs_with(pairs: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)]) -> Jobs<'_> {
    Jobs::of(pairs, |jobs, (blob, other)| _ = jobs.bytes(blob.as_ref()).bytes(other.as_ref()))
}

/// The functions of the consensus specification, each for a batch, with one result for each job.
impl Engine {
    /// Verifies point openings.
    #[must_use = "the verdicts are in it"]
    pub fn verify_kzg_proof_batch(&self, items: &[Opening<'_>], setup: &Setup) -> Vec<Verdict> {
        openings(items, setup, self.weight_bits()).verdicts(self)
    }

    /// Verifies blobs against their commitments.
    #[must_use = "the verdicts are in it"]
    pub fn verify_blob_kzg_proof_batch(&self, items: &[BlobProof<'_>], setup: &Setup) -> Vec<Verdict> {
        blob_proofs(items, setup, self.weight_bits()).verdicts(self)
    }

    /// Verifies cells, of any blobs and columns and in any order.
    #[must_use = "the verdicts are in it"]
    pub fn verify_cell_kzg_proof_batch(&self, items: &[CellProof<'_>], setup: &Setup) -> Vec<Verdict> {
        cell_proofs(items, setup, self.weight_bits()).verdicts(self)
    }

    /// The commitment of each blob.
    pub fn blob_to_kzg_commitment(
        &self,
        jobs: &[impl AsRef<[u8]>],
        setup: &Setup,
    ) -> Vec<Result<Commitment>> {
        let request = setup.computing(blobs(jobs), ffi::pairlane_flat_blob_to_kzg_commitment);
        request.values(Some(self), Commitment::SIZE, Array::copy_of)
    }

    /// The proof for each blob and its commitment, which is validated but not compared with the blob.
    pub fn compute_blob_kzg_proof(
        &self,
        jobs: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)],
        setup: &Setup,
    ) -> Vec<Result<Proof>> {
        let request = setup.computing(blobs_with(jobs), ffi::pairlane_flat_compute_blob_kzg_proof);
        request.values(Some(self), Proof::SIZE, Array::copy_of)
    }

    /// The proof and the value y, for each blob and its point z.
    pub fn compute_kzg_proof(
        &self,
        jobs: &[(impl AsRef<[u8]>, impl AsRef<[u8]>)],
        setup: &Setup,
    ) -> Vec<Result<(Proof, [u8; 32])>> {
        let read =
            |value: &[u8]| (Array::copy_of(&value[..Proof::SIZE]), Array::copy_of(&value[Proof::SIZE..]));
        let request = setup.computing(blobs_with(jobs), ffi::pairlane_flat_compute_kzg_proof);
        request.values(Some(self), Proof::SIZE + 32, read)
    }

    /// The 128 cells of each blob.
    pub fn compute_cells(&self, jobs: &[impl AsRef<[u8]>]) -> Vec<Result<Vec<Cell>>> {
        let setup = Setup::ethereum();
        let request = setup.computing(blobs(jobs), ffi::pairlane_flat_compute_cells);
        request.values(Some(self), BYTES_OF_CELLS, split)
    }

    /// The same, with their proofs.
    pub fn compute_cells_and_kzg_proofs(
        &self,
        jobs: &[impl AsRef<[u8]>],
        setup: &Setup,
    ) -> Vec<Result<CellsAndProofs>> {
        let request = setup.computing(blobs(jobs), ffi::pairlane_flat_compute_cells);
        request.values(Some(self), CellsAndProofs::SIZE, CellsAndProofs::read)
    }

    /// The same from 64 or more cells of each blob, with their indices, in any order. More than 64 that no one
    /// blob has are refused. Any 64 are those of some blob, so verify them first.
    pub fn recover_cells_and_kzg_proofs<C: AsRef<[u8]>>(
        &self,
        jobs: &[impl AsRef<[(u64, C)]>],
        setup: &Setup,
    ) -> Vec<Result<CellsAndProofs>> {
        let jobs = Jobs::of(jobs, |jobs, cells| {
            jobs.list(cells.as_ref(), |jobs, (index, cell)| _ = jobs.number(*index).bytes(cell.as_ref()));
        });
        let request = setup.computing(jobs, ffi::pairlane_flat_recover_cells);
        request.values(Some(self), CellsAndProofs::SIZE, CellsAndProofs::read)
    }
}

impl Batcher {
    /// As [`Engine::verify_kzg_proof_batch`].
    pub fn verify_kzg_proof(&self, item: &Opening<'_>, setup: &Setup) -> Pending {
        self.submit(&openings(slice::from_ref(item), setup, self.weight_bits()))
    }

    /// As [`Engine::verify_blob_kzg_proof_batch`].
    pub fn verify_blob_kzg_proof(&self, item: &BlobProof<'_>, setup: &Setup) -> Pending {
        self.submit(&blob_proofs(slice::from_ref(item), setup, self.weight_bits()))
    }

    /// As [`Engine::verify_cell_kzg_proof_batch`].
    pub fn verify_cell_kzg_proof(&self, item: &CellProof<'_>, setup: &Setup) -> Pending {
        self.submit(&cell_proofs(slice::from_ref(item), setup, self.weight_bits()))
    }
}
