"""Times the Python module: `module.py FILE WORKLOAD BATCH`. bench/README.md has the protocol."""

import sys
import time
from pathlib import Path

from pairlane import Engine, Error


def main() -> None:
    file, workload, batch = sys.argv[1], sys.argv[2], int(sys.argv[3])
    rows = [[bytes.fromhex(token) for token in line.split()] for line in Path(file).read_text().splitlines()]
    calls = [rows[first : first + batch] for first in range(0, len(rows), batch)]
    engine = Engine(threads=1)

    def verify(some: list[list[bytes]]) -> list[bool | Error]:
        if workload == "check":
            return engine.check("bn254", [[(p, q), (r, s)] for p, q, r, s in some], weights=64)
        return engine.verify_bls([(key, message, signature) for key, message, signature in some])

    print("\n".join(str(verdict is True).lower() for some in calls for verdict in verify(some)), flush=True)
    for request in sys.stdin:
        start, done = time.perf_counter(), 0
        while done == 0 or time.perf_counter() - start < float(request):
            done += sum(len(verify(some)) for some in calls)
        print((time.perf_counter() - start) / done, flush=True)


if __name__ == "__main__":
    main()
