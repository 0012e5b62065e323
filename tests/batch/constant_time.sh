#!/usr/bin/env bash
# constant_time.sh PROGRAM COMMAND JOBS checks each backend of each prime-field curve that Valgrind can run here.
set -euo pipefail
readonly LEAK=99
readonly CHECK=(valgrind --quiet "--error-exitcode=$LEAK" "$1")

curves=$("$2" info | grep -E '^(bn|bls|tate)')
for curve in $curves; do
  "$2" backends --curve "$curve" | grep -Ev '^(ifma|avx512)' | sed "s/^/$curve:/" | paste -sd ' '
done | xargs -L1 -P"$3" "${CHECK[@]}"

status=0
"${CHECK[@]}" --leak bn254:portable 2>/dev/null || status=$?
((status == LEAK)) || { echo "The planted leak was not found." && exit 1; }
echo "Nothing depends on a secret, and the planted leak was found."
