"""Who is measured: the ways into pairlane, and the peers."""

from dataclasses import dataclass

from .inputs import Workload

CURVES_WITH_PEERS = ("bn254", "bls12-381")

# With fewer points than this, gnark-crypto's batched subgroup tests only loop over its plain ones.
GNARK_BATCH_THRESHOLD = 80


@dataclass(frozen=True)
class Side:
    name: str
    runner: str | None  # None for the pairlane command
    variant: str
    threads: int = 1


SINGLE_CALLS = Side("single call", "pairlane", "single-calls")
GNARK = Side("gnark-crypto 0.22", "go", "gnark")
GNARK_BATCHED = Side("gnark-crypto 0.22, batched subgroup tests", "go", "gnark-batched")
BLST = Side("blst 0.3.17", "go", "blst")
MCL = "mcl 3.08"


def engine(backend: str, threads: int = 1) -> Side:
    return Side(backend, "pairlane", backend, threads)


def command(backend: str, threads: int) -> Side:
    return Side(backend, None, backend, threads)


def peers(workload: Workload) -> list[Side]:
    """Every peer that can do the workload, in each usage that may be its fastest."""
    sides = [GNARK, Side(MCL, f"mcl-{workload.curve.name}", "mcl")]
    if workload.curve.name == "bls12-381":
        sides.append(BLST)
    if workload.points == "encoded" and workload.pairs * workload.batch >= GNARK_BATCH_THRESHOLD:
        sides.append(GNARK_BATCHED)
    return sides
