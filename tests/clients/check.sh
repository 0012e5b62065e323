#!/usr/bin/env bash
# usage: check.sh python|go PROGRAM_FOLDER WORK_FOLDER
# Builds an example client, and runs it against a real daemon.
set -euo pipefail
shopt -s inherit_errexit

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
programs=$2 work=$3
mkdir -p "$work"
# Keeps gRPC from sending a loopback call to a proxy.
export no_grpc_proxy=127.0.0.1

fail() { echo "FAILED: $*" >&2 && exit 1; }

prepare_python() {
  local python=$root/build/tools/venv/bin/python
  [[ -x $python ]] || fail "$python is missing; ./dev test installs it"
  "$python" -m grpc_tools.protoc -I "$root/proto" --python_out="$work" --grpc_python_out="$work" \
    pairlane/v1/pairlane.proto
  client=(env PYTHONPATH="$work" "$python" -B "$root/service/client/python/check.py")
}

prepare_go() {
  local needed present
  needed=go$(sed -n 's/^go //p' "$root/service/client/go/go.mod")
  # Asked inside the module, Go gives the version that it would switch to.
  present=$(cd "$root/service/client/go" && go env GOVERSION) || true
  printf '%s\n' "$needed" "$present" | sort -VC || { echo "This needs $needed or later." && exit 77; }
  go -C "$root/service/client/go" build -buildvcs=false -o "$work/check"
  client=("$work/check")
}

start_daemon() {
  local _
  : >"$work/log"
  "$programs/pairlaned" --listen 127.0.0.1:0 --threads 1 2>"$work/log" &
  daemon=$!
  trap '{ kill -KILL "$daemon" && wait "$daemon"; } 2>/dev/null || true' EXIT
  for _ in {1..600}; do
    server=$(grep -Pom1 'listening on \K127\.0\.0\.1:\d+' "$work/log") && return
    kill -0 "$daemon" || break
    sleep 0.05
  done
  fail "the daemon did not start: $(<"$work/log")"
}

# `expect STATUS OUTPUT COMPLAINT ARGUMENT...` runs the client. The complaint is a pattern for standard error.
expect() {
  local output status=0
  output=$(timeout 60 "${client[@]}" "${@:4}" 2>"$work/stderr") || status=$?
  [[ $status == "$1" && $output == "$2" && $(<"$work/stderr") =~ $3 ]] ||
    fail "with ${*:4}: expected status $1, '$2' and /$3/; got $status, '$output' and '$(<"$work/stderr")'"
}

gen() { "$programs/pairlane" gen --curve "$1" --pairs "$2" --count 1 | tr -d ' '; }

"prepare_$1"
start_daemon

for curve in bn254 bls12-381; do
  yes=$(gen "$curve" 2) no=$(gen "$curve" 1)
  # The last digit is part of a y coordinate.
  off_curve=${yes%?}$(tr 0-9a-f 1-9a-f0 <<<"${yes: -1}")
  expect 0 $'true\nfalse\nERROR_CODE_BAD_LENGTH\nERROR_CODE_NOT_ON_CURVE\ntrue' '' "$server" "$curve" \
    < <(printf '%s\n' "$yes" "$no" "${yes%??}" "$off_curve" '' "0x$yes")
done
expect 0 true '' "$server" bn254 < <(gen bn254 200)

expect 2 '' 'usage' </dev/null
expect 2 '' 'line 2' "$server" bls12-381 < <(printf '%s\n' "$yes" xyz)
expect 2 '' 'INVALID_ARGUMENT|InvalidArgument' "$server" no-such-curve <<<"$yes"

# A frozen daemon's port still accepts connections, so only the deadline ends this call.
kill -STOP "$daemon"
expect 2 '' 'DEADLINE_EXCEEDED|DeadlineExceeded' --timeout 0.3 "$server" bls12-381 <<<"$yes"
