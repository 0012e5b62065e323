"""seeds.py FOLDER CURVE... writes each fuzz target's first inputs, from the test vectors, into a subfolder.

The curves are those of the build, in its order.
"""

import hashlib
import random
import sys
from pathlib import Path

VECTORS = Path(__file__).resolve().parents[1] / "vectors"
CURVES = sys.argv[2:]


def lines(name):
    return [line.split("#")[0] for line in (VECTORS / name).read_text().splitlines()]


def rows(name):
    return [
        [bytes.fromhex(token.removeprefix("0x")) for token in line.split(" = ")[0].split()]
        for line in lines(name)
        if "+" not in line
    ]


def piece(data):
    return len(data).to_bytes(2, "big") + data


def field(number, data):
    """Of protobuf, with a length of two bytes."""
    return bytes([number << 3 | 2, len(data) & 0x7F | 0x80, len(data) >> 7]) + data


def message(*values):
    return b"".join(field(number, value) for number, value in enumerate(values, 1))


def points():
    for number, curve in enumerate(CURVES):
        for row in rows(f"{curve}.check.txt"):
            yield from (bytes([k % 2, number, 0]) + point for k, point in enumerate(row[:2]))
        yield bytes([2, number, 0]) + bytes.fromhex(lines(f"{curve}.pair.txt")[0].split()[3])
    for encoding, library in enumerate(("gnark", "arkworks"), 1):
        yield from (
            bytes([group, 0, encoding]) + row[0] for row in rows(f"bn254.{library}.txt") for group in (0, 1)
        )
    yield from (bytes([group, 1, 0]) + row[0] for row in rows("bls12-381.gnark.txt") for group in (0, 1))
    for line in lines("tate512-scott.stored.txt"):
        yield from (bytes([kind, 0, 0]) + bytes.fromhex(line.split()[1]) for kind in range(3, 8))


def texts():
    samples = [
        'title\n0xAB, "cd";ef+01 + 23 # note\r\n\n0x',
        '[{"a": "\\"}"},\n {\n "b":\n{}\n}]',
        "0123456789abcdef+01 02 03+04 05 06\n00 01 02 03",
        '{"a":1}\n{"b\n{}',
    ]
    for text in samples:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
            yield from (bytes([syntax, 2]) + text.encode(encoding) for syntax in range(3))


def proofs():
    def read(name):
        return (VECTORS / "groth16" / name).read_bytes()

    for number, curve in enumerate(CURVES[:2]):
        for job in read(f"snarkjs-{curve}.jsonl").splitlines()[:4]:
            yield bytes([0, number]) + piece(read(f"snarkjs-{curve}.key.json")) + piece(job)
        for encoding, library in enumerate(("gnark", "arkworks"), 1):
            for form in ("compressed", "uncompressed"):
                key, proof, inputs = (
                    read(f"{library}-{curve}.{form}.{name}") for name in ("key", "proof", "public")
                )
                yield bytes([encoding, number]) + piece(key) + piece(proof) + inputs
                yield (
                    bytes([encoding, number])
                    + piece(key)
                    + piece(b'{"proof":"%s","publicSignals":[1,"0x2","3"]}' % proof.hex().encode())
                )
    key, proof, inputs = (read(f"snarkjs-bn254.{name}.json") for name in ("key", "proof", "public"))
    yield bytes(2) + piece(key) + piece(proof) + inputs


def requests():
    """The first byte is the method: Stream, Info, Pair, Product, Check, Verify, Msm or Blob."""
    for curve in CURVES:
        g1, g2 = rows(f"{curve}.pair.txt")[0]
        jobs = field(4, field(1, message(g1, g2))) + field(4, field(2, g1 + g2))
        for method in (2, 3, 4):
            yield bytes([method]) + field(1, curve.encode()) + jobs
        yield b"\0" + field(3, field(1, curve.encode()) + jobs * 3 + b"\x30\1")
    signatures = [
        message(message(key, text), signature) for key, text, signature in rows("bls/swapped.txt")[:6]
    ]
    g1, g2 = rows("bn254.pair.txt")[0]
    key = message(g1, g2, g2, g2, g1) + field(5, g1)
    batches = (
        b"".join(field(2, item) for item in signatures),
        message(b"bn254", b"gnark", key) + field(4, message(g1, g2, g1, bytes(32))) * 6,
        b"".join(field(2, message(*row)) for row in rows("kzg/openings.txt")[:6]),
    )
    for number, batch in enumerate(batches, 1):
        yield b"\5" + field(number, batch)
        yield b"\0" + field(4, field(number, batch))
    point, scalar = rows("bn254.msm.txt")[0]
    jobs = field(4, field(1, message(point, scalar))) + field(4, field(2, point + scalar))
    yield b"\6" + field(1, b"bn254") + jobs + b"\x30\1"
    infinity, cell = b"\xc0" + bytes(47), bytes(2048)
    yield b"\5" + field(8, field(2, field(1, infinity) + b"\x10\5" + field(3, cell) + field(4, infinity)) * 3)
    yield b"\5" + field(
        7, field(1, message(infinity, infinity, infinity)) + field(2, message(cell, infinity))
    )
    yield from (b"\7" + field(number, field(2, message(cell, infinity))) for number in range(1, 6))
    yield b"\1"


def blobs():
    point = "c0" + "00" * 47
    yield b"\0" + f"# a setup\r\n4096\r\n65\r\n0x{point}\r\n{point}".encode()
    yield b"\0" + f'{{"g1_lagrange": ["0x{point}"], "g2_monomial": []}}'.encode()
    yield from (bytes([kind]) + seed for kind in (1, 2) for seed in random_bytes())


def random_bytes():
    return (random.Random(seed).randbytes(3 * seed) for seed in range(1, 33))


for target, seeds in {
    "points": points,
    "lines": texts,
    "proofs": proofs,
    "requests": requests,
    "blobs": blobs,
    "backends": random_bytes,
    "folds": random_bytes,
}.items():
    folder = Path(sys.argv[1], target)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds():
        (folder / hashlib.sha256(seed).hexdigest()[:16]).write_bytes(seed)
