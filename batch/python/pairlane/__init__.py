"""Cryptographic pairings, BLS signatures, Groth16 proofs, KZG openings and Ethereum's blobs, in batches."""

import pkgutil

from ._error import Error
from ._native import Batcher, Engine, Groth16Key, KzgSetup, Point, SecretKey, __version__
from ._single import (
    aggregate,
    blob_to_kzg_commitment,
    check,
    compute_blob_kzg_proof,
    compute_cells,
    compute_cells_and_kzg_proofs,
    compute_kzg_proof,
    decode,
    groth16_key,
    msm,
    pair,
    recover_cells_and_kzg_proofs,
    verify_blob_kzg_proof,
    verify_bls,
    verify_cell_kzg_proof,
    verify_groth16,
    verify_kzg_proof,
    verify_possession,
)

# The gRPC stubs are `pairlane.v1`. Any that a user has generated, in another folder, come before ours.
__path__ = [*pkgutil.extend_path(__path__, __name__)[1:], *__path__]

__all__ = [
    "Batcher",
    "Engine",
    "Error",
    "Groth16Key",
    "KzgSetup",
    "Point",
    "SecretKey",
    "__version__",
    "aggregate",
    "blob_to_kzg_commitment",
    "check",
    "compute_blob_kzg_proof",
    "compute_cells",
    "compute_cells_and_kzg_proofs",
    "compute_kzg_proof",
    "decode",
    "groth16_key",
    "msm",
    "pair",
    "recover_cells_and_kzg_proofs",
    "verify_blob_kzg_proof",
    "verify_bls",
    "verify_cell_kzg_proof",
    "verify_groth16",
    "verify_kzg_proof",
    "verify_possession",
]
