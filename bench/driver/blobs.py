"""Ethereum's blobs and cells, beside c-kzg-4844, go-eth-kzg and rust-eth-kzg."""

import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .machine import BenchError, Build
from .measure import Runner, best_times, pinned
from .report import Finding, Findings, Printed, Row, Table

CELLS = 128
BLOBS_IN_A_BLOCK = 21
ALONE_TARGET = 1.5
# For each kind: how many make a batch, the target, and the goal.
BATCHES = {
    "blob": (BLOBS_IN_A_BLOCK, 2.5, 4.0),
    "blob-commit": (8, 2.0, 3.0),
    "blob-prove": (8, None, None),
    "blob-cells": (8, 2.3, 4.0),
    "blob-recover": (8, 2.3, 4.0),
}
Jobs = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Blobs:
    build: Build
    scratch: Path
    rounds: int

    def generate(self, kind: str, count: int) -> Jobs:
        text = subprocess.check_output(
            [self.build.command, "gen", "--kind", kind, "--count", str(count)], text=True
        )
        return [line.split() for line in text.splitlines()]

    @cached_property
    def block(self) -> Jobs:
        """Column after column."""
        return sorted(self.generate("cell", BLOBS_IN_A_BLOCK * CELLS), key=lambda job: int(job[1]))

    @cached_property
    def setup(self) -> Path:
        """The copy that comes with c-kzg-4844."""
        runner = self.build.root.parent / "bench" / "runners" / "go"
        where = ["go", "-C", str(runner), "list", "-m", "-f", "{{.Dir}}", "github.com/ethereum/c-kzg-4844/v2"]
        return Path(subprocess.check_output(where, text=True).strip()) / "src" / "trusted_setup.txt"

    def write(self, jobs: Jobs) -> Path:
        """For the runners, which take an index in hex."""
        lines = (" ".join(f"{int(token):02x}" if len(token) <= 3 else token for token in job) for job in jobs)
        path = self.scratch / "blobs.txt"
        path.write_text("\n".join(lines) + "\n")
        return path

    def ours(self, stack: ExitStack, kind: str, jobs: Jobs, threads: int = 1) -> Runner:
        command = [self.build.runner("blobs"), self.write(jobs), kind, len(jobs), threads]
        return Runner(kind, [str(part) for part in command], len(jobs), threads, stack)

    def compare(
        self, what: str, kind: str, jobs: Jobs, target: float | None, goal: float | None = None
    ) -> Row:
        with ExitStack() as stack:
            ours = self.ours(stack, kind, jobs)
            given = [str(self.write(jobs)), kind, str(len(jobs))]
            go = [str(self.build.runner("go")), "blobs", *given]
            peers = {
                "c-kzg-4844 2.1": [*go, "c-kzg-4844", str(self.setup)],
                "go-eth-kzg 1.5": [*go, "go-eth-kzg", ""],
                "rust-eth-kzg 0.10": [str(self.build.runner("rust")), *given],
            }
            theirs = [Runner(name, command, len(jobs), 1, stack) for name, command in peers.items()]
            if "false" in ours.answers or any(peer.answers != ours.answers for peer in theirs):
                raise BenchError(f"the answers differ on {what}")
            own, *others = (len(jobs) * seconds for seconds in best_times([ours, *theirs], self.rounds))
        fastest, name = min(zip(others, peers, strict=True))
        return Row((what, f"{len(jobs):,}"), own, name, fastest, target, goal)

    def beside_peers(self) -> Iterator[Row]:
        yield self.compare("cell, a column", "cell", self.block[:BLOBS_IN_A_BLOCK], 2)
        yield self.compare("cell, a blob", "cell", self.block[::BLOBS_IN_A_BLOCK], 2.5)
        yield self.compare("cell, a block", "cell", self.block, 3.5, 6)
        for kind, (count, target, goal) in BATCHES.items():
            jobs = self.generate(kind, count)
            yield self.compare(kind, kind, jobs[:1], ALONE_TARGET)
            yield self.compare(kind, kind, jobs, target, goal)

    def one_bad_cell(self) -> Finding:
        """The search is longest for a cell in the first third of the block, or the second."""
        spoiled = [list(job) for job in self.block]
        place = len(spoiled) // 2
        spoiled[place][2] = spoiled[0][2]
        with ExitStack() as stack:
            runners = [self.ours(stack, "cell", jobs) for jobs in (self.block, spoiled)]
            if [k for k, verdict in enumerate(runners[1].answers) if verdict != "true"] != [place]:
                raise BenchError("the bad cell was not found")
            valid, bad = (1e3 * len(spoiled) * seconds for seconds in best_times(runners, 4 * self.rounds))
        detail = f"{bad:.1f} against {valid:.1f} ms"
        return Finding(f"one bad cell among {len(spoiled):,}", bad / valid, "x all true", detail, most=2)

    def two_threads(self, kind: str) -> Finding:
        jobs = self.generate(kind, 1)
        with ExitStack() as stack:
            one, two = best_times(
                [self.ours(stack, kind, jobs, threads) for threads in (1, 2)], 4 * self.rounds
            )
        detail = f"{1e3 * two:.1f} against {1e3 * one:.1f} ms"
        return Finding(f"{kind} of one blob, on two threads", one / two, "x one thread", detail, least=1.5)

    def first_answer(self, kind: str) -> tuple[float, float]:
        """The seconds and the megabytes of a command that has one job and one thread."""
        job = self.scratch / "job.txt"
        job.write_text(" ".join(self.generate(kind, 1)[0]))
        verb = kind.split("-") if "-" in kind else ["verify", kind]
        runs = []
        for _ in range(self.rounds):
            with pinned(1):
                start = time.perf_counter()
                # GNU time, since a child of this process would start with the driver's own peak.
                command = ["time", "-f", "%M", str(self.build.command), *verb, "--threads", "1", str(job)]
                done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
                runs.append((time.perf_counter() - start, int(done.stderr) * 1024 / 1e6))
        return min(runs)

    def starts(self) -> Iterator[Finding]:
        for kind in ("blob", "cell"):
            yield Finding(f"the first answer of {kind}", 1e3 * self.first_answer(kind)[0], "ms", most=100)
        seconds, megabytes = zip(*map(self.first_answer, ("blob-commit", "blob-cells")), strict=True)
        what = "the first answers of blob-commit and blob-cells"
        yield Finding(what, sum(seconds), "s", " and ".join(f"{each:.2f}" for each in seconds), most=3)
        yield Finding(
            "their memory", sum(megabytes), "MB", " and ".join(f"{each:.0f}" for each in megabytes), most=100
        )

    def tables(self) -> Iterator[Printed]:
        caption = "For a whole call, from bytes, on one core. The peers give one verdict for a batch."
        yield Table("Blobs and cells", caption, ("kind", "jobs"), rows=list(self.beside_peers()))
        rows = [self.one_bad_cell(), *map(self.two_threads, ("blob-commit", "blob-cells")), *self.starts()]
        yield Findings(
            "Bad cells, threads and starting", "A first answer is the command's, from its start.", rows
        )
