"""layers.py FILE... checks what the files of core, batch and service may include and know."""

import re
import sys
from pathlib import Path

# A file belongs to the longest of these that starts its path. It may include that layer and those before it.
LAYERS = """
    core/include/ core/base/ core/lanes/ core/field/ core/curve/params/ core/curve/ core/tower/ core/pairing/
    core/poly/ core/codec/ core/papers/doubles/ core/papers/eta/ core/papers/rns/ core/papers/tate/
    core/backend/

    batch/include/ batch/support/ batch/runtime/ batch/points/ batch/polynomials/ batch/pairing/
    batch/folding/ batch/api/ batch/protocols/ batch/protocols/kzg/setup_points.hpp
    batch/protocols/kzg/records.hpp batch/protocols/table. batch/protocols/pairs/ batch/protocols/bls/
    batch/protocols/groth16/ batch/protocols/kzg/ batch/protocols/msm/ batch/protocols/tate/
    batch/protocols/ibe/ batch/samples/ batch/schedule/ batch/batcher/ batch/embed.
    batch/c/ batch/bundle/ batch/python/

    service/wire/ service/net/ service/flags. service/client/
    service/daemon/ service/daemon/admission/ service/daemon/rpc/ service/daemon/server. service/daemon/main.
    service/cli/input/ service/cli/output/ service/cli/load/ service/cli/remote/ service/cli/pipeline/
    service/cli/commands/ service/cli/main.
""".split()  # noqa: SIM905

# All that service may include, beside its own files.
FOR_SERVICE = ("pairlane/", "batch/embed.hpp", "batch/support/")
# These work from the table of protocols, and may name none of them.
GENERIC = (
    "batch/schedule/",
    "service/daemon/",
    "service/client/connection.",
    "service/client/rpc.",
    "service/cli/pipeline/",
)
PROTOCOL = re.compile(r"bls(?!12)|groth16|kzg|msm|blob|\bk(Pair|Product|Check)\b", re.IGNORECASE)


def rank(path):
    matching = [layer for layer in LAYERS if path.startswith(layer)]
    return LAYERS.index(max(matching, key=len)) if matching else None


def complaints(path):
    if rank(path) is None:
        yield f"{path} is in no layer"
        return
    for number, line in enumerate(Path(path).read_text().splitlines(), start=1):
        if path.startswith(GENERIC) and PROTOCOL.search(line):
            yield f"{path}:{number}: this file may know no protocol"
        if not (found := re.match(r'#include ["<]((?:core|batch|service|pairlane)/[^">]*)', line)):
            continue
        included = found[1]
        is_private = path.startswith("service/") and not included.startswith(("service/", *FOR_SERVICE))
        is_installed = included.startswith("pairlane/")
        is_above = is_installed and path.startswith("core/") and included != "pairlane/types.hpp"
        if is_private or is_above or (not is_installed and (rank(included) or 0) > rank(path)):
            yield f"{path}:{number}: {LAYERS[rank(path)]} may not include {included}"


if __name__ == "__main__":
    sys.exit("\n".join(complaint for path in sys.argv[1:] for complaint in complaints(path)) or 0)
