"""BLS, Groth16, KZG and randomized checks: against the peers, with false items, and beside a bad client."""

import operator
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from .machine import BenchError, Build, cpu_seconds
from .measure import NOISE_MARGIN, Runner, best_times, pinned, take_turns
from .report import Finding, Findings, Printed, Row, Table
from .servers import certify, daemon, running
from .sides import BLST, GNARK

# The peer, and the least speed-up in a batch.
PEERS = {
    "bls": (BLST.name, 1.7),
    "bls-same-message": (BLST.name, 1.5),
    "groth16-bn254": (GNARK.name, 2.0),
    "kzg": (GNARK.name, 2.5),
}
# These are against gnark and gnark-crypto, which have no batch calls for them.
ONE_AT_A_TIME = {"groth16-commitment": 6.0, "bls-bn254": 4.0, "bls-bn254-same-key": 4.0}
WORKLOADS = (
    *PEERS,
    *ONE_AT_A_TIME,
    "bls-same-key",
    "bls-keys-in-g2",
    "groth16-bls12-381",
    "check",
    "check-shared",
)
GROTH16_TARGET = 7.0  # against one proof at a time
SMALL_BATCHES = (*range(1, 18), 23, 24, 25, 31, 32, 33, 47, 48, 63, 64, 65, 127, 128)
SINGLES = 4
RIVAL_COPIES = 40


@dataclass(frozen=True)
class Verifiers:
    build: Build
    scratch: Path
    rounds: int
    jobs: int

    def ours(
        self,
        stack: ExitStack,
        workload: str,
        jobs: int,
        batch: int,
        false_one_in: int = 0,
        weights: str = "64",
    ) -> Runner:
        arguments = [workload, jobs, batch, false_one_in, weights, self.file(workload, false_one_in)]
        return Runner(workload, [self.build.runner("verify"), *map(str, arguments)], jobs, 1, stack)

    def file(self, workload: str, false_one_in: int = 0) -> Path:
        """The items of the last runner that was started so."""
        return self.scratch / f"{workload}-{false_one_in}.txt"

    def against_peer(self, workload: str, batch: int, peer_batch: int, target: float | None) -> Row:
        peer = PEERS[workload][0] if workload in PEERS else GNARK.name
        jobs = max(batch, SINGLES)
        with ExitStack() as stack:
            ours = self.ours(stack, workload, jobs, batch)
            arguments = ["verify", str(self.file(workload)), workload, str(peer_batch)]
            theirs = Runner(peer, [self.build.runner("go"), *arguments], jobs, 1, stack)
            if ours.answers != theirs.answers:
                raise BenchError(f"{peer} gives other verdicts on {workload}")
            own, other = best_times([ours, theirs], self.rounds)
        return Row((workload, f"{batch:,}", f"{peer_batch:,}"), own, peer, other, target)

    def largest_step_down(self, workload: str) -> Finding:
        """The most that a whole call costs over a larger one."""
        with ExitStack() as stack:
            runners = [self.ours(stack, workload, size, size) for size in SMALL_BATCHES]
            times = zip(SMALL_BATCHES, take_turns(runners, self.rounds), strict=True)
        ratio, smaller, larger = max(
            (m / n * statistics.median(map(operator.truediv, a, b)), m, n)
            for (m, a), (n, b) in combinations(times, 2)
        )
        return Finding(workload, ratio, "x", f"{smaller} items against {larger}", most=1 + NOISE_MARGIN)

    def serial_share(self, workload: str) -> Finding:
        """Workers with nothing to do sleep, so while one core is idle the other works alone. Serial work is
        in every call. The wait for a core that the host has slowed is not."""
        command = [str(self.build.runner("verify")), "two-threads", workload, str(32 * self.jobs)]
        with ExitStack() as stack:
            runner = Runner(workload, command, 32 * self.jobs, 2, stack)
            if set(runner.answers) != {"true"}:
                raise BenchError(f"a wrong verdict on {workload}")
            shares = []
            for _ in range(4 * self.rounds):
                before = cpu_seconds(runner.pid)
                elapsed = runner.time(0) * 32 * self.jobs
                shares.append(200 * elapsed / (cpu_seconds(runner.pid) - before) - 100)
        return Finding(
            workload, min(shares), "%", f"the median call: {statistics.median(shares):.1f}%", most=1
        )

    def with_false_items(self, workload: str) -> Iterator[Finding]:
        settings = ((0, "64"), (100, "64"), (1, "64"), (1, "none"))
        with ExitStack() as stack:
            runners = [self.ours(stack, workload, self.jobs, self.jobs, *setting) for setting in settings]
            valid, few, every, exact = (1e6 * seconds for seconds in best_times(runners, self.rounds))
        yield Finding(
            f"{workload}, 1% false", few / valid, "x all true", f"{few:.0f} against {valid:.0f} µs", most=2.5
        )
        yield Finding(
            f"{workload}, all false",
            every / exact,
            "x exact",
            f"{every:.0f} against {exact:.0f} µs",
            most=1.5,
        )

    def beside_rival(self, workload: str, false_one_in: int) -> float:
        """The seconds that one client's true items take, on one core that a rival also keeps busy."""
        rival_jobs = self.scratch / "rival.txt"
        rival_jobs.write_text(self.file(workload, false_one_in).read_text() * RIVAL_COPIES)
        with ExitStack() as stack:
            with pinned(1):
                server = stack.enter_context(daemon(self.build, 1, certify(self.scratch, "daemon")))

            def client(name: str, jobs: Path) -> list[str]:
                flags = ["--server", server.address, *certify(self.scratch, name)]
                return [str(self.build.command), "verify", "bls", *flags, str(jobs)]

            rival, _ = stack.enter_context(running(client("rival", rival_jobs)))
            honest = client("honest", self.file(workload))
            while server.metric("pairlane_compute_seconds_count") == 0 and rival.poll() is None:
                time.sleep(0.01)
            start = time.perf_counter()
            subprocess.run(honest, stdout=subprocess.DEVNULL, check=True)
            if rival.poll() is not None:
                raise BenchError("the rival ended first")
            return time.perf_counter() - start

    def share(self, workload: str) -> Finding:
        with ExitStack() as stack:
            for false_one_in in (0, 1):
                self.ours(stack, workload, 2 * self.jobs, 2 * self.jobs, false_one_in)
        rounds = [[self.beside_rival(workload, one_in) for one_in in (0, 1)] for _ in range(self.rounds)]
        good, bad = (min(times) for times in zip(*rounds, strict=True))
        detail = f"{bad:.2f} against {good:.2f} s"
        return Finding(
            f"{workload}, beside a client that sends only false items",
            100 * good / bad,
            "% of its share",
            detail,
            least=80,
        )

    def beside_peers(self) -> Iterator[Printed]:
        rows = [self.against_peer(name, self.jobs, self.jobs, target) for name, (_, target) in PEERS.items()]
        rows += [self.against_peer(name, 64, 64, None) for name in PEERS]
        rows += [self.against_peer("groth16-bn254", self.jobs, 1, GROTH16_TARGET)]
        rows += [self.against_peer(name, 1, 1, 1.0) for name in PEERS if name != "bls-same-message"]
        for name, target in ONE_AT_A_TIME.items():
            rows += [
                self.against_peer(name, size, 1, target if size > 1 else None) for size in (self.jobs, 64, 1)
            ]
            if name.startswith("bls"):
                rows += [self.against_peer(name, self.jobs, self.jobs, target)]
        caption = "For each item, from bytes, with every point validated, on one core."
        yield Table("Verifiers", caption, ("workload", "batch", "the peer's"), rows=rows)

    def scaling(self) -> Iterator[Printed]:
        yield Findings(
            "No batch costs more than a larger one",
            f"The worst ratio of two whole calls of up to {SMALL_BATCHES[-1]} items, on one core. "
            "A ratio is the median over the turns.",
            [self.largest_step_down(workload) for workload in PEERS],
        )
        yield Findings(
            "The work that runs on one thread",
            f"Of a batch of {32 * self.jobs:,} on two threads: the cores' idle time over their busy time, "
            "in the best call.",
            [self.serial_share(workload) for workload in PEERS],
        )

    def false_items(self) -> Iterator[Printed]:
        findings = [finding for workload in WORKLOADS for finding in self.with_false_items(workload)]
        findings += [self.share(workload) for workload in ("bls", "bls-same-message")]
        yield Findings("False items", f"For each item of a batch of {self.jobs:,}, on one core.", findings)
