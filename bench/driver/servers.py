"""Daemons, a balancer and `pairlane load`, all on loopback. Each process ends with its block."""

import json
import math
import os
import re
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .machine import BenchError, Build

START_SECONDS = 10


@contextmanager
def running(arguments: list[str], **environment: str) -> Iterator[tuple[subprocess.Popen[bytes], Path]]:
    """Gives the process, and the file that its output goes to."""
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(arguments, stdout=log, stderr=log, env=os.environ | environment) as process,
    ):
        try:
            yield process, Path(log.name)
        finally:
            process.kill()


@dataclass(frozen=True)
class Daemon:
    process: subprocess.Popen[bytes]
    address: str
    metrics_url: str

    def metric(self, name: str) -> float:
        """The sum of its series."""
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(self.metrics_url) as page:
            lines = page.read().decode().splitlines()
        return sum(float(line.split()[-1]) for line in lines if re.match(name + r"[{ ]", line))

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def daemon(build: Build, threads: int, more_flags: Sequence[str] = ()) -> Iterator[Daemon]:
    """It has no cache, because the load's points recur and those in process do not."""
    flags = ["--listen", "127.0.0.1:0", "--metrics", "127.0.0.1:0", "--cache-mb", "0", *more_flags]
    with running([str(build.daemon), *flags, "--threads", str(threads)]) as (process, log):
        deadline = time.monotonic() + START_SECONDS
        while not (found := re.search(r"metrics at (\S+)\n.*listening on (\S+)\n", log.read_text())):
            if process.poll() is not None or time.monotonic() > deadline:
                raise BenchError(f"the daemon did not start: {log.read_text()}")
            time.sleep(0.02)
        yield Daemon(process, address=found[2], metrics_url=found[1])


def certify(folder: Path, name: str) -> list[str]:
    """Flags for mutual TLS, under which a daemon on loopback tells its clients apart."""

    def make(subject: str, *more: str) -> tuple[str, str]:
        cert, key = (str(folder / f"{subject}.{suffix}") for suffix in ("crt", "key"))
        request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc"
        if not Path(cert).exists():
            files = ["-subj", f"/CN={subject}", "-out", cert, "-keyout", key]
            subprocess.run([*request.split(), *files, *more], capture_output=True, check=True)
        return cert, key

    authority, authority_key = make("authority")
    names = "IP:127.0.0.1" if name == "daemon" else f"DNS:{name}"
    cert, key = make(name, "-CA", authority, "-CAkey", authority_key, "-addext", f"subjectAltName={names}")
    return [
        "--tls-cert",
        cert,
        "--tls-key",
        key,
        "--tls-client-ca" if name == "daemon" else "--tls-ca",
        authority,
    ]


@contextmanager
def balancer(build: Build, first: Daemon, second: Daemon) -> Iterator[str]:
    """HAProxy, with the configuration that is shipped. Gives its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    arguments = [str(build.haproxy), "-db", "-f", str(build.root.parent / "deploy" / "haproxy.cfg")]
    with running(
        arguments, PAIRLANE_BIND=address, PAIRLANE_SERVER_1=first.address, PAIRLANE_SERVER_2=second.address
    ):
        time.sleep(1)
        yield address


@contextmanager
def pressing(build: Build, server: Daemon, seconds: float, flags: str) -> Iterator[Callable[[], bool]]:
    """A load whose figures are not wanted. Gives a test of whether its first request has been answered."""
    arguments = ["load", "--server", server.address, "--duration-ms", str(round(1000 * seconds))]
    with running([str(build.command), *arguments, *flags.split()]) as (process, log):

        def has_begun() -> bool:
            if process.poll() is not None:
                raise BenchError(f"a load ended too soon: {log.read_text()}")
            return log.stat().st_size > 0  # the table's heading

        yield has_begun
        has_begun()


@dataclass(frozen=True)
class Step:
    """One row of `pairlane load`."""

    jobs_per_second: float
    p50_ms: float
    p99_ms: float
    answered: int
    refused: int
    lost: int  # expired or failed
    seconds: float


class Load:
    """`pairlane load`, which runs in the background and ends by itself."""

    def __init__(
        self, build: Build, server: str, seconds: float, flags: str, plot: Path | None = None
    ) -> None:
        arguments = ["load", "--server", server, "--duration-ms", str(round(1000 * seconds)), "--json"]
        arguments += ["--plot", str(plot)] if plot else []
        self._process = subprocess.Popen(
            [build.command, *arguments, *flags.split()], stdout=subprocess.PIPE, text=True
        )

    def await_start(self, server: Daemon) -> None:
        """It makes its requests and their answers first."""
        while server.metric("pairlane_jobs_total") == 0 and self._process.poll() is None:
            time.sleep(0.1)

    def steps(self) -> list[Step]:
        rows = [json.loads(line) for line in self._process.communicate()[0].splitlines()]
        if self._process.returncode not in (0, 1) or not all(
            row["answered"] + row["refused"] for row in rows
        ):
            raise BenchError(f"a wrong answer, or none, for {self._process.args!r}")
        return [
            Step(
                row["jobs_per_second"],
                row["latency_ms"]["p50"] if row["answered"] else math.inf,
                row["latency_ms"]["p99"] if row["answered"] else math.inf,
                row["answered"],
                row["refused"],
                row["expired"] + row["failed"],
                row["seconds"],
            )
            for row in rows
        ]

    def result(self) -> Step:
        return self.steps()[0]
