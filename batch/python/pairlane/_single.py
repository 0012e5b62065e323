"""Calls for one item, on an engine that they share. A verdict is True, False or an Error, which is false.

The other calls raise ValueError for bad data.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Literal, TypeVar

from ._error import Error
from ._native import Engine, Groth16Key, KzgSetup, Point

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._native import (
        _BlsHash,
        _Bytes,
        _Document,
        _Format,
        _Groth16Hash,
        _Inputs,
        _Job,
        _JsonObject,
        _Keys,
        _MsmJob,
        _Point,
        _Scheme,
        _SomeCells,
    )

_T = TypeVar("_T")


@cache
def _engine() -> Engine:
    return Engine()


def _value(answers: list[_T | Error]) -> _T:
    [answer] = answers
    if isinstance(answer, Error):
        raise ValueError(
            answer.message if answer.pair is None else f"pair {answer.pair + 1}: {answer.message}"
        )
    return answer


def decode(curve: str, group: Literal[1, 2], point: _Bytes, *, encoding: str = "standard") -> Point:
    """Validates a point once, for later calls."""
    return _value(_engine().decode(curve, group, [point], encoding=encoding))


def pair(curve: str, p: _Point, q: _Point, *, encoding: str = "standard") -> bytes:
    """e(P, Q)."""
    return _value(_engine().pair(curve, [(p, q)], encoding=encoding))


def check(curve: str, job: _Job, *, encoding: str = "standard") -> bool | Error:
    """Whether the product of the job's pairings is 1. A job is pairs, or the bytes of calldata."""
    return _engine().check(curve, [job], encoding=encoding)[0]


def msm(curve: str, group: Literal[1, 2], job: _MsmJob, *, encoding: str = "standard") -> bytes:
    """The sum of the job's points times their scalars. A job is (point, scalar) terms, or calldata."""
    return _value(_engine().msm(curve, group, [job], encoding=encoding))


def verify_bls(
    key: _Keys,
    message: _Bytes,
    signature: _Point,
    *,
    dst: _Document = b"",
    scheme: _Scheme | None = None,
    uncompressed_signatures: bool = False,
    curve: str = "bls12-381",
    encoding: str = "standard",
    hash: _BlsHash | None = None,
) -> bool | Error:
    """The key may be a list, which is summed."""
    return _engine().verify_bls(
        [(key, message, signature)],
        dst=dst,
        scheme=scheme,
        uncompressed_signatures=uncompressed_signatures,
        curve=curve,
        encoding=encoding,
        hash=hash,
    )[0]


def verify_possession(key: _Point, proof: _Point, *, keys: Literal[1, 2] = 1) -> bool | Error:
    """A key that passes is safe to use under the scheme "pop"."""
    return _engine().verify_possession([(key, proof)], keys=keys)[0]


def aggregate(signatures: Iterable[_Point]) -> bytes:
    """The compressed sum of one or more BLS signatures."""
    return _value([_engine().aggregate(signatures)])


def groth16_key(
    content: _Document | _JsonObject,
    *,
    format: _Format = "snarkjs",
    curve: str | None = None,
    hash: _Groth16Hash = "rfc9380",
) -> Groth16Key:
    """Prepares a key from the content of its file, or its JSON's dict."""
    return _engine().groth16_key(content, format=format, curve=curve, hash=hash)


def verify_groth16(key: Groth16Key, proof: _Document | _JsonObject, inputs: _Inputs) -> bool | Error:
    """The proof and its public inputs are in the key's format."""
    return _engine().verify_groth16(key, [(proof, inputs)])[0]


def verify_kzg_proof(commitment: _Bytes, z: _Bytes, y: _Bytes, proof: _Bytes) -> bool | Error:
    """Whether the committed polynomial has the value y at z, under Ethereum's setup."""
    return _engine().verify_kzg([(commitment, z, y, proof)])[0]


def verify_blob_kzg_proof(
    blob: _Bytes, commitment: _Bytes, proof: _Bytes, *, setup: KzgSetup | None = None
) -> bool | Error:
    """Whether the commitment is the blob's."""
    return _engine().verify_blob_kzg_proof_batch([(blob, commitment, proof)], setup=setup)[0]


def verify_cell_kzg_proof(
    commitment: _Bytes, index: int, cell: _Bytes, proof: _Bytes, *, setup: KzgSetup | None = None
) -> bool | Error:
    """Whether the committed blob has that cell at that index."""
    return _engine().verify_cell_kzg_proof_batch([(commitment, index, cell, proof)], setup=setup)[0]


def blob_to_kzg_commitment(blob: _Bytes, *, setup: KzgSetup | None = None) -> bytes:
    """The blob's commitment."""
    return _value(_engine().blob_to_kzg_commitment([blob], setup=setup))


def compute_blob_kzg_proof(blob: _Bytes, commitment: _Bytes, *, setup: KzgSetup | None = None) -> bytes:
    """The proof that the commitment is the blob's."""
    return _value(_engine().compute_blob_kzg_proof([(blob, commitment)], setup=setup))


def compute_kzg_proof(blob: _Bytes, z: _Bytes, *, setup: KzgSetup | None = None) -> tuple[bytes, bytes]:
    """The proof and the value y at z."""
    return _value(_engine().compute_kzg_proof([(blob, z)], setup=setup))


def compute_cells(blob: _Bytes) -> list[bytes]:
    """The blob's 128 cells."""
    return _value(_engine().compute_cells([blob]))


def compute_cells_and_kzg_proofs(
    blob: _Bytes, *, setup: KzgSetup | None = None
) -> tuple[list[bytes], list[bytes]]:
    """The same, and their proofs."""
    return _value(_engine().compute_cells_and_kzg_proofs([blob], setup=setup))


def recover_cells_and_kzg_proofs(
    cells: _SomeCells, *, setup: KzgSetup | None = None
) -> tuple[list[bytes], list[bytes]]:
    """The same from 64 or more (index, cell), or a dict of cells by index."""
    return _value(_engine().recover_cells_and_kzg_proofs([cells], setup=setup))
