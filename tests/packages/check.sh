#!/usr/bin/env bash
# check.sh BUILD [CASE...] installs pairlane in each way that users do, outside the checkout, and runs a batch.
# The cases that compile the library again take only what they need of it.
set -Eeuo pipefail
shopt -s inherit_errexit
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
build=$(realpath "$1")
scratch=$(mktemp -d)
daemon=''
readonly prefix=$scratch/prefix checkout=$scratch/checkout examples=$root/batch/c/examples
readonly VERDICTS=$'true\nnot_on_curve'
readonly LEAST=(-DPAIRLANE_CURVES=bn254 -DPAIRLANE_BACKENDS=portable -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)

stop_daemon() {
  if [[ -n $daemon ]]; then kill "$daemon" && wait "$daemon"; fi
  daemon=''
}
trap 'stop_daemon; rm -rf "$scratch"' EXIT
trap 'echo "check.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"

quietly() { "$@" &>log || { cat log >&2 && return 1; }; }
expect() { diff <(echo "$1") <("${@:2}"); }

# Sets `server`.
start_daemon() {
  local _
  : >daemon.log
  "$1" --listen 127.0.0.1:0 &>daemon.log &
  daemon=$!
  for _ in {1..200}; do
    server=$(grep -Pom1 'listening on \K\S+' daemon.log) && return
    sleep 0.05
  done
  cat daemon.log >&2 && return 1
}

run_programs() {
  start_daemon "$1/bin/pairlaned"
  "$1/bin/pairlane" gen --curve bn254 --count 2 --pairs 2 >jobs.txt
  expect $'true\ntrue' "$1/bin/pairlane" check --curve bn254 --server "$server" jobs.txt
}

# The prefix is moved after the installation, so nothing may remember where it was.
installed() {
  if [[ ! -e $prefix ]]; then
    quietly cmake --install "$build" --prefix "$scratch/first"
    mv first "$prefix"
  fi
  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name pairlane.pc)")
  export PKG_CONFIG_PATH LD_LIBRARY_PATH=${PKG_CONFIG_PATH%/*}
}

# A repository of the working tree as it is now.
cloned() {
  [[ -e $checkout ]] && return
  mkdir "$checkout"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -C "$root" --null --ignore-failed-read -cT - | tar -xC "$checkout"
  git -C "$checkout" init --quiet --initial-branch main
  git -C "$checkout" add --all
  git -C "$checkout" -c user.name=test -c user.email=test@localhost commit --quiet -m test
}

build_consumer() {
  rm -rf consumer
  cp -r "$root/tests/packages/consumer" .
  cp "$examples/check.c" consumer
  quietly cmake -S consumer -B consumer/build -G Ninja "$@"
  quietly cmake --build consumer/build
  expect "$VERDICTS" env -u LD_LIBRARY_PATH consumer/build/from_cpp
  expect "$VERDICTS" env -u LD_LIBRARY_PATH consumer/build/from_c
}

case_find_package() {
  installed
  build_consumer -DCMAKE_PREFIX_PATH="$prefix"
  run_programs "$prefix"
  expect "$VERDICTS" consumer/build/with_client "$server"
  stop_daemon
}

case_pkg_config() {
  installed
  local flags
  read -ra flags < <(pkg-config --cflags --libs pairlane-c)
  cc "$examples/check.c" "${flags[@]}" -o from_c
  expect "$VERDICTS" ./from_c
  read -ra flags < <(pkg-config --cflags --libs pairlane)
  c++ -std=c++20 "$root/tests/packages/consumer/check.cpp" "${flags[@]}" -o from_cpp
  expect "$VERDICTS" ./from_cpp
}

case_rust() {
  installed
  local flags
  read -ra flags < <(pkg-config --libs pairlane-c)
  rustc --edition 2021 "$examples/rust/check.rs" "${flags[@]}" -o from_rust
  expect "$VERDICTS" ./from_rust
}

# Go's cache does not notice that pkg-config's answer has changed, but it does notice another folder.
case_go() {
  installed
  cp -r "$examples/go" .
  expect "$VERDICTS" env CGO_ENABLED=1 go -C go run .
}

# It is unpacked, not installed: that would need root, and would change the machine.
case_deb() {
  quietly cpack --config "$build/CPackConfig.cmake" -B deb
  dpkg-deb --extract deb/pairlane_*.deb unpacked
  run_programs unpacked/usr
  stop_daemon
  grep -qx 'ExecStart=/usr/bin/pairlaned .*' unpacked/usr/lib/systemd/system/pairlaned.service
  zgrep -q '^\.SH "verify groth16"' unpacked/usr/share/man/man1/pairlane.1.gz
  zgrep -q 'max\\-queued\\-ms' unpacked/usr/share/man/man8/pairlaned.8.gz
  expect "" eval 'zcat unpacked/usr/share/man/man?/*.gz | groff -man -ww -z 2>&1; echo'
  [[ $(dpkg-deb --field deb/pairlane_*.deb Depends) == *libgrpc++* ]]
}

case_fetch_content() {
  cloned
  build_consumer -DPAIRLANE_GIT="file://$checkout" "${LEAST[@]}"
  expect 1 grep -c ' T .*backend_ops' <(nm consumer/build/from_cpp)
  [[ ! -e consumer/build/_deps/pairlane-build/service ]]
}

new_venv() {
  python3 -m venv --clear venv
  export PIP_DISABLE_PIP_VERSION_CHECK=1
}

run_python_batch() {
  expect '[True]' venv/bin/python -c 'import pairlane; print(pairlane.Engine().check("bn254", [bytes(192)]))'
}

# The wheel and the installation from the checkout share a build folder, so the library is compiled once.
case_pip() {
  cloned
  new_venv
  export CMAKE_ARGS='-DPAIRLANE_CURVES=bn254;bls12-381 -DPAIRLANE_BACKENDS=avx2-vertical -DPAIRLANE_WERROR=ON'
  local shared=(-C "build-dir=$scratch/python-build")
  quietly venv/bin/pip install --upgrade pip
  quietly venv/bin/pip install "${shared[@]}" "$checkout/batch/python"
  run_python_batch
  quietly venv/bin/pip wheel "${shared[@]}" --wheel-dir wheels "$checkout/batch/python"
  new_venv
  quietly venv/bin/pip install wheels/pairlane-*.whl -r "$root/tests/packages/requirements.txt"
  venv/bin/python -B "$root/tests/packages/python_test.py"
}

case_pip_git() {
  cloned
  new_venv
  CMAKE_ARGS=${LEAST[*]} SKBUILD_CMAKE_BUILD_TYPE=Debug \
    quietly venv/bin/pip install "git+file://$checkout#subdirectory=batch/python"
  run_python_batch
}

cases=("${@:2}")
((${#cases[@]} > 0)) || cases=(find_package pkg_config rust go deb fetch_content pip pip_git)
for name in "${cases[@]}"; do
  SECONDS=0
  "case_$name"
  echo "$name: passed in $SECONDS s"
done
