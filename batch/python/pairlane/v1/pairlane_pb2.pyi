from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

BLS_HASH_DEFAULT: BlsHash
BLS_HASH_KECCAK256: BlsHash
BLS_HASH_NONE: BlsHash
BLS_HASH_SHA256: BlsHash
BLS_SCHEME_AUG: BlsScheme
BLS_SCHEME_BASIC: BlsScheme
BLS_SCHEME_DEFAULT: BlsScheme
BLS_SCHEME_POP: BlsScheme
DESCRIPTOR: _descriptor.FileDescriptor
ERROR_CODE_BAD_ENCODING: ErrorCode
ERROR_CODE_BAD_INPUT: ErrorCode
ERROR_CODE_BAD_LENGTH: ErrorCode
ERROR_CODE_NOT_IN_SUBGROUP: ErrorCode
ERROR_CODE_NOT_ON_CURVE: ErrorCode
ERROR_CODE_TOO_LARGE: ErrorCode
ERROR_CODE_UNSPECIFIED: ErrorCode
GROTH16_HASH_KECCAK256: Groth16Hash
GROTH16_HASH_RFC9380: Groth16Hash
GROTH16_HASH_SHA256: Groth16Hash
GROUP_G1: Group
GROUP_G2: Group
GROUP_UNSPECIFIED: Group
PRIORITY_LOW: Priority
PRIORITY_NORMAL: Priority
WEIGHTS_128_BITS: Weights
WEIGHTS_64_BITS: Weights
WEIGHTS_DEFAULT: Weights
WEIGHTS_NONE: Weights

class BlobJob(_message.Message):
    __slots__ = ["blob"]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    blob: bytes
    def __init__(self, blob: _Optional[bytes] = ...) -> None: ...

class BlobOutput(_message.Message):
    __slots__ = ["cells", "commitment", "proof", "proofs", "y"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    PROOFS_FIELD_NUMBER: _ClassVar[int]
    PROOF_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    cells: _containers.RepeatedScalarFieldContainer[bytes]
    commitment: bytes
    proof: bytes
    proofs: _containers.RepeatedScalarFieldContainer[bytes]
    y: bytes
    def __init__(self, commitment: _Optional[bytes] = ..., proof: _Optional[bytes] = ..., y: _Optional[bytes] = ..., cells: _Optional[_Iterable[bytes]] = ..., proofs: _Optional[_Iterable[bytes]] = ...) -> None: ...

class BlobProof(_message.Message):
    __slots__ = ["blob", "commitment", "proof"]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    PROOF_FIELD_NUMBER: _ClassVar[int]
    blob: bytes
    commitment: bytes
    proof: bytes
    def __init__(self, blob: _Optional[bytes] = ..., commitment: _Optional[bytes] = ..., proof: _Optional[bytes] = ...) -> None: ...

class BlobProofBatch(_message.Message):
    __slots__ = ["items", "setup"]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[BlobProof]
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., items: _Optional[_Iterable[_Union[BlobProof, _Mapping]]] = ...) -> None: ...

class BlobRequest(_message.Message):
    __slots__ = ["backend", "cells", "commit", "open", "priority", "prove", "recover"]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    COMMIT_FIELD_NUMBER: _ClassVar[int]
    OPEN_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    PROVE_FIELD_NUMBER: _ClassVar[int]
    RECOVER_FIELD_NUMBER: _ClassVar[int]
    backend: str
    cells: CellsBatch
    commit: CommitBatch
    open: OpenBatch
    priority: Priority
    prove: ProveBatch
    recover: RecoverBatch
    def __init__(self, commit: _Optional[_Union[CommitBatch, _Mapping]] = ..., prove: _Optional[_Union[ProveBatch, _Mapping]] = ..., open: _Optional[_Union[OpenBatch, _Mapping]] = ..., cells: _Optional[_Union[CellsBatch, _Mapping]] = ..., recover: _Optional[_Union[RecoverBatch, _Mapping]] = ..., backend: _Optional[str] = ..., priority: _Optional[_Union[Priority, str]] = ...) -> None: ...

class BlobResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[BlobResult]
    def __init__(self, results: _Optional[_Iterable[_Union[BlobResult, _Mapping]]] = ...) -> None: ...

