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
readonly LEAST=(-DPAIRLANE_BACKENDS=portable -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)

stop_daemon() {
  if [[ -n $daemon ]]; then kill "$daemon" && wait "$daemon"; fi
  daemon=''
}
trap 'stop_daemon; rm -rf "$scratch"' EXIT
trap 'echo "check.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"

quietly() { "$@" &>log || { cat log >&2 && return 1; }; }
expect() { diff <(echo "$1") <("${@:2}"); }

# `example PAGE START` prints the manual's block that starts so, with our repository for its URL.
example() { python3 -B "$root/tests/docs/manual.py" "$1" "$2" | sed "s|\\bURL\\b|file://$checkout|"; }

# `run_c_example LANGUAGE` runs the command that the table in c.md gives, in a copy of the example's folder.
# Go's cache does not notice that pkg-config's answer has changed, but it does notice another folder.
run_c_example() {
  local row file command
  row=$(grep "^| \[$1\]" "$root/docs/c.md")
  file=$(grep -Po '\]\(\K[^)]+' <<<"$row")
  command=$(grep -Po '\x60\K.+(?=\x60)' <<<"$row")
  cp -r "$root/docs/${file%/*}" "example_$1"
  expect "$VERDICTS" env -C "example_$1" CGO_ENABLED=1 bash -c "$command"
}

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

# `build_consumer LINES OPTION...`: the lines of CMake bring pairlane in.
build_consumer() {
  rm -rf consumer
  cp -r "$root/tests/packages/consumer" .
  cp "$examples/check.c" consumer
  echo "$1" >consumer/from_manual.cmake
  quietly cmake -S consumer -B consumer/build -G Ninja "${@:2}"
  quietly cmake --build consumer/build
  expect "$VERDICTS" env -u LD_LIBRARY_PATH consumer/build/app
  expect "$VERDICTS" env -u LD_LIBRARY_PATH consumer/build/from_c
}

case_find_package() {
  installed
  build_consumer "$(example install.md 'find_package(')" -DCMAKE_PREFIX_PATH="$prefix"
  run_programs "$prefix"
  expect "$VERDICTS" consumer/build/with_client "$server"
  stop_daemon
}

case_pkg_config() {
  installed
  run_c_example C
  local flags
  read -ra flags < <(pkg-config --cflags --libs pairlane)
  c++ -std=c++20 "$root/tests/packages/consumer/check.cpp" "${flags[@]}" -o from_cpp
  expect "$VERDICTS" ./from_cpp
}

case_rust() {
  installed
  run_c_example Rust
}

case_go() {
  installed
  run_c_example Go
}

# `script_calls NAME ACTION` prints what a script of the package asks of systemctl, were systemd running.
script_calls() {
  dpkg-deb --info pairlane.deb "$1" | sed 's|/run/systemd/system|/|' >script
  mkdir -p mocks && ln -sf /bin/echo mocks/systemctl
  PATH=$scratch/mocks /bin/sh script "$2"
}

# It is unpacked, not installed: that would need root, and would change the machine.
case_deb() {
  quietly "$root/dev" deb
  cp "$root"/build/packages/pairlane_*.deb pairlane.deb
  dpkg-deb --extract pairlane.deb unpacked
  run_programs unpacked/usr
  stop_daemon
  grep -qx 'ExecStart=/usr/bin/pairlaned .*' unpacked/usr/lib/systemd/system/pairlaned.service
  zgrep -q '^\.SH "verify groth16"' unpacked/usr/share/man/man1/pairlane.1.gz
  zgrep -q 'max\\-queued\\-ms' unpacked/usr/share/man/man8/pairlaned.8.gz
  expect "" eval 'zcat unpacked/usr/share/man/man?/*.gz | groff -man -ww -z 2>&1; echo'
  [[ $(dpkg-deb --field pairlane.deb Depends) == *libgrpc++* ]]
  expect $'daemon-reload\ntry-restart pairlaned.service' script_calls postinst configure
  expect 'disable --now pairlaned.service' script_calls prerm remove
  expect "" eval 'script_calls prerm upgrade; echo'
}

case_fetch_content() {
  cloned
  build_consumer "$(example install.md 'include(FetchContent)')" -DFETCHED=ON "${LEAST[@]}"
  expect 1 grep -c ' T .*backend_ops' <(nm consumer/build/app)
  [[ ! -e consumer/build/_deps/pairlane-build/service ]]
}

new_venv() {
  python3 -m venv --clear venv
  export PIP_DISABLE_PIP_VERSION_CHECK=1
}

# `pip_example TEXT OPTION...` runs, in the checkout, the manual's pip command that has that text.
pip_example() {
  local command
  command=$(example python.md 'pip install' | grep -F "$1")
  quietly env -C "$checkout" bash -c "$scratch/venv/bin/${command%%  #*} \"\$@\"" pip "${@:2}"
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
  pip_example 'install ./' "${shared[@]}"
  run_python_batch
  pip_example 'pip wheel' "${shared[@]}" --wheel-dir "$scratch/wheels"
  new_venv
  quietly venv/bin/pip install wheels/pairlane-*.whl -r "$root/tests/packages/requirements.txt"
  venv/bin/python -B "$root/tests/packages/python_test.py"
}

case_pip_git() {
  cloned
  new_venv
  CMAKE_ARGS="-DPAIRLANE_CURVES=bn254 ${LEAST[*]}" SKBUILD_CMAKE_BUILD_TYPE=Debug pip_example git+
  run_python_batch
}

cases=("${@:2}")
((${#cases[@]} > 0)) || cases=(find_package pkg_config rust go deb fetch_content pip pip_git)
for name in "${cases[@]}"; do
  SECONDS=0
  "case_$name"
  echo "$name: passed in $SECONDS s"
done
