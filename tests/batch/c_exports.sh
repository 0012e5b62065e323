#!/usr/bin/env bash
# c_exports.sh LIBRARY HEADER...: the library exports the headers' functions, each with a version, and nothing else.
set -euo pipefail
declared=$(grep -hoP '^\w.* \K\*?pairlane_\w+(?=\()' "${@:2}" | sed 's/$/@@PAIRLANE/' | sort)
exported=$(nm --dynamic --defined-only --format=just-symbols "$1" | grep -vx 'PAIRLANE_[0-9]*' | sed 's/_[0-9]*$//' | sort)
diff <(echo "$declared") <(echo "$exported")
objdump -p "$1" | grep -E 'SONAME +libpairlane_c\.so\.1$'