class BlobResult(_message.Message):
    __slots__ = ["error", "value"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    error: Error
    value: BlobOutput
    def __init__(self, value: _Optional[_Union[BlobOutput, _Mapping]] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class BlsBatch(_message.Message):
    __slots__ = ["curve", "dst", "encoding", "hash", "items", "keys", "scheme", "uncompressed_signatures"]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    DST_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    SCHEME_FIELD_NUMBER: _ClassVar[int]
    UNCOMPRESSED_SIGNATURES_FIELD_NUMBER: _ClassVar[int]
    curve: str
    dst: bytes
    encoding: str
    hash: BlsHash
    items: _containers.RepeatedCompositeFieldContainer[BlsItem]
    keys: Group
    scheme: BlsScheme
    uncompressed_signatures: bool
    def __init__(self, dst: _Optional[bytes] = ..., items: _Optional[_Iterable[_Union[BlsItem, _Mapping]]] = ..., scheme: _Optional[_Union[BlsScheme, str]] = ..., keys: _Optional[_Union[Group, str]] = ..., uncompressed_signatures: bool = ..., curve: _Optional[str] = ..., encoding: _Optional[str] = ..., hash: _Optional[_Union[BlsHash, str]] = ...) -> None: ...

class BlsItem(_message.Message):
    __slots__ = ["parts", "signature"]
    PARTS_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    parts: _containers.RepeatedCompositeFieldContainer[BlsPart]
    signature: bytes
    def __init__(self, parts: _Optional[_Iterable[_Union[BlsPart, _Mapping]]] = ..., signature: _Optional[bytes] = ...) -> None: ...

class BlsPart(_message.Message):
    __slots__ = ["keys", "message"]
    KEYS_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    keys: _containers.RepeatedScalarFieldContainer[bytes]
    message: bytes
    def __init__(self, keys: _Optional[_Iterable[bytes]] = ..., message: _Optional[bytes] = ...) -> None: ...

class CellProof(_message.Message):
    __slots__ = ["cell", "commitment", "index", "proof"]
    CELL_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    PROOF_FIELD_NUMBER: _ClassVar[int]
    cell: bytes
    commitment: bytes
    index: int
    proof: bytes
    def __init__(self, commitment: _Optional[bytes] = ..., index: _Optional[int] = ..., cell: _Optional[bytes] = ..., proof: _Optional[bytes] = ...) -> None: ...

class CellProofBatch(_message.Message):
    __slots__ = ["items", "setup"]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[CellProof]
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., items: _Optional[_Iterable[_Union[CellProof, _Mapping]]] = ...) -> None: ...

class CellsBatch(_message.Message):
    __slots__ = ["jobs", "no_proofs", "setup"]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    NO_PROOFS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[BlobJob]
    no_proofs: bool
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[BlobJob, _Mapping]]] = ..., no_proofs: bool = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ["backend", "curve", "encoding", "jobs", "priority", "weights"]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    backend: str
    curve: str
    encoding: str
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    priority: Priority
    weights: Weights
    def __init__(self, curve: _Optional[str] = ..., encoding: _Optional[str] = ..., backend: _Optional[str] = ..., jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ..., priority: _Optional[_Union[Priority, str]] = ..., weights: _Optional[_Union[Weights, str]] = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[CheckResult]
    def __init__(self, results: _Optional[_Iterable[_Union[CheckResult, _Mapping]]] = ...) -> None: ...

class CheckResult(_message.Message):
    __slots__ = ["error", "value"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    error: Error
    value: bool
    def __init__(self, value: bool = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class CommitBatch(_message.Message):
    __slots__ = ["jobs", "setup"]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[BlobJob]
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[BlobJob, _Mapping]]] = ...) -> None: ...

class CurveInfo(_message.Message):
    __slots__ = ["backends", "encodings", "name", "security", "security_bits"]
    BACKENDS_FIELD_NUMBER: _ClassVar[int]
    ENCODINGS_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    SECURITY_BITS_FIELD_NUMBER: _ClassVar[int]
    SECURITY_FIELD_NUMBER: _ClassVar[int]
    backends: _containers.RepeatedScalarFieldContainer[str]
    encodings: _containers.RepeatedScalarFieldContainer[str]
    name: str
    security: str
    security_bits: int
    def __init__(self, name: _Optional[str] = ..., security_bits: _Optional[int] = ..., security: _Optional[str] = ..., encodings: _Optional[_Iterable[str]] = ..., backends: _Optional[_Iterable[str]] = ...) -> None: ...

