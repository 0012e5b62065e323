"""Measures pairlane beside its peers, and prints Markdown tables.

Exits with 1 if a target is missed, and with 2 if answers differ or a side fails.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path

from .machine import BenchError, Build, cpu_name
from .measure import Referee
from .report import Printed, summary, targets
from .sides import CURVES_WITH_PEERS
from .suites import SUITES, Context

ROOT = Path(__file__).resolve().parents[2]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        epilog="suites:\n" + "\n".join(f"  {name:12}{suite.__doc__}" for name, suite in SUITES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help="all of them by default")
    add("--quick", action="store_true", help="small batches and one short round: rough figures")
    add("--curve", action="append", choices=CURVES_WITH_PEERS, help="only this curve; may be repeated")
    add("--backend", action="append", help="only this backend, where each has a row; may be repeated")
    add("--rounds", type=int, metavar="N", help="take the best of N rounds (default 5)")
    add("--update-plot", action="store_true", help="write the plots of `sizes` and `daemon` to docs/")
    options = parser.parse_intermixed_args()
    for name in options.suites:
        if name not in SUITES:
            parser.error(f"no suite is named {name}; choose from {', '.join(SUITES)}")
    if options.rounds is None:
        options.rounds = 1 if options.quick else 5
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    options.suites = options.suites or list(SUITES)
    if options.update_plot and (options.quick or not {"sizes", "daemon"} & set(options.suites)):
        parser.error("--update-plot needs the suite `sizes` or `daemon`, without --quick")
    return options


def run(options: argparse.Namespace, scratch: Path) -> list[Printed]:
    build = Build(ROOT / "build")
    curves = [build.curves[name] for name in CURVES_WITH_PEERS if name in (options.curve or [name])]
    for backend in options.backend or []:
        if backend != "auto" and not any(backend in curve.backends for curve in build.curves.values()):
            raise BenchError(f"no backend named {backend} runs here")
    results = build.root / "bench"
    plots = ROOT / "docs" if options.update_plot else results
    referee = Referee(build, scratch, options.rounds, window=0.01 if options.quick else 0.06)
    context = Context(referee, build, curves, options.backend or [], options.quick, plots)

    setting = {
        "version": build.version,
        "cpu": cpu_name(),
        "compiler": build.compiler,
        "go": build.go_version(),
    }
    print("pairlane {version} on {cpu}, built with {compiler}; Go peers with {go}.".format_map(setting))
    print(f"Rounds: {options.rounds}, of which the best counts." + " A quick, rough run." * options.quick)
    printed = []
    for name in options.suites:
        for table in SUITES[name](context):
            print(f"\n{table.markdown()}", flush=True)
            printed.append(table)
    if options.rounds > 1 and referee.history:
        print(f"\nNoise: on average, a side's median round was {referee.noise():.1%} slower than its best.")
    print(f"\n{summary(printed)}")

    record = setting | {
        "quick": options.quick,
        "tables": [table.json() for table in printed],
        "trials": [
            asdict(workload) | {"curve": workload.curve.name, "side": asdict(side), "seconds_a_job": samples}
            for (workload, side), samples in referee.history
        ],
    }
    (results / "results.json").write_text(json.dumps(record, indent=1) + "\n")
    return printed


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory(prefix="pairlane-bench-") as scratch:
            tables = run(options, Path(scratch))
    except (BenchError, OSError, subprocess.CalledProcessError) as error:
        print(f"bench: {error}", file=sys.stderr)
        return 2
    return int(any(missed for _, missed in targets(tables)))


if __name__ == "__main__":
    sys.exit(main())
