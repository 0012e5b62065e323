"""seeds.py FOLDER CURVE... writes each fuzz target's first inputs, from the test vectors, into a subfolder.

The curves are those of the build, in its order.
"""

import hashlib
import json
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
        f'["0x{"12" * 20}",1],[[1,2]],\n[[{"3" * 40}]]\n[\n[\n"{"4" * 40}"]]',
    ]
    for text in samples:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be"):
            yield from (bytes([syntax, 2]) + text.encode(encoding) for syntax in range(3))


def read(name):
    return (VECTORS / "groth16" / name).read_bytes()


def dump(value):
    return json.dumps(value, separators=(",", ":")).encode()


def relatives_of_snarkjs():
    """Each is a key, a proof or a job, and inputs."""
    key, proof, inputs = (
        json.loads(read(f"snarkjs-bn254.{name}.json")) for name in ("key", "proof", "public")
    )
    a, b, c = (proof[f"pi_{name}"][:2] for name in "abc")
    zokrates = {name: key[f"vk_{name}_2"][:2] for name in ("beta", "gamma", "delta")}
    zokrates |= {"scheme": "g16", "alpha": key["vk_alpha_1"][:2], "gamma_abc": key["IC"]}
    yield dump(key), dump(proof) + bytes(9), dump(inputs)
    yield dump(key).replace(b"alpha_1", b"alfa_1"), dump(proof | {"pub_signals": inputs}), b"null"
    yield dump(key), dump([a, [part[::-1] for part in b], c, inputs])[1:-1], b""
    yield dump(zokrates), dump({"scheme": "g16", "proof": {"a": a, "b": b, "c": c}, "inputs": inputs}), b""


def groth16_files():
    """Each is the numbers of a format and a curve, and then as above."""
    yield from ((0, 0, *files) for files in relatives_of_snarkjs())
    for line in map(json.loads, read("gnark-0.10.jsonl").splitlines()):
        yield 1, 0, bytes.fromhex(line["key"]), dump(line), b""
    for number, curve in enumerate(CURVES[:2]):
        for job in read(f"snarkjs-{curve}.jsonl").splitlines()[:4]:
            yield 0, number, read(f"snarkjs-{curve}.key.json"), job, b""
        for encoding, library in enumerate(("gnark", "arkworks"), 1):
            for form in ("compressed", "uncompressed"):
                files = [read(f"{library}-{curve}.{form}.{name}") for name in ("key", "proof", "public")]
                yield encoding, number, *files
                yield encoding, number, *(file.hex().encode() for file in files)
        for circuit in map(json.loads, read(f"gnark-{curve}.circuits.jsonl").splitlines()):
            key, job = bytes.fromhex(circuit["key"]), circuit["jobs"][0]
            yield 1, number, key, dump(job), b""
            yield 1, number, key, bytes.fromhex(job["proof"]), dump(job["publicSignals"])
            yield 1, number, *(dump(circuit["json"][name]) for name in ("key", "proof", "witness"))


def keys():
    return (bytes(numbers) + key for *numbers, key, _, _ in groth16_files())


def proofs():
    return (
        bytes(numbers) + piece(key) + piece(proof) + inputs
        for *numbers, key, proof, inputs in groth16_files()
    )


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
    mapped = [message(message(key, text), signature) for key, text, signature in rows("bls/bn254.txt")]
    for hash_number in range(4):
        items = b"".join(field(2, item) for item in mapped[4 * hash_number :][:4])
        yield b"\5" + field(1, items + field(6, b"bn254") + bytes([0x40, hash_number]))
    committing = key + field(5, g1) + field(7, message(b"\1", g2, g2)) + b"\x30\1\x40\2"
    proof = message(g1, g2, g1, bytes(32), g1, g1)
    yield b"\5" + field(2, message(b"bn254", b"gnark", committing) + field(4, proof) * 3)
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
    "keys": keys,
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
