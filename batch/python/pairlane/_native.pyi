from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, final

from ._error import Error

__version__: str

_Bytes: TypeAlias = bytes | bytearray | memoryview
_Point: TypeAlias = _Bytes | Point
_Pair: TypeAlias = tuple[_Point, _Point]
_Job: TypeAlias = _Bytes | Iterable[_Pair]
_MsmJob: TypeAlias = _Bytes | Iterable[tuple[_Point, _Bytes | int]]
_Keys: TypeAlias = _Point | Iterable[_Point]
_Signature: TypeAlias = tuple[_Keys, _Bytes, _Bytes] | tuple[Iterable[tuple[_Keys, _Bytes]], _Bytes]
_Document: TypeAlias = _Bytes | str
_JsonObject: TypeAlias = dict[str, Any]
_Proof: TypeAlias = tuple[_Document | _JsonObject, _Document | Sequence[str | int]] | _JsonObject
_SomeCells: TypeAlias = Iterable[tuple[int, _Bytes]] | Mapping[int, _Bytes]
_Weights: TypeAlias = Literal[64, 128] | None

@final
class Point: ...

@final
class Groth16Key: ...

@final
class KzgSetup: ...

@final
class Engine:
    def __init__(self, *, threads: int = 0, backend: str = "auto", cache_bytes: int = 0) -> None: ...
    def pair(
        self, curve: str, pairs: Iterable[_Pair], *, encoding: str = "standard"
    ) -> list[bytes | Error]: ...
    def product(
        self, curve: str, jobs: Iterable[_Job], *, encoding: str = "standard"
    ) -> list[bytes | Error]: ...
    def check(
        self, curve: str, jobs: Iterable[_Job], *, encoding: str = "standard", weights: _Weights = None
    ) -> list[bool | Error]: ...
    def msm(
        self, curve: str, group: Literal[1, 2], jobs: Iterable[_MsmJob], *, encoding: str = "standard"
    ) -> list[bytes | Error]: ...
    def decode(
        self,
        curve: str,
        group: Literal[1, 2],
        points: Iterable[_Bytes],
        *,
        encoding: str = "standard",
        prepare: bool = False,
    ) -> list[Point | Error]: ...
    def verify_bls(
        self,
        items: Iterable[_Signature],
        *,
        dst: _Document = b"",
        scheme: Literal["basic", "aug", "pop"] | None = None,
        keys: Literal[1, 2] | None = None,
        weights: _Weights = 64,
    ) -> list[bool | Error]: ...
    def groth16_key(
        self,
        content: _Document | _JsonObject,
        *,
        format: Literal["snarkjs", "gnark", "arkworks"] = "snarkjs",
        curve: str | None = None,
        allow_forgeable: bool = False,
    ) -> Groth16Key: ...
    def verify_groth16(
        self, key: Groth16Key, proofs: Iterable[_Proof], *, weights: _Weights = 64
    ) -> list[bool | Error]: ...
    def verify_kzg(
        self, openings: Iterable[Sequence[_Bytes]], *, setup: _Point | None = None, weights: _Weights = 64
    ) -> list[bool | Error]: ...
    def kzg_setup(self, content: _Document | _JsonObject) -> KzgSetup: ...
    def verify_blob_kzg_proof_batch(
        self, items: Iterable[Sequence[_Bytes]], *, setup: KzgSetup | None = None, weights: _Weights = 64
    ) -> list[bool | Error]: ...
    def verify_cell_kzg_proof_batch(
        self,
        items: Iterable[tuple[_Bytes, int, _Bytes, _Bytes]],
        *,
        setup: KzgSetup | None = None,
        weights: _Weights = 64,
    ) -> list[bool | Error]: ...
    def blob_to_kzg_commitment(
        self, blobs: Iterable[_Bytes], *, setup: KzgSetup | None = None
    ) -> list[bytes | Error]: ...
    def compute_blob_kzg_proof(
        self, jobs: Iterable[Sequence[_Bytes]], *, setup: KzgSetup | None = None
    ) -> list[bytes | Error]: ...
    def compute_kzg_proof(
        self, jobs: Iterable[Sequence[_Bytes]], *, setup: KzgSetup | None = None
    ) -> list[tuple[bytes, bytes] | Error]: ...
    def compute_cells(self, blobs: Iterable[_Bytes]) -> list[list[bytes] | Error]: ...
    def compute_cells_and_kzg_proofs(
        self, blobs: Iterable[_Bytes], *, setup: KzgSetup | None = None
    ) -> list[tuple[list[bytes], list[bytes]] | Error]: ...
    def recover_cells_and_kzg_proofs(
        self, jobs: Iterable[_SomeCells], *, setup: KzgSetup | None = None
    ) -> list[tuple[list[bytes], list[bytes]] | Error]: ...
