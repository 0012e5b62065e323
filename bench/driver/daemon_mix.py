"""The daemon under several clients and protocols at once, and the targets for it.

The clients have certificates, so that the daemon tells them apart.
"""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .machine import BenchError, Build, cpu_seconds
from .measure import on_other_cores, pinned
from .report import Finding, Findings
from .servers import Daemon, Load, certify, daemon, pressing

MIB = 2**20 / 1e6
BLS12 = "--curve bls12-381"

# With each client's weight.
THREE_CLIENTS = {
    "one aggregate of 1,310 messages": ("--kind bls --messages 1310 --in-flight 1", 8),
    "two requests of 1,000 checks": ("--jobs 1000 --in-flight 2", 8),
    "three aggregates of 131, at low priority": ("--kind bls --messages 131 --in-flight 3 --priority low", 1),
}
BULK = {
    "256 pairings": f"--kind pair {BLS12} --jobs 256",
    "a product of 10,000 pairs": f"--kind product {BLS12} --pairs 10000",
    "1,000 checks": f"--kind check {BLS12} --jobs 1000",
    "a sum of 30,000 terms in G2": f"--kind msm {BLS12} --group g2 --terms 30000",
    "1,000 signatures, 1% false": "--kind bls --jobs 1000 --false-percent 1",
    "an aggregate of 1,310 messages": "--kind bls --messages 1310",
    "1,000 proofs": "--kind groth16 --jobs 1000",
    "8 proofs of 13,107 inputs": "--kind groth16 --inputs 13107 --jobs 8",
    "1,000 openings": "--kind kzg --jobs 1000",
    "21 blob proofs": "--kind blob --jobs 21",
    "2,688 cells, 1% false": "--kind cell --jobs 2688 --false-percent 1",
    "6 blobs to commit to": "--kind blob-commit --jobs 6",
    "6 blobs to recover": "--kind blob-recover --jobs 6",
}
LARGEST = {
    "65,536 pairings": f"--kind pair {BLS12} --jobs 65536",
    "4 products of 100,000 pairs": "--kind product --pairs 100000 --jobs 4",
    "65,536 randomized checks of 6 pairs": "--weights 64 --pairs 6 --jobs 65536",
    "6 sums of 100,000 terms in G1": f"--kind msm {BLS12} --terms 100000 --jobs 6",
    "3 sums of 100,000 terms in G2": f"--kind msm {BLS12} --group g2 --terms 100000 --jobs 3",
    "65,536 signatures": "--kind bls --jobs 65536",
    "3 aggregates of 100,000 messages": "--kind bls --messages 100000 --jobs 3",
    "100 proofs of 13,107 inputs": f"--kind groth16 {BLS12} --inputs 13107 --jobs 100",
    "65,536 openings": "--kind kzg --jobs 65536",
    "600 blob proofs": "--kind blob --jobs 600",
    "38,000 cells": "--kind cell --jobs 38000",
    "128 blobs to recover": "--kind blob-recover --jobs 128",
}
# What docs/daemon.md allows beside a request's charge.
PARSING_MIB = 200
THREAD_MIB = 8
# Each offers what it gets alone, times OVERLOAD, over their number.
MIXED = (
    "--jobs 16",
    "--kind pair --jobs 256 --priority low",
    "--kind msm --terms 4096",
    "--kind bls --false-percent 1 --jobs 8",
    "--kind bls --messages 131",
    "--kind groth16 --jobs 64 --false-percent 10",
    "--kind kzg --jobs 64",
)
OVERLOAD = 4
# A stream holds its sender back instead of refusing, so its load is a closed loop.
STREAM = "--kind bls --jobs 8 --stream --in-flight 64"


