//! The methods of c-kzg's `KzgSettings`, on c-kzg's own types, computed by [`Engine::shared`].
//!
//! Take [`ethereum_kzg_settings`] from here instead, and the rest of a program stays as it is. As in c-kzg, a
//! batch gets one verdict, and bad bytes are `C_KZG_BADARGS`. [`Engine`]'s own calls say which item, and why.

use std::path::Path;

use c_kzg::{Blob, Bytes32, Bytes48, Cell, CkzgError, Error, KzgCommitment, KzgProof, CELLS_PER_EXT_BLOB};

use crate::kzg::{BlobProof, CellProof, CellsAndProofs, Opening, Setup};
use crate::request::only;
use crate::{Engine, ErrorKind, Verdict};

type Result<T> = std::result::Result<T, Error>;
type PerCell<T> = Box<[T; CELLS_PER_EXT_BLOB]>;

/// A trusted setup. Its tables are built when they are first needed, so every `precompute` is ignored.
#[derive(Debug)]
pub struct KzgSettings(Setup);

/// That of Ethereum's ceremony.
pub fn ethereum_kzg_settings(_precompute: u64) -> &'static KzgSettings {
    static ETHEREUM: KzgSettings = KzgSettings(Setup::ethereum());
    &ETHEREUM
}

fn their_error(error: crate::Error) -> Error {
    Error::CError(match error.kind() {
        ErrorKind::OutOfMemory => CkzgError::C_KZG_MALLOC,
        ErrorKind::Failed | ErrorKind::InvalidArgument => CkzgError::C_KZG_ERROR,
        _ => CkzgError::C_KZG_BADARGS,
    })
}

fn value<T>(results: Vec<crate::Result<T>>) -> Result<T> {
    only(results).map_err(their_error)
}

// An error outranks a false item, wherever it stands.
fn all_true(verdicts: Vec<Verdict>) -> Result<bool> {
    verdicts.into_iter().try_fold(true, |all, verdict| match verdict {
        Ok(()) => Ok(all),
        Err(error) if error.kind() == ErrorKind::False => Ok(false),
        Err(error) => Err(their_error(error)),
    })
}

fn require_equal(lengths: &[usize]) -> Result<()> {
    if lengths.iter().all(|&length| length == lengths[0]) {
        return Ok(());
    }
    Err(Error::MismatchLength(format!("the lists must have one length, and have {lengths:?}")))
}

fn per_cell<Ours, Theirs>(ours: Vec<Ours>, convert: fn(Ours) -> Theirs) -> PerCell<Theirs> {
    let all: Box<[Theirs]> = ours.into_iter().map(convert).collect();
    all.try_into().unwrap_or_else(|_| unreachable!("there is one for each cell"))
}

fn their_cells(ours: CellsAndProofs) -> (PerCell<Cell>, PerCell<KzgProof>) {
    (per_cell(ours.cells, Cell::new), per_cell(ours.proofs, KzgProof::from))
}

#[allow(missing_docs)]
impl KzgSettings {
    pub fn parse_kzg_trusted_setup(trusted_setup: &str, _precompute: u64) -> Result<Self> {
        Setup::read(Engine::shared(), trusted_setup.as_bytes())
            .map(Self)
            .map_err(|error| Error::InvalidTrustedSetup(error.to_string()))
    }

    pub fn load_trusted_setup_file(file_path: &Path, precompute: u64) -> Result<Self> {
        let content = std::fs::read_to_string(file_path)
            .map_err(|error| Error::InvalidTrustedSetup(format!("{}: {error}", file_path.display())))?;
        Self::parse_kzg_trusted_setup(&content, precompute)
    }

    pub fn blob_to_kzg_commitment(&self, blob: &Blob) -> Result<KzgCommitment> {
        value(Engine::shared().blob_to_kzg_commitment(&[blob], &self.0)).map(Into::into)
    }