class Error(_message.Message):
    __slots__ = ["code", "group", "message", "pair_index"]
    CODE_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    PAIR_INDEX_FIELD_NUMBER: _ClassVar[int]
    code: ErrorCode
    group: Group
    message: str
    pair_index: int
    def __init__(self, code: _Optional[_Union[ErrorCode, str]] = ..., message: _Optional[str] = ..., pair_index: _Optional[int] = ..., group: _Optional[_Union[Group, str]] = ...) -> None: ...

class Groth16Batch(_message.Message):
    __slots__ = ["curve", "encoding", "items", "key"]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    KEY_FIELD_NUMBER: _ClassVar[int]
    curve: str
    encoding: str
    items: _containers.RepeatedCompositeFieldContainer[Groth16Proof]
    key: Groth16Key
    def __init__(self, curve: _Optional[str] = ..., encoding: _Optional[str] = ..., key: _Optional[_Union[Groth16Key, _Mapping]] = ..., items: _Optional[_Iterable[_Union[Groth16Proof, _Mapping]]] = ...) -> None: ...

class Groth16CommitmentKey(_message.Message):
    __slots__ = ["committed", "g", "g_sigma_neg"]
    COMMITTED_FIELD_NUMBER: _ClassVar[int]
    G_FIELD_NUMBER: _ClassVar[int]
    G_SIGMA_NEG_FIELD_NUMBER: _ClassVar[int]
    committed: _containers.RepeatedScalarFieldContainer[int]
    g: bytes
    g_sigma_neg: bytes
    def __init__(self, committed: _Optional[_Iterable[int]] = ..., g: _Optional[bytes] = ..., g_sigma_neg: _Optional[bytes] = ...) -> None: ...

class Groth16Key(_message.Message):
    __slots__ = ["allow_forgeable", "alpha", "beta", "commitment_keys", "delta", "gamma", "hash", "ic"]
    ALLOW_FORGEABLE_FIELD_NUMBER: _ClassVar[int]
    ALPHA_FIELD_NUMBER: _ClassVar[int]
    BETA_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_KEYS_FIELD_NUMBER: _ClassVar[int]
    DELTA_FIELD_NUMBER: _ClassVar[int]
    GAMMA_FIELD_NUMBER: _ClassVar[int]
    HASH_FIELD_NUMBER: _ClassVar[int]
    IC_FIELD_NUMBER: _ClassVar[int]
    allow_forgeable: bool
    alpha: bytes
    beta: bytes
    commitment_keys: _containers.RepeatedCompositeFieldContainer[Groth16CommitmentKey]
    delta: bytes
    gamma: bytes
    hash: Groth16Hash
    ic: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, alpha: _Optional[bytes] = ..., beta: _Optional[bytes] = ..., gamma: _Optional[bytes] = ..., delta: _Optional[bytes] = ..., ic: _Optional[_Iterable[bytes]] = ..., allow_forgeable: bool = ..., commitment_keys: _Optional[_Iterable[_Union[Groth16CommitmentKey, _Mapping]]] = ..., hash: _Optional[_Union[Groth16Hash, str]] = ...) -> None: ...

class Groth16Proof(_message.Message):
    __slots__ = ["a", "b", "c", "commitment_pok", "commitments", "inputs"]
    A_FIELD_NUMBER: _ClassVar[int]
    B_FIELD_NUMBER: _ClassVar[int]
    COMMITMENTS_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_POK_FIELD_NUMBER: _ClassVar[int]
    C_FIELD_NUMBER: _ClassVar[int]
    INPUTS_FIELD_NUMBER: _ClassVar[int]
    a: bytes
    b: bytes
    c: bytes
    commitment_pok: bytes
    commitments: _containers.RepeatedScalarFieldContainer[bytes]
    inputs: _containers.RepeatedScalarFieldContainer[bytes]
    def __init__(self, a: _Optional[bytes] = ..., b: _Optional[bytes] = ..., c: _Optional[bytes] = ..., inputs: _Optional[_Iterable[bytes]] = ..., commitments: _Optional[_Iterable[bytes]] = ..., commitment_pok: _Optional[bytes] = ...) -> None: ...

