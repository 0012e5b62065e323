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
_Signature: TypeAlias = tuple[_Keys, _Bytes, _Point] | tuple[Iterable[tuple[_Keys, _Bytes]], _Point]
_Scheme: TypeAlias = Literal["basic", "aug", "pop"]
_BlsHash: TypeAlias = Literal["sha256", "keccak256", "none"]
_Groth16Hash: TypeAlias = Literal["rfc9380", "sha256", "keccak256"]
_Document: TypeAlias = _Bytes | str
_JsonObject: TypeAlias = dict[str, Any]
_Format: TypeAlias = Literal["snarkjs", "gnark", "arkworks"]
_Inputs: TypeAlias = _Document | Sequence[str | int] | None
_Proof: TypeAlias = tuple[_Document | _JsonObject, _Inputs] | _Document | _JsonObject
_SomeCells: TypeAlias = Iterable[tuple[int, _Bytes]] | Mapping[int, _Bytes]
_Weights: TypeAlias = Literal[64, 128] | None

@final
class Point:
    @staticmethod
    def sum(points: Iterable[Point]) -> Point: ...
    def encode(self, encoding: str = "standard", *, compressed: bool = False) -> bytes: ...
    def __add__(self, other: Point, /) -> Point: ...
    def __sub__(self, other: Point, /) -> Point: ...
    def __neg__(self) -> Point: ...

@final
class SecretKey:
    @staticmethod
    def generate(*, keys: Literal[1, 2] = 1) -> SecretKey: ...
    @staticmethod
    def derive(seed: _Bytes, *, keys: Literal[1, 2] = 1, info: _Bytes = b"") -> SecretKey: ...
    @staticmethod
    def decode(secret: _Bytes, *, keys: Literal[1, 2] = 1) -> SecretKey: ...
    def encode(self) -> bytearray: ...
    def public_key(self) -> bytes: ...
    def sign(
        self, message: _Bytes, *, dst: _Document = b"", scheme: _Scheme | None = None, compressed: bool = True
    ) -> bytes: ...
    def prove_possession(self) -> bytes: ...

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
        scheme: _Scheme | None = None,
        keys: Literal[1, 2] | None = None,
        uncompressed_signatures: bool = False,
        curve: str = "bls12-381",
        encoding: str = "standard",
        hash: _BlsHash | None = None,
        weights: _Weights = 64,
    ) -> list[bool | Error]: ...
    def verify_possession(
        self, proofs: Iterable[tuple[_Point, _Point]], *, keys: Literal[1, 2] = 1, weights: _Weights = 64
    ) -> list[bool | Error]: ...
    def aggregate(self, signatures: Iterable[_Point]) -> bytes | Error: ...
    def groth16_key(
        self,
        content: _Document | _JsonObject,
        *,
        format: _Format = "snarkjs",
        curve: str | None = None,
        hash: _Groth16Hash = "rfc9380",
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

@final
class Batcher:
    def __init__(
        self, *, threads: int = 0, backend: str = "auto", cache_bytes: int = 0, max_delay: float = 0.0
    ) -> None: ...
    def check(
        self, curve: str, job: _Job, *, encoding: str = "standard", weights: _Weights = None
    ) -> bool | Error: ...
    def verify_bls(
        self,
        key: _Keys,
        message: _Bytes,
        signature: _Point,
        *,
        dst: _Document = b"",
        scheme: _Scheme | None = None,
        keys: Literal[1, 2] | None = None,
        uncompressed_signatures: bool = False,
        curve: str = "bls12-381",
        encoding: str = "standard",
        hash: _BlsHash | None = None,
        weights: _Weights = 64,
    ) -> bool | Error: ...
    def verify_groth16(
        self, key: Groth16Key, proof: _Document | _JsonObject, inputs: _Inputs, *, weights: _Weights = 64
    ) -> bool | Error: ...
    def verify_kzg_proof(
        self,
        commitment: _Bytes,
        z: _Bytes,
        y: _Bytes,
        proof: _Bytes,
        *,
        setup: KzgSetup | None = None,
        weights: _Weights = 64,
    ) -> bool | Error: ...
    def verify_blob_kzg_proof(
        self,
        blob: _Bytes,
        commitment: _Bytes,
        proof: _Bytes,
        *,
        setup: KzgSetup | None = None,
        weights: _Weights = 64,
    ) -> bool | Error: ...
    def verify_cell_kzg_proof(
        self,
        commitment: _Bytes,
        index: int,
        cell: _Bytes,
        proof: _Bytes,
        *,
        setup: KzgSetup | None = None,
        weights: _Weights = 64,
    ) -> bool | Error: ...
