#!/usr/bin/env bash
# generate.sh [FOLDER] writes the stubs of the contract, by default here. `./dev lint` checks that they are current.
set -euo pipefail
folder=$(realpath "${1:-$(dirname "${BASH_SOURCE[0]}")}")
cd "$(dirname "${BASH_SOURCE[0]}")"

# The generators are at the versions in go.mod.
options=module=pairlane/batch/go/pb
protoc -I ../../../proto --plugin="$(go tool -n protoc-gen-go)" --plugin="$(go tool -n protoc-gen-go-grpc)" \
  --go_out="$options:$folder" --go-grpc_out="$options:$folder" pairlane/v1/pairlane.proto