class GtResult(_message.Message):
    __slots__ = ["error", "value"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    error: Error
    value: bytes
    def __init__(self, value: _Optional[bytes] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class IndexedCell(_message.Message):
    __slots__ = ["cell", "index"]
    CELL_FIELD_NUMBER: _ClassVar[int]
    INDEX_FIELD_NUMBER: _ClassVar[int]
    cell: bytes
    index: int
    def __init__(self, index: _Optional[int] = ..., cell: _Optional[bytes] = ...) -> None: ...

class InfoRequest(_message.Message):
    __slots__ = []
    def __init__(self) -> None: ...

class InfoResponse(_message.Message):
    __slots__ = ["curves", "limits", "threads", "version"]
    CURVES_FIELD_NUMBER: _ClassVar[int]
    LIMITS_FIELD_NUMBER: _ClassVar[int]
    THREADS_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    curves: _containers.RepeatedCompositeFieldContainer[CurveInfo]
    limits: Limits
    threads: int
    version: str
    def __init__(self, version: _Optional[str] = ..., curves: _Optional[_Iterable[_Union[CurveInfo, _Mapping]]] = ..., limits: _Optional[_Union[Limits, _Mapping]] = ..., threads: _Optional[int] = ...) -> None: ...

class Job(_message.Message):
    __slots__ = ["packed", "pairs"]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    PAIRS_FIELD_NUMBER: _ClassVar[int]
    packed: bytes
    pairs: _containers.RepeatedCompositeFieldContainer[PointPair]
    def __init__(self, pairs: _Optional[_Iterable[_Union[PointPair, _Mapping]]] = ..., packed: _Optional[bytes] = ...) -> None: ...

class KzgBatch(_message.Message):
    __slots__ = ["items", "setup"]
    ITEMS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    items: _containers.RepeatedCompositeFieldContainer[KzgOpening]
    setup: bytes
    def __init__(self, setup: _Optional[bytes] = ..., items: _Optional[_Iterable[_Union[KzgOpening, _Mapping]]] = ...) -> None: ...

class KzgOpening(_message.Message):
    __slots__ = ["commitment", "proof", "y", "z"]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    PROOF_FIELD_NUMBER: _ClassVar[int]
    Y_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    commitment: bytes
    proof: bytes
    y: bytes
    z: bytes
    def __init__(self, commitment: _Optional[bytes] = ..., z: _Optional[bytes] = ..., y: _Optional[bytes] = ..., proof: _Optional[bytes] = ...) -> None: ...

class Limits(_message.Message):
    __slots__ = ["fields_per_request", "jobs_per_request", "pairs_per_job", "request_bytes"]
    FIELDS_PER_REQUEST_FIELD_NUMBER: _ClassVar[int]
    JOBS_PER_REQUEST_FIELD_NUMBER: _ClassVar[int]
    PAIRS_PER_JOB_FIELD_NUMBER: _ClassVar[int]
    REQUEST_BYTES_FIELD_NUMBER: _ClassVar[int]
    fields_per_request: int
    jobs_per_request: int
    pairs_per_job: int
    request_bytes: int
    def __init__(self, request_bytes: _Optional[int] = ..., jobs_per_request: _Optional[int] = ..., pairs_per_job: _Optional[int] = ..., fields_per_request: _Optional[int] = ...) -> None: ...

class MsmJob(_message.Message):
    __slots__ = ["packed", "terms"]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    TERMS_FIELD_NUMBER: _ClassVar[int]
    packed: bytes
    terms: _containers.RepeatedCompositeFieldContainer[MsmTerm]
    def __init__(self, terms: _Optional[_Iterable[_Union[MsmTerm, _Mapping]]] = ..., packed: _Optional[bytes] = ...) -> None: ...

class MsmRequest(_message.Message):
    __slots__ = ["backend", "curve", "encoding", "group", "jobs", "priority"]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    GROUP_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    backend: str
    curve: str
    encoding: str
    group: Group
    jobs: _containers.RepeatedCompositeFieldContainer[MsmJob]
    priority: Priority
    def __init__(self, curve: _Optional[str] = ..., encoding: _Optional[str] = ..., backend: _Optional[str] = ..., jobs: _Optional[_Iterable[_Union[MsmJob, _Mapping]]] = ..., priority: _Optional[_Union[Priority, str]] = ..., group: _Optional[_Union[Group, str]] = ...) -> None: ...

class MsmResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[PointResult]
    def __init__(self, results: _Optional[_Iterable[_Union[PointResult, _Mapping]]] = ...) -> None: ...

class MsmTerm(_message.Message):
    __slots__ = ["point", "scalar"]
    POINT_FIELD_NUMBER: _ClassVar[int]
    SCALAR_FIELD_NUMBER: _ClassVar[int]
    point: bytes
    scalar: bytes
    def __init__(self, point: _Optional[bytes] = ..., scalar: _Optional[bytes] = ...) -> None: ...

class OpenBatch(_message.Message):
    __slots__ = ["jobs", "setup"]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[OpenJob]
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[OpenJob, _Mapping]]] = ...) -> None: ...

