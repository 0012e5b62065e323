#!/usr/bin/env bash
# Rewrites the vectors that gnark, arkworks, blst and go-eth-kzg make. Needs Go, a C compiler and cargo.
set -euo pipefail
cd "$(dirname "$0")"
vectors=$(dirname "$PWD")

CGO_ENABLED=1 go -C go run . "$vectors"
go -C gnark-0.10 run . "$vectors"
CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$vectors/../../build/vectors} \
  cargo run --quiet --locked --manifest-path arkworks/Cargo.toml -- "$vectors"
