#!/usr/bin/env bash
# Copies this module to a folder and generates its stubs there, ready for `go build`.
set -euo pipefail

here=$(realpath "$(dirname "${BASH_SOURCE[0]}")")
folder=${1:?usage: generate.sh FOLDER}
mkdir -p "$folder"
cp "$here"/{go.mod,go.sum,main.go} "$folder"
cd "$folder"

# The generators, at the versions in go.mod.
go build -buildvcs=false -o bin/ tool
options=module=pairlane/client
PATH=$PWD/bin:$PATH protoc -I "$here/../../../proto" --go_out="$options:." --go-grpc_out="$options:." \
  pairlane/v1/pairlane.proto