class OpenJob(_message.Message):
    __slots__ = ["blob", "z"]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    Z_FIELD_NUMBER: _ClassVar[int]
    blob: bytes
    z: bytes
    def __init__(self, blob: _Optional[bytes] = ..., z: _Optional[bytes] = ...) -> None: ...

class PairRequest(_message.Message):
    __slots__ = ["backend", "curve", "encoding", "jobs", "priority"]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    backend: str
    curve: str
    encoding: str
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    priority: Priority
    def __init__(self, curve: _Optional[str] = ..., encoding: _Optional[str] = ..., backend: _Optional[str] = ..., jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ..., priority: _Optional[_Union[Priority, str]] = ...) -> None: ...

class PairResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[GtResult]
    def __init__(self, results: _Optional[_Iterable[_Union[GtResult, _Mapping]]] = ...) -> None: ...

class PointPair(_message.Message):
    __slots__ = ["g1", "g2"]
    G1_FIELD_NUMBER: _ClassVar[int]
    G2_FIELD_NUMBER: _ClassVar[int]
    g1: bytes
    g2: bytes
    def __init__(self, g1: _Optional[bytes] = ..., g2: _Optional[bytes] = ...) -> None: ...

class PointResult(_message.Message):
    __slots__ = ["error", "value"]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    VALUE_FIELD_NUMBER: _ClassVar[int]
    error: Error
    value: bytes
    def __init__(self, value: _Optional[bytes] = ..., error: _Optional[_Union[Error, _Mapping]] = ...) -> None: ...

class ProductRequest(_message.Message):
    __slots__ = ["backend", "curve", "encoding", "jobs", "priority"]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    CURVE_FIELD_NUMBER: _ClassVar[int]
    ENCODING_FIELD_NUMBER: _ClassVar[int]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    backend: str
    curve: str
    encoding: str
    jobs: _containers.RepeatedCompositeFieldContainer[Job]
    priority: Priority
    def __init__(self, curve: _Optional[str] = ..., encoding: _Optional[str] = ..., backend: _Optional[str] = ..., jobs: _Optional[_Iterable[_Union[Job, _Mapping]]] = ..., priority: _Optional[_Union[Priority, str]] = ...) -> None: ...

class ProductResponse(_message.Message):
    __slots__ = ["results"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[GtResult]
    def __init__(self, results: _Optional[_Iterable[_Union[GtResult, _Mapping]]] = ...) -> None: ...

class ProveBatch(_message.Message):
    __slots__ = ["jobs", "setup"]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[ProveJob]
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[ProveJob, _Mapping]]] = ...) -> None: ...

class ProveJob(_message.Message):
    __slots__ = ["blob", "commitment"]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    COMMITMENT_FIELD_NUMBER: _ClassVar[int]
    blob: bytes
    commitment: bytes
    def __init__(self, blob: _Optional[bytes] = ..., commitment: _Optional[bytes] = ...) -> None: ...

class RecoverBatch(_message.Message):
    __slots__ = ["jobs", "no_proofs", "setup"]
    JOBS_FIELD_NUMBER: _ClassVar[int]
    NO_PROOFS_FIELD_NUMBER: _ClassVar[int]
    SETUP_FIELD_NUMBER: _ClassVar[int]
    jobs: _containers.RepeatedCompositeFieldContainer[RecoverJob]
    no_proofs: bool
    setup: TrustedSetup
    def __init__(self, setup: _Optional[_Union[TrustedSetup, _Mapping]] = ..., jobs: _Optional[_Iterable[_Union[RecoverJob, _Mapping]]] = ..., no_proofs: bool = ...) -> None: ...

class RecoverJob(_message.Message):
    __slots__ = ["cells"]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    cells: _containers.RepeatedCompositeFieldContainer[IndexedCell]
    def __init__(self, cells: _Optional[_Iterable[_Union[IndexedCell, _Mapping]]] = ...) -> None: ...

