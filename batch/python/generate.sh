#!/usr/bin/env bash
# generate.sh [FOLDER] writes the contract's stubs as pairlane/v1, by default here. `./dev lint` checks that they are
# current. They come from Debian 12's protoc, whose code runs on any protobuf from 4.21 on.
set -euo pipefail
folder=$(realpath "${1:-$(dirname "${BASH_SOURCE[0]}")}")
cd "$(dirname "${BASH_SOURCE[0]}")"
protoc -I ../../proto --plugin="protoc-gen-grpc=$(command -v grpc_python_plugin)" --python_out="$folder" \
  --pyi_out="$folder" --grpc_out="$folder" pairlane/v1/pairlane.proto
