"""The installed Python module."""

import gc
import hashlib
import importlib.metadata
import json
import os
import re
import runpy
import subprocess
import sys
import tempfile
import threading
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pairlane
from pairlane import Batcher, Engine, Error, Point, SecretKey

ROOT = Path(__file__).resolve().parents[2]
VECTORS = ROOT / "tests" / "vectors"
ENGINE = Engine(threads=2, cache_bytes=1 << 20)


def known(name):
    """The tokens of each line, and its answer. A token with a + is a list."""

    def token(text):
        return (
            [token(key) for key in text.split("+")] if "+" in text else bytes.fromhex(text.removeprefix("0x"))
        )

    lines = [line.split("#")[0].split(" = ") for line in (VECTORS / name).read_text().splitlines()]
    return [[token(text) for text in job.split()] for job, _ in lines], [
        answer.strip() for _, answer in lines
    ]


def pairs(tokens):
    return list(zip(tokens[::2], tokens[1::2], strict=True))


def texts(answers):
    def text(answer):
        if isinstance(answer, Error):
            return f"error:{answer.code}"
        return answer.hex() if isinstance(answer, bytes) else str(answer).lower()

    return [text(answer) for answer in answers]


class Answers(unittest.TestCase):
    def test_pairings(self):
        for curve in ("bn254", "bls12-381"):
            jobs, expected = known(f"{curve}.pair.txt")
            self.assertEqual(texts(ENGINE.pair(curve, jobs)), expected)
            jobs, expected = known(f"{curve}.product.txt")
            self.assertEqual(texts(ENGINE.product(curve, map(b"".join, jobs))), expected)
            jobs, expected = known(f"{curve}.check.txt")
            for weights in (None, 64, 128):
                self.assertEqual(texts(ENGINE.check(curve, map(pairs, jobs), weights=weights)), expected)

    def test_sums(self):
        jobs, expected = known("bls12-381.msm.txt")
        self.assertEqual(texts(ENGINE.msm("bls12-381", 1, map(pairs, jobs[:8]))), expected[:8])
        self.assertEqual(texts(ENGINE.msm("bls12-381", 2, map(b"".join, jobs[8:]))), expected[8:])
        [point] = ENGINE.decode("bls12-381", 1, jobs[0][:1])
        scalar = int.from_bytes(jobs[0][1], "big")
        self.assertEqual(texts(ENGINE.msm("bls12-381", 1, [[(point, scalar)]])), expected[:1])
        for scalar in (-1, 1 << 256):
            with self.assertRaisesRegex(TypeError, "term 0: expected a scalar"):
                ENGINE.msm("bls12-381", 1, [[(point, scalar)]])

    def test_an_error_is_false_and_names_its_place(self):
        g1, g2 = known("bn254.pair.txt")[0][0]
        [error] = ENGINE.check("bn254", [[(g1, g2), (bytearray(g1), memoryview(g2)[1:])]])
        self.assertFalse(error)
        self.assertEqual((error.code, error.pair, error.group), ("bad_length", 1, 2))
        self.assertIn("127 bytes", error.message)

    def test_points_outlive_their_engine_and_their_list(self):
        jobs, expected = known("bn254.pair.txt")
        [p] = Engine().decode("bn254", 1, [jobs[0][0]])
        bad, q = Engine().decode("bn254", 2, [b"", jobs[0][1]], prepare=True)
        gc.collect()
        self.assertEqual(bad, Error("bad_length", bad.message, None, 2))
        self.assertEqual(texts(ENGINE.pair("bn254", [(p, q)])), expected[:1])

    def test_signatures(self):
        jobs, expected = known("bls/variants.txt")
        items = [job if len(job) == 3 else (pairs(job[:-1]), job[-1]) for job in jobs]
        self.assertEqual(texts(ENGINE.verify_bls(items)), expected)
        key, message, signature = known("bls/order13.txt")[0][0]
        kept = [(ENGINE.decode("bls12-381", 1, [key])[0], message, signature)]
        self.assertEqual(ENGINE.verify_bls(kept), [True])
        self.assertEqual(ENGINE.verify_bls(kept, dst="another"), [False])

    def test_proofs(self):
        key, proof, inputs = (
            (VECTORS / f"groth16/snarkjs-bn254.{name}.json").read_text()
            for name in ("key", "proof", "public")
        )
        answers = ENGINE.verify_groth16(
            ENGINE.groth16_key(key), [("{", inputs), (proof, inputs), (proof, "[1, 2]")]
        )
        self.assertEqual(texts(answers), ["error:bad_input", "true", "false"])
        key, *files = (
            (VECTORS / f"groth16/arkworks-bls12-381.compressed.{name}").read_bytes()
            for name in ("key", "proof", "public")
        )
        self.assertEqual(
            ENGINE.verify_groth16(ENGINE.groth16_key(key, format="arkworks", curve="bls12-381"), [files]),
            [True],
        )

    def test_schemes(self):
        tag = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_{}_"
        for scheme, code in (("aug", "AUG"), ("basic", "NUL")):
            jobs, expected = known(f"bls/{scheme}.txt")
            items = [(pairs(job[:-1]), job[-1]) for job in jobs]
            self.assertEqual(texts(ENGINE.verify_bls(items, dst=tag.format(code))), expected)
            self.assertEqual(texts(ENGINE.verify_bls(items, scheme=scheme, keys=1)), expected)
        self.assertEqual(ENGINE.verify_bls(items, dst=tag.format("NUL"), scheme="pop"), [True] * 6)
        self.assertEqual(texts(ENGINE.verify_bls(items, keys=2)), ["error:bad_length"] * 6)

    def test_snarkjs_dicts_and_lists(self):
        key = ENGINE.groth16_key(json.loads((VECTORS / "groth16/snarkjs-bn254.key.json").read_text()))
        lines = (VECTORS / "groth16/snarkjs-bn254.jsonl").read_text().splitlines()
        jobs = [json.loads(line) for line in lines]
        verdicts = [text.split(":")[0] for text in texts(ENGINE.verify_groth16(key, jobs))]
        self.assertEqual(verdicts, [job["expected"] for job in jobs])
        proof, inputs = jobs[0]["proof"], jobs[0]["publicSignals"]
        forms = [
            {"publicSignals": inputs, "proof": proof},
            (proof, inputs),
            [proof, tuple(map(int, inputs))],
            (json.dumps(proof), inputs),
            (proof, json.dumps(inputs).encode()),
            lines[0],
            (lines[0], lines[0]),
            proof | {"pub_signals": inputs},
        ]
        self.assertEqual(ENGINE.verify_groth16(key, forms), [True] * len(forms))
        # The last has one job twice, but as two objects, which is what a sender could arrange.
        incomplete = [proof, {"proof": proof, "inputs": inputs}, (proof, None), (lines[0], lines[0].encode())]
        self.assertEqual(texts(ENGINE.verify_groth16(key, incomplete)), ["error:bad_input"] * 4)
        for cause, job in (
            ("a dict or its JSON, not this list", (inputs, proof)),
            ("a list or its JSON, not this dict", (proof, {"x": 1})),
            ("not JSON serializable", (proof, [b"1"])),
            ("not this set", {json.dumps(proof), json.dumps(inputs)}),
        ):
            with self.subTest(cause), self.assertRaisesRegex(TypeError, f"item 1: .*{cause}"):
                ENGINE.verify_groth16(key, [jobs[0], job])

    def test_commitments(self):
        for circuit in map(
            json.loads, (VECTORS / "groth16/gnark-bn254.circuits.jsonl").read_text().splitlines()
        ):
            key = pairlane.groth16_key(
                circuit["json"]["key"], format="gnark", curve="bn254", hash=circuit["hash"]
            )
            self.assertEqual(
                texts(ENGINE.verify_groth16(key, circuit["jobs"])),
                [job["expected"] for job in circuit["jobs"]],
            )

    def test_signatures_on_bn254(self):
        jobs, expected = known("bls/bn254.txt")
        options = ({}, {"hash": "keccak256"}, {"hash": "none"}, {"encoding": "gnark"})
        for first, chosen in zip(range(0, len(jobs), 6), options, strict=True):
            for on in (pairlane, Batcher(threads=1)):
                verdicts = [on.verify_bls(*job, curve="bn254", **chosen) for job in jobs[first:][:5]]
                self.assertEqual(texts(verdicts), expected[first:][:5])

    def test_a_forgeable_key_must_be_allowed(self):
        key = json.loads((VECTORS / "groth16/snarkjs-bn254.key.json").read_text())
        key["vk_delta_2"] = key["vk_gamma_2"]
        with self.assertRaisesRegex(ValueError, "delta is its gamma"):
            ENGINE.groth16_key(key)
        self.assertIsInstance(ENGINE.groth16_key(key, allow_forgeable=True), pairlane.Groth16Key)

    def test_openings(self):
        jobs, expected = known("kzg/openings.txt")
        self.assertEqual(texts(ENGINE.verify_kzg(jobs)), expected)
        other_setup = known("bls/basic.txt")[0][0][-1]
        self.assertNotEqual(texts(ENGINE.verify_kzg(jobs, setup=other_setup)), expected)

    def test_blobs_and_cells(self):
        digests = (hashlib.sha256(f"random {i}".encode()).digest() for i in range(4096))
        blob = b"".join(bytes([digest[0] & 0x3F]) + digest[1:] for digest in digests)
        jobs, expected = known("kzg/blobs.txt")
        commitment, proof, z, proof_at_z, y = jobs[0]
        self.assertEqual(
            texts(ENGINE.blob_to_kzg_commitment([blob, z])), [commitment.hex(), "error:bad_length"]
        )
        self.assertEqual(ENGINE.compute_blob_kzg_proof([(blob, commitment)]), [proof])
        self.assertEqual(ENGINE.compute_kzg_proof([(blob, z)]), [(proof_at_z, y)])
        items = [(blob, commitment, proof), (blob, commitment, proof_at_z)]
        self.assertEqual(ENGINE.verify_blob_kzg_proof_batch(items), [True, False])

        [(cells, proofs)] = ENGINE.compute_cells_and_kzg_proofs([blob])
        self.assertEqual(hashlib.sha256(b"".join(cells + proofs)).hexdigest(), expected[0])
        self.assertEqual(ENGINE.compute_cells([blob]), [cells])
        items = [(commitment, index, cells[3], proofs[3]) for index in (3, 4, -1, 2**64 + 3)]
        self.assertEqual(
            texts(ENGINE.verify_cell_kzg_proof_batch(items)), ["true", "false", *["error:bad_input"] * 2]
        )
        half = list(enumerate(cells))[::2]
        whole, same, too_few = ENGINE.recover_cells_and_kzg_proofs([half, dict(half), half[1:]])
        self.assertEqual([whole, same, too_few.code], [(cells, proofs), (cells, proofs), "bad_input"])

        points = re.findall(r'"(\w+)"', (ROOT / "batch/protocols/kzg/ceremony.inc").read_text())
        setup = ENGINE.kzg_setup("\n".join(["4096", "65", *points]))
        self.assertEqual(ENGINE.blob_to_kzg_commitment([blob], setup=setup), [commitment])
        with self.assertRaisesRegex(ValueError, "ends after 0 of the 4096"):
            ENGINE.kzg_setup("4096 65")

    def test_misuse_raises(self):
        for error, cause, call in (
            (ValueError, "choose from bn254, bls12-381$", lambda: ENGINE.check("eta3-509", [])),
            (ValueError, "no backend", lambda: Engine(backend="abacus")),
            (ValueError, "64 or 128", lambda: ENGINE.verify_bls([], weights=32)),
            (ValueError, "the key is not JSON", lambda: ENGINE.groth16_key("{")),
            (TypeError, "item 1: pair 0: .* not this str", lambda: ENGINE.check("bn254", [b"", [("", "")]])),
            (TypeError, "item 0: expected a pair .* tuple of 1", lambda: ENGINE.pair("bn254", [(b"",)])),
            (TypeError, "an iterable of items, not this bytes", lambda: ENGINE.check("bn254", bytes(192))),
            (TypeError, "keys, message, signature", lambda: ENGINE.verify_bls([(b"",) * 4])),
            (TypeError, "pairs or calldata, not this dict", lambda: ENGINE.check("bn254", [{}])),
            (TypeError, "a pair .* not this dict", lambda: ENGINE.pair("bn254", [{b"1": 0, b"2": 0}])),
            (ValueError, "no scheme 'nul'", lambda: ENGINE.verify_bls([], scheme="nul")),
            (ValueError, "1 or 2", lambda: ENGINE.verify_bls([], keys=0)),
            (TypeError, "constructor", pairlane.Point),
            (ZeroDivisionError, "", lambda: ENGINE.check("bn254", (bytes(1 // 0) for _ in "x"))),
        ):
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                call()


class Signing(unittest.TestCase):
    def test_keys_signatures_and_proofs_are_blsts(self):
        labels = [
            line.split("# ")[1].split() for line in (VECTORS / "bls/signing.txt").read_text().splitlines()
        ]
        for (seed, info, message, *expected), (group, scheme) in zip(
            known("bls/signing.txt")[0], labels, strict=True
        ):
            keys = int(group[1])
            derived = SecretKey.derive(bytearray(seed), keys=keys, info=info)
            secret = SecretKey.decode(derived.encode(), keys=keys)
            key, signature, proof = (
                secret.public_key(),
                secret.sign(message, scheme=scheme),
                secret.prove_possession(),
            )
            self.assertEqual([secret.encode(), key, signature, proof], expected)
            self.assertEqual(
                ENGINE.verify_possession([(key, proof), (key, signature)], keys=keys), [True, False]
            )
            self.assertIs(pairlane.verify_possession(key, proof, keys=keys), True)
            self.assertIs(pairlane.verify_bls(key, message, signature, scheme=scheme), True)

    def test_kept_and_uncompressed_signatures_aggregate_and_verify(self):
        secrets = [SecretKey.generate() for _ in range(3)]
        keys = [secret.public_key() for secret in secrets]
        signatures = [secret.sign(b"m") for secret in secrets]
        kept = ENGINE.decode("bls12-381", 2, signatures)
        total = Point.sum(kept)
        self.assertEqual(pairlane.aggregate([signatures[0], *kept[1:]]), total.encode(compressed=True))
        items = [(keys, b"m", total), (keys, b"m", total - kept[0]), (keys, b"m", total.encode())]
        self.assertEqual(texts(ENGINE.verify_bls(items)), ["true", "false", "error:bad_length"])
        self.assertEqual(ENGINE.verify_bls(items, uncompressed_signatures=True), [True, False, True])
        self.assertEqual(ENGINE.aggregate([signatures[0], b""]).pair, 1)

    def test_points_are_values(self):
        encoded, other = known("bn254.pair.txt")[0][0]
        p, q = pairlane.decode("bn254", 1, encoded), pairlane.decode("bn254", 2, other)
        self.assertEqual((p + p).encode(), pairlane.msm("bn254", 1, [(p, 2)]))
        self.assertEqual(len({p, p + p - p, -p, q}), 3)
        self.assertNotEqual(p, encoded)
        self.assertEqual(pairlane.decode("bn254", 1, p.encode("gnark", compressed=True), encoding="gnark"), p)
        for misuse in (lambda: p + q, lambda: Point.sum([]), lambda: p.encode(compressed=True)):
            self.assertRaises(ValueError, misuse)

    def test_bad_secrets_raise(self):
        self.assertRaisesRegex(ValueError, "zero", SecretKey.decode, bytes(32))
        self.assertRaisesRegex(ValueError, "31 bytes", SecretKey.derive, bytes(31))
        self.assertRaises(TypeError, SecretKey.derive, "a" * 32)
        self.assertRaises(ValueError, SecretKey.generate, keys=3)


class OneItem(unittest.TestCase):
    def test_each_of_many_threads_gets_its_own_verdict(self):
        jobs, expected = known("bls/mixed.txt")
        batcher = Batcher(threads=2, max_delay=0.001)
        with ThreadPoolExecutor(32) as threads:
            verdicts = texts(threads.map(lambda job: batcher.verify_bls(*job), jobs))
        self.assertEqual([verdict.split(":")[0] for verdict in verdicts], expected)
        for delay in (-1, 61, float("nan"), 1e300):
            self.assertRaises(ValueError, Batcher, max_delay=delay)

    def test_the_module_and_a_batcher_give_the_known_verdicts(self):
        key = pairlane.groth16_key((VECTORS / "groth16/snarkjs-bn254.key.json").read_text())
        proof, inputs = (
            json.loads((VECTORS / f"groth16/snarkjs-bn254.{name}.json").read_text())
            for name in ("proof", "public")
        )
        zero, infinity = bytes(131072), b"\xc0" + bytes(47)
        for on in (pairlane, Batcher()):
            jobs, expected = known("bn254.check.txt")
            self.assertEqual(texts(on.check("bn254", pairs(job)) for job in jobs), expected)
            jobs, expected = known("kzg/openings.txt")
            self.assertEqual(
                [text.split(":")[0] for text in texts(on.verify_kzg_proof(*job) for job in jobs)], expected
            )
            verdicts = [
                on.verify_groth16(key, proof, inputs),
                on.verify_groth16(key, proof, ["1"] * len(inputs)),
                on.verify_groth16(key, "{", inputs),
                on.verify_blob_kzg_proof(zero, infinity, infinity),
                on.verify_blob_kzg_proof(zero[1:] + b"\1", infinity, infinity),
                on.verify_cell_kzg_proof(infinity, 5, bytes(2048), infinity),
                on.verify_cell_kzg_proof(infinity, 128, bytes(2048), infinity),
            ]
            self.assertEqual(
                texts(verdicts),
                ["true", "false", "error:bad_input", "true", "false", "true", "error:bad_input"],
            )

    def test_values_come_alone_and_errors_are_raised(self):
        jobs, expected = known("bn254.pair.txt")
        self.assertEqual(pairlane.pair("bn254", *jobs[0]).hex(), expected[0])
        self.assertRaisesRegex(
            ValueError, "pair 1: the G2 point has 0 bytes", pairlane.pair, "bn254", jobs[0][0], b""
        )
        blob, z = bytes(131071) + b"\1", bytes(32)
        commitment = pairlane.blob_to_kzg_commitment(blob)
        self.assertIs(
            pairlane.verify_blob_kzg_proof(
                blob, commitment, pairlane.compute_blob_kzg_proof(blob, commitment)
            ),
            True,
        )
        proof, y = pairlane.compute_kzg_proof(blob, z)
        self.assertIs(pairlane.verify_kzg_proof(commitment, z, y, proof), True)
        cells, proofs = pairlane.compute_cells_and_kzg_proofs(blob)
        self.assertEqual(pairlane.compute_cells(blob), cells)
        self.assertEqual(pairlane.recover_cells_and_kzg_proofs(list(enumerate(cells))[64:]), (cells, proofs))


class Processes(unittest.TestCase):
    def test_other_threads_run_during_a_call(self):
        """Python never takes the GIL from a thread here, so only the call itself can let this one go on."""
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        jobs = known("bn254.pair.txt")[0][:1] * 2000
        events = []
        worker = threading.Thread(target=lambda: events.append(len(Engine(threads=1).pair("bn254", steps()))))
        begun = threading.Event()

        def steps():
            yield from jobs
            begun.set()

        worker.start()
        begun.wait()
        events.append("meanwhile")
        worker.join()
        self.assertEqual(events, ["meanwhile", len(jobs)])

    def test_an_engine_works_on_both_sides_of_a_fork(self):
        jobs, expected = known("kzg/openings.txt")
        self.assertEqual(texts(ENGINE.verify_kzg(jobs)), expected)
        if (child := os.fork()) == 0:
            os._exit(texts(ENGINE.verify_kzg(jobs)) != expected)
        self.assertEqual(texts(ENGINE.verify_kzg(jobs)), expected)
        self.assertEqual(os.waitpid(child, 0)[1], 0)


class Packaging(unittest.TestCase):
    def run_in_folder(self, files, *arguments):
        with tempfile.TemporaryDirectory() as folder:
            for name, text in files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_text(text)
            return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True)

    def test_the_manuals_example_runs_and_has_the_right_types(self):
        block_starting = runpy.run_path(ROOT / "tests/docs/manual.py")["block_starting"]
        block = block_starting(ROOT / "docs/python.md", "import pairlane")
        self.assertEqual(self.run_in_folder({"example.py": block.code}, "example.py").stdout, block.shown)
        signing = block_starting(ROOT / "docs/python.md", "from pairlane import")
        self.assertEqual(self.run_in_folder({"example.py": signing.code}, "example.py").stdout, signing.shown)
        files = {"example.py": signing.code + block.code + "engine.check('bn254', [], weights=32)\n"}
        complaints = self.run_in_folder(files, "-m", "mypy", "--strict", "example.py").stdout
        self.assertRegex(complaints, r'"weights".*\nFound 1 error')

    def test_the_released_example_runs(self):
        printed = self.run_in_folder({}, ROOT / "tests/released/0.1/module_example.py").stdout
        self.assertEqual(printed, "True\nthe G1 point is not on the curve\n")

    def test_the_stubs_name_every_method_and_argument(self):
        stubs = Path(pairlane.__file__).with_name("_native.pyi").read_text()

        def shapes(text):
            return {
                name: re.findall(r"(\w+):", rest)
                for name, rest in re.findall(r"(\w+)\(\s*self,(.*?)\) ->", text, re.DOTALL)
            }

        for kind in (Engine, Batcher, SecretKey):
            real = "\n".join(
                method.__doc__ for name, method in vars(kind).items() if name == "__init__" or name[0] != "_"
            )
            self.assertEqual(
                shapes(stubs.split(f"class {kind.__name__}:")[1].split("@final")[0]), shapes(real)
            )
            self.assertTrue(shapes(real))

    def test_the_package_has_the_librarys_version(self):
        self.assertEqual(importlib.metadata.version("pairlane"), pairlane.__version__)

    def test_generated_grpc_stubs_can_share_the_name(self):
        done = self.run_in_folder(
            {"pairlane/v1/stubs.py": ""}, "-c", "import pairlane.v1.stubs; pairlane.Engine"
        )
        self.assertEqual(done.stderr, "")
        theirs = {"pairlane/v1/pairlane_pb2.py": "print('theirs')"}
        self.assertEqual(
            self.run_in_folder(theirs, "-c", "import pairlane.v1.pairlane_pb2").stdout, "theirs\n"
        )


if __name__ == "__main__":
    unittest.main()