class StreamRequest(_message.Message):
    __slots__ = ["blob", "check", "msm", "pair", "product", "verify"]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    MSM_FIELD_NUMBER: _ClassVar[int]
    PAIR_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_FIELD_NUMBER: _ClassVar[int]
    VERIFY_FIELD_NUMBER: _ClassVar[int]
    blob: BlobRequest
    check: CheckRequest
    msm: MsmRequest
    pair: PairRequest
    product: ProductRequest
    verify: VerifyRequest
    def __init__(self, pair: _Optional[_Union[PairRequest, _Mapping]] = ..., product: _Optional[_Union[ProductRequest, _Mapping]] = ..., check: _Optional[_Union[CheckRequest, _Mapping]] = ..., verify: _Optional[_Union[VerifyRequest, _Mapping]] = ..., msm: _Optional[_Union[MsmRequest, _Mapping]] = ..., blob: _Optional[_Union[BlobRequest, _Mapping]] = ...) -> None: ...

class StreamResponse(_message.Message):
    __slots__ = ["blob", "check", "msm", "pair", "product", "verify"]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    CHECK_FIELD_NUMBER: _ClassVar[int]
    MSM_FIELD_NUMBER: _ClassVar[int]
    PAIR_FIELD_NUMBER: _ClassVar[int]
    PRODUCT_FIELD_NUMBER: _ClassVar[int]
    VERIFY_FIELD_NUMBER: _ClassVar[int]
    blob: BlobResponse
    check: CheckResponse
    msm: MsmResponse
    pair: PairResponse
    product: ProductResponse
    verify: VerifyResponse
    def __init__(self, pair: _Optional[_Union[PairResponse, _Mapping]] = ..., product: _Optional[_Union[ProductResponse, _Mapping]] = ..., check: _Optional[_Union[CheckResponse, _Mapping]] = ..., verify: _Optional[_Union[VerifyResponse, _Mapping]] = ..., msm: _Optional[_Union[MsmResponse, _Mapping]] = ..., blob: _Optional[_Union[BlobResponse, _Mapping]] = ...) -> None: ...

class TrustedSetup(_message.Message):
    __slots__ = ["g1_lagrange", "g1_monomial", "g2_monomial"]
    G1_LAGRANGE_FIELD_NUMBER: _ClassVar[int]
    G1_MONOMIAL_FIELD_NUMBER: _ClassVar[int]
    G2_MONOMIAL_FIELD_NUMBER: _ClassVar[int]
    g1_lagrange: bytes
    g1_monomial: bytes
    g2_monomial: bytes
    def __init__(self, g1_lagrange: _Optional[bytes] = ..., g2_monomial: _Optional[bytes] = ..., g1_monomial: _Optional[bytes] = ...) -> None: ...

class VerifyRequest(_message.Message):
    __slots__ = ["backend", "blob", "bls", "cell", "groth16", "kzg", "priority", "weights"]
    BACKEND_FIELD_NUMBER: _ClassVar[int]
    BLOB_FIELD_NUMBER: _ClassVar[int]
    BLS_FIELD_NUMBER: _ClassVar[int]
    CELL_FIELD_NUMBER: _ClassVar[int]
    GROTH16_FIELD_NUMBER: _ClassVar[int]
    KZG_FIELD_NUMBER: _ClassVar[int]
    PRIORITY_FIELD_NUMBER: _ClassVar[int]
    WEIGHTS_FIELD_NUMBER: _ClassVar[int]
    backend: str
    blob: BlobProofBatch
    bls: BlsBatch
    cell: CellProofBatch
    groth16: Groth16Batch
    kzg: KzgBatch
    priority: Priority
    weights: Weights
    def __init__(self, bls: _Optional[_Union[BlsBatch, _Mapping]] = ..., groth16: _Optional[_Union[Groth16Batch, _Mapping]] = ..., kzg: _Optional[_Union[KzgBatch, _Mapping]] = ..., blob: _Optional[_Union[BlobProofBatch, _Mapping]] = ..., cell: _Optional[_Union[CellProofBatch, _Mapping]] = ..., backend: _Optional[str] = ..., priority: _Optional[_Union[Priority, str]] = ..., weights: _Optional[_Union[Weights, str]] = ...) -> None: ...

class VerifyResponse(_message.Message):
    __slots__ = ["results", "strict"]
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    STRICT_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[CheckResult]
    strict: bool
    def __init__(self, results: _Optional[_Iterable[_Union[CheckResult, _Mapping]]] = ..., strict: bool = ...) -> None: ...

class Weights(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class BlsHash(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class BlsScheme(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Groth16Hash(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Priority(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class ErrorCode(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []

class Group(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = []
