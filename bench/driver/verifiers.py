"""BLS, Groth16, KZG and randomized checks: against the peers, with false items, and beside a bad client."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from .machine import BenchError, Build
from .measure import Runner, pinned
from .report import Finding, Findings, Printed, Row, Table
from .servers import certify, daemon, running
from .sides import BLST, GNARK

# The peer, and the least speed-up in a batch.
PEERS = {
    "bls": (BLST.name, 1.7),
    "bls-same-message": (BLST.name, 1.5),
    "groth16-bn254": (GNARK.name, 7.0),
    "kzg": (GNARK.name, 2.5),
}
WORKLOADS = (*PEERS, "bls-same-key", "bls-keys-in-g2", "groth16-bls12-381", "check", "check-shared")
PEER_BATCH = 128  # as in the consensus clients
SINGLES = 16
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

    def best_times(self, runners: Sequence[Runner]) -> list[float]:
        rounds = [[runner.time(0.05) for runner in runners] for _ in range(self.rounds)]
        return [min(times) for times in zip(*rounds, strict=True)]

    def against_peer(self, workload: str, is_alone: bool) -> Row:
        peer, target = PEERS[workload]
        jobs = SINGLES if is_alone else self.jobs
        with ExitStack() as stack:
            ours = self.ours(stack, workload, jobs, 1 if is_alone else jobs)
            arguments = ["verify", workload, str(1 if is_alone else PEER_BATCH), str(self.file(workload))]
            theirs = Runner(peer, [self.build.runner("go"), *arguments], jobs, 1, stack)
            if ours.answers != theirs.answers:
                raise BenchError(f"{peer} gives other verdicts on {workload}")
            own, other = self.best_times([ours, theirs])
        return Row(
            (workload, "alone" if is_alone else "in a batch"), own, peer, other, 1.0 if is_alone else target
        )

    def with_false_items(self, workload: str) -> Iterator[Finding]:
        settings = ((0, "64"), (100, "64"), (1, "64"), (1, "none"))
        with ExitStack() as stack:
            runners = [self.ours(stack, workload, self.jobs, self.jobs, *setting) for setting in settings]
            valid, few, every, exact = (1e6 * seconds for seconds in self.best_times(runners))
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

    def tables(self) -> Iterator[Printed]:
        rows = [self.against_peer(workload, False) for workload in PEERS]
        rows += [self.against_peer(workload, True) for workload in PEERS if workload != "bls-same-message"]
        caption = f"For each item, from bytes, on one core. A batch is {self.jobs:,}; a peer's, {PEER_BATCH}."
        yield Table("Verifiers", caption, ("workload", "how"), rows=rows)
        findings = [finding for workload in WORKLOADS for finding in self.with_false_items(workload)]
        findings += [self.share(workload) for workload in ("bls", "bls-same-message")]
        yield Findings("False items", f"For each item of a batch of {self.jobs:,}, on one core.", findings)