@dataclass(frozen=True)
class Trials:
    build: Build
    scratch: Path
    rounds: int
    scale: float  # of every duration

    @contextmanager
    def on_one_core(self) -> Iterator[Daemon]:
        with ExitStack() as stack:
            with pinned(1):
                server = stack.enter_context(daemon(self.build, 1, certify(self.scratch, "daemon")))
            with on_other_cores():
                yield server

    def as_client(self, number: int, flags: str) -> str:
        return " ".join([flags, *certify(self.scratch, f"client{number}")])

    def load(self, server: Daemon, client: int, seconds: float, flags: str) -> Load:
        return Load(self.build, server.address, seconds, self.as_client(client, flags))

    @contextmanager
    def in_background(self, server: Daemon, loads: Sequence[str]) -> Iterator[None]:
        with ExitStack() as stack:
            for client, flags in enumerate(loads, start=1):
                has_begun = stack.enter_context(
                    pressing(self.build, server, 120, self.as_client(client, flags))
                )
                while not has_begun():
                    time.sleep(0.05)
            yield

    def three_clients(self) -> Iterator[Finding]:
        weights = sum(weight for _, weight in THREE_CLIENTS.values())
        for what, (flags, weight) in THREE_CLIENTS.items():
            others = [other for other, _ in THREE_CLIENTS.values() if other != flags]
            shares = []
            with self.on_one_core() as server:
                for _ in range(min(self.rounds, 3)):
                    alone = self.load(server, 0, 2 * self.scale, flags).result()
                    with self.in_background(server, others):
                        beside = self.load(server, 0, 5 * self.scale, flags).result()
                    shares.append(beside.jobs_per_second / alone.jobs_per_second)
            share, part = statistics.median(shares), weight / weights
            detail = f"{share:.1%} of the core, for a part of {part:.1%}"
            yield Finding(
                f"of three clients, {what}", abs(100 * share / part - 100), "% off", detail, most=30
            )

    def beside_bulk(self) -> Iterator[Finding]:
        for what, flags in BULK.items():
            with self.on_one_core() as server, self.in_background(server, [f"{flags} --in-flight 2"] * 2):
                small = self.load(server, 0, 10 * self.scale, "--kind bls --rate 100").result()
            detail = f"p50 {small.p50_ms:.1f} ms"
            p99 = small.p99_ms if small.refused + small.lost == 0 else float("inf")
            yield Finding(f"single signatures beside requests of {what}", p99, "ms at p99", detail, most=30)

    def large_key(self) -> Iterator[Finding]:
        key, proofs = self.scratch / "large-key.json", self.scratch / "proofs.jsonl"
        for what, count, inputs, status in (("1,000 proofs of 2", 1000, 2, 2), ("64 that fit", 64, 13107, 0)):
            for made, size, key_file in ((0, 13107, key), (count, inputs, self.scratch / "own-key.json")):
                flags = (
                    f"gen --kind groth16 --curve bn254 --count {made} --inputs {size} --key-out {key_file}"
                )
                proofs.write_bytes(subprocess.check_output([self.build.command, *flags.split()]))
            verify = [str(self.build.command), "verify", "groth16", "--key", str(key), str(proofs)]
            local, remote = [], []
            for _ in range(self.rounds):
                local.append(cpu_of([*verify, "--threads", "1"], status))
                with daemon(self.build, 1) as server:
                    before = cpu_seconds(server.process.pid)
                    cpu_of([*verify, "--server", server.address], status)
                    remote.append(cpu_seconds(server.process.pid) - before)
            detail = f"{1e3 * min(remote):.0f} against {1e3 * min(local):.0f} ms of CPU"
            ratio = min(remote) / min(local)
            yield Finding(f"a key of 13,107 inputs, and {what}", ratio, "x the local run", detail, most=1.2)

    def largest_requests(self) -> Iterator[Finding]:
        for what, flags in LARGEST.items():
            with daemon(self.build, 16) as server:
                idle = server.peak_megabytes()
                charged = 0.0
                with pressing(
                    self.build, server, 60, f"{flags} --in-flight 1 --timeout-ms 600000"
                ) as has_begun:
                    while not has_begun():
                        charged = max(charged, server.metric("pairlane_held_bytes") / 1e6)
                        time.sleep(0.1)
                grown = server.peak_megabytes() - idle
            most = round(charged + (PARSING_MIB + 16 * THREAD_MIB) * MIB)
            yield Finding(f"{what}, on 16 threads", grown, "MB", f"charged {charged:.0f} MB", most=most)

    def mixed_overload(self) -> Iterator[Finding]:
        seconds = 600 * self.scale
        with self.on_one_core() as server:
            alone = [self.load(server, 0, 1, f"{flags} --in-flight 8").result() for flags in MIXED]
            rates = [round(OVERLOAD * step.answered / step.seconds / len(MIXED)) for step in alone]
            loads = [
                self.load(server, client, seconds, f"{flags} --rate {rate}")
                for client, (flags, rate) in enumerate(zip(MIXED, rates, strict=True))
            ]
            loads.append(self.load(server, len(MIXED), seconds, STREAM))
            steps = [load.result() for load in loads]
            memory = server.peak_megabytes()
        answered, refused = sum(step.answered for step in steps), sum(step.refused for step in steps)
        worst = max(step.p99_ms for step in steps if step.answered) / 1e3
        detail = f"{answered:,} answered, {refused:,} refused; the worst p99 {worst:.1f} s; {memory:.0f} MB"
        what = f"{len(steps)} clients of mixed protocols, {OVERLOAD} times its capacity for {seconds:g} s"
        yield Finding(what, sum(step.lost for step in steps), "calls failed or expired", detail, most=0)


def cpu_of(command: Sequence[str], status: int) -> float:
    """The CPU seconds of a command that must end with that status."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, code, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(code)
    if process.returncode != status:
        raise BenchError(f"{command[1:3]} ended with status {process.returncode}")
    return usage.ru_utime + usage.ru_stime


def findings(build: Build, scratch: Path, rounds: int, quick: bool) -> Iterator[Findings]:
    trials = Trials(build, scratch, rounds, 0.1 if quick else 1)
    yield Findings(
        "Shares of the daemon",
        "On one core of its own, with no cache. The bulk senders are two, with two requests in flight each.",
        [*trials.three_clients(), *trials.beside_bulk(), *trials.large_key(), *trials.mixed_overload()],
    )
    if not quick:
        caption = "How much the daemon grows for one request."
        yield Findings("The largest requests", caption, list(trials.largest_requests()))
