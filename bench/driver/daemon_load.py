"""The daemon under one `pairlane load`, and the targets for it."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from .inputs import Operation, Workload
from .machine import BenchError, Build
from .measure import Command, Referee, Runner, Trial, on_other_cores, pinned
from .report import Finding, Findings
from .servers import Daemon, Load, balancer, daemon
from .sides import engine

CORES = 2
TURNS_A_ROUND = 3
IN_PROCESS_JOBS = 4096
BULK = "--kind pair --jobs 256 --in-flight 4"
SINGLES = "--in-flight 64"
CALLERS = 512
OVERLOAD = "--jobs 64"


def share_of_process(what: str, through: float, inside: float, target: float) -> Finding:
    detail = f"{1 / through:,.0f} against {1 / inside:,.0f} jobs a second"
    return Finding(what, 100 * inside / through, "% of in-process", detail, least=target)


@dataclass(frozen=True)
class Trials:
    build: Build
    referee: Referee
    scale: float  # of every duration

    def against_process(
        self, server: Daemon, flags: str, operation: Operation, batch: int, threads: int
    ) -> tuple[float, float]:
        """Seconds a job through the daemon, and in process. They take turns, and the best of each counts."""
        pairs = 1 if operation == "pair" else 2
        workload = Workload(self.build.curves["bn254"], operation, pairs, max(batch, 256), batch)
        with ExitStack() as stack:
            return self.take_turns(
                server, flags, self.referee.start(Trial(workload, engine("auto", threads)), stack)
            )

    def take_turns(self, server: Daemon, flags: str, runner: Runner | Command) -> tuple[float, float]:
        through, inside = [], []
        for _ in range(TURNS_A_ROUND * self.referee.rounds):
            inside.append(runner.time(self.scale))
            step = Load(self.build, server.address, self.scale, flags).result()
            if step.refused or step.lost:
                raise BenchError(f"requests were refused or lost under {flags}")
            through.append(1 / step.jobs_per_second)
        return min(through), min(inside)

    def many_callers(self) -> Iterator[Finding]:
        jobs = str(IN_PROCESS_JOBS)
        signatures = [str(self.build.runner("verify")), "bls", jobs, jobs, "0", "64", os.devnull]
        for how, flag, target in (("on a stream", "--stream", 90), ("as unary calls", "", 80)):
            flags = f"--in-flight {CALLERS} {flag}"
            with ExitStack() as stack:
                with pinned(1):
                    server = stack.enter_context(daemon(self.build, 1))
                runner: Runner | Command = Runner("bls", signatures, IN_PROCESS_JOBS, 1, stack)
                with on_other_cores():
                    times = {"signatures": self.take_turns(server, f"--kind bls {flags}", runner)}
                checks = Workload(self.build.curves["bn254"], "check", 2, IN_PROCESS_JOBS, IN_PROCESS_JOBS)
                runner = self.referee.start(Trial(checks, engine("auto", 1)), stack)
                with on_other_cores():
                    times["2-pair checks"] = self.take_turns(server, flags, runner)
            for kind, (through, inside) in times.items():
                yield share_of_process(f"single {kind} of {CALLERS} callers, {how}", through, inside, target)

    def bulk(self) -> Iterator[Finding]:
        for threads, where in ((CORES, "two cores, shared with the load"), (1, "one core of its own")):
            with ExitStack() as stack:
                with pinned(threads):
                    server = stack.enter_context(daemon(self.build, threads))
                through, inside = self.against_process(server, BULK, "pair", IN_PROCESS_JOBS, threads)
            yield share_of_process(f"requests of 256 pairings, {where}", through, inside, 90)

    def shared_cores(self) -> Iterator[Finding]:
        with daemon(self.build, CORES) as server:
            through, inside = self.against_process(server, SINGLES, "check", IN_PROCESS_JOBS, CORES)
            full = server.metric("pairlane_lanes_filled_total") / server.metric("pairlane_lanes_total")
        yield share_of_process(
            "single 2-pair checks of 64 callers, on two cores with the load", through, inside, 75
        )
        yield Finding("its lanes", 100 * full, "% full", least=90)

    def lone_request(self) -> Iterator[Finding]:
        with daemon(self.build, CORES) as server:
            through, inside = self.against_process(server, "--in-flight 1", "check", 1, CORES)
        detail = f"{1e3 * through:.2f} against {1e3 * inside:.2f} ms"
        yield Finding("a lone 2-pair check", 1e3 * (through - inside), "ms over in-process", detail, most=0.3)

    def beside_bulk(self) -> Iterator[Finding]:
        seconds = 20 * self.scale
        for what, flags in (
            ("requests of 256 pairings", "--kind pair --jobs 256 --in-flight 16"),
            ("products of 100,000 pairs", "--kind product --pairs 100000 --in-flight 2"),
        ):
            with daemon(self.build, CORES) as server:
                bulk = Load(self.build, server.address, seconds + 4, flags)
                bulk.await_start(server)
                small = Load(self.build, server.address, seconds, "--rate 100").result()
                bulk.result()
            detail = f"p50 {small.p50_ms:.1f} ms; {small.refused + small.lost} refused or lost"
            yield Finding(f"single checks beside {what}", small.p99_ms, "ms at p99", detail, most=15)

    def overload(self) -> Iterator[Finding]:
        with daemon(self.build, CORES) as server:
            peak = max(
                Load(self.build, server.address, 4 * self.scale, f"{OVERLOAD} --in-flight 8")
                .result()
                .jobs_per_second
                for _ in range(3)
            )
            rate = round(5 * peak / 64)
            step = Load(self.build, server.address, 60 * self.scale, f"{OVERLOAD} --rate {rate}").result()
            memory = server.peak_megabytes()
        what = f"five times its capacity for {60 * self.scale:g} s"
        detail = f"{step.jobs_per_second:,.0f} against {peak:,.0f} jobs a second"
        yield Finding(what, 100 * step.jobs_per_second / peak, "% of peak goodput", detail, least=80)
        yield Finding("its memory", memory, "MB at most", most=256)
        detail = f"{step.answered:,} answered, {step.refused:,} refused"
        yield Finding("its calls", step.lost, "neither answered nor refused", detail, most=0)

    def loss_of_a_daemon(self) -> Iterator[Finding]:
        for where in ("directly", "behind HAProxy"):
            with ExitStack() as stack:
                first, second = (stack.enter_context(daemon(self.build, 1)) for _ in range(2))
                address = f"{first.address},{second.address}"
                if where != "directly":
                    address = stack.enter_context(balancer(self.build, first, second))
                load = Load(self.build, address, 2 + 4 * self.scale, "--jobs 4 --in-flight 64")
                load.await_start(first)
                time.sleep(1)
                first.process.kill()
                step = load.result()
            what = f"SIGKILL for one of two daemons, {where}"
            detail = f"{step.answered:,} answered, all right"
            yield Finding(what, step.lost + step.refused, "requests lost", detail, most=0)

    def draw_sweep(self, plot: Path) -> None:
        with daemon(self.build, CORES) as server:
            Load(self.build, server.address, 5 * self.scale, "--sweep", plot).steps()


def findings(build: Build, referee: Referee, quick: bool, plot: Path) -> Findings:
    trials = Trials(build, referee, 0.1 if quick else 1)
    rows = [
        *trials.bulk(),
        *trials.many_callers(),
        *trials.shared_cores(),
        *trials.lone_request(),
        *trials.beside_bulk(),
        *trials.overload(),
        *trials.loss_of_a_daemon(),
    ]
    trials.draw_sweep(plot)
    return Findings("The daemon", "Over one loopback connection, with no cache. Pairs are on bn254.", rows)