    pub fn compute_kzg_proof(&self, blob: &Blob, z: &Bytes32) -> Result<(KzgProof, Bytes32)> {
        let (proof, y) = value(Engine::shared().compute_kzg_proof(&[(blob, &z[..])], &self.0))?;
        Ok((proof.into(), y.into()))
    }

    pub fn compute_blob_kzg_proof(&self, blob: &Blob, commitment: &Bytes48) -> Result<KzgProof> {
        value(Engine::shared().compute_blob_kzg_proof(&[(blob, &commitment[..])], &self.0)).map(Into::into)
    }

    pub fn verify_kzg_proof(
        &self,
        commitment: &Bytes48,
        z: &Bytes32,
        y: &Bytes32,
        proof: &Bytes48,
    ) -> Result<bool> {
        let item = Opening { commitment: &commitment[..], z: &z[..], y: &y[..], proof: &proof[..] };
        all_true(Engine::shared().verify_kzg_proof_batch(&[item], &self.0))
    }

    pub fn verify_blob_kzg_proof(&self, blob: &Blob, commitment: &Bytes48, proof: &Bytes48) -> Result<bool> {
        self.verify_blob_kzg_proof_batch(std::slice::from_ref(blob), &[*commitment], &[*proof])
    }

    pub fn verify_blob_kzg_proof_batch(
        &self,
        blobs: &[Blob],
        commitments: &[Bytes48],
        proofs: &[Bytes48],
    ) -> Result<bool> {
        require_equal(&[blobs.len(), commitments.len(), proofs.len()])?;
        let item = |k: usize| BlobProof {
            blob: &blobs[k][..],
            commitment: &commitments[k][..],
            proof: &proofs[k][..],
        };
        let items: Vec<_> = (0..blobs.len()).map(item).collect();
        all_true(Engine::shared().verify_blob_kzg_proof_batch(&items, &self.0))
    }

    pub fn compute_cells(&self, blob: &Blob) -> Result<PerCell<Cell>> {
        Ok(per_cell(value(Engine::shared().compute_cells(&[blob]))?, Cell::new))
    }

    pub fn compute_cells_and_kzg_proofs(&self, blob: &Blob) -> Result<(PerCell<Cell>, PerCell<KzgProof>)> {
        value(Engine::shared().compute_cells_and_kzg_proofs(&[blob], &self.0)).map(their_cells)
    }

    /// The indices must ascend, as in c-kzg. Unlike it, this refuses more than 64 cells that no one blob has.
    pub fn recover_cells_and_kzg_proofs(
        &self,
        cell_indices: &[u64],
        cells: &[Cell],
    ) -> Result<(PerCell<Cell>, PerCell<KzgProof>)> {
        require_equal(&[cell_indices.len(), cells.len()])?;
        if cell_indices.windows(2).any(|two| two[0] >= two[1]) {
            return Err(Error::CError(CkzgError::C_KZG_BADARGS));
        }
        let some: Vec<_> = cell_indices.iter().copied().zip(cells.iter().map(Cell::to_bytes)).collect();
        value(Engine::shared().recover_cells_and_kzg_proofs(&[some], &self.0)).map(their_cells)
    }

    pub fn verify_cell_kzg_proof_batch(
        &self,
        commitments: &[Bytes48],
        cell_indices: &[u64],
        cells: &[Cell],
        proofs: &[Bytes48],
    ) -> Result<bool> {
        require_equal(&[commitments.len(), cell_indices.len(), cells.len(), proofs.len()])?;
        let cells: Vec<_> = cells.iter().map(Cell::to_bytes).collect();
        let item = |k: usize| CellProof {
            commitment: &commitments[k][..],
            index: cell_indices[k],
            cell: &cells[k],
            proof: &proofs[k][..],
        };
        let items: Vec<_> = (0..cells.len()).map(item).collect();
        all_true(Engine::shared().verify_cell_kzg_proof_batch(&items, &self.0))
    }
}
