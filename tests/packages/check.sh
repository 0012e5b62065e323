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
readonly ARM=aarch64-linux-gnu arm=$build/tools/arm64/usr # where ./dev unpacks libcrypto
readonly QEMU="qemu-aarch64 -L /usr/$ARM -E LD_LIBRARY_PATH=$arm/lib/$ARM"
readonly LEAST=(-DPAIRLANE_BACKENDS=portable -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-O0)

stop_daemon() {
  if [[ -n $daemon ]]; then kill "$daemon" && wait "$daemon"; fi
  daemon=''
}
trap 'stop_daemon; rm -rf "$scratch"' EXIT
trap 'echo "check.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
cd "$scratch"

quietly() { "$@" &>log || { cat log >&2 && return 1; }; }
timed() {
  local TIMEFORMAT="$1: %U + %S CPU seconds"
  time quietly "${@:2}"
}
expect() { diff <(echo "$1") <("${@:2}"); }

# `example PAGE START` prints the manual's block that starts so, with our repository for its URL.
example() { python3 -B "$root/tests/docs/manual.py" "$1" "$2" | sed "s|\\bURL\\b|file://$checkout|"; }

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
  cp "$examples/check.c" .
  expect "$VERDICTS"$'\n'"$VERDICTS" bash -c "$(example c.md 'cc check.c')"
  expect "$VERDICTS" env -u LD_LIBRARY_PATH ./a.out
  local flags
  read -ra flags < <(pkg-config --cflags --libs pairlane)
  c++ -std=c++20 "$root/tests/packages/consumer/check.cpp" "${flags[@]}" -o from_cpp
  expect "$VERDICTS" ./from_cpp
}

# `run_examples PAGE LANGUAGE FILE COMMAND...` writes each of the page's examples to the file, and runs the command.
run_examples() {
  local count k
  count=$(grep -cx "\`\`\`$2" "$root/docs/$1")
  for ((k = 0; k < count; k++)); do
    python3 -B "$root/tests/docs/manual.py" "$1" "$2" "$k" >"$3" 3>shown
    "${@:4}" >printed
    diff shown printed
  done
}

new_crate() {
  rm -rf crate
  quietly cargo new --vcs none --name user crate
}

case_rust() {
  cloned
  new_crate
  quietly env -C crate bash -c "$(example rust.md 'cargo add')"
  timed 'cargo build' env -C crate cargo build
  run_examples rust.md rust crate/src/main.rs env -C crate cargo run --quiet
}

case_rust_archive() {
  cloned
  quietly env -C "$checkout" cargo package --no-verify --target-dir "$scratch/packed"
  tar -xf packed/package/pairlane-*.crate
  [[ -d pairlane-$("$build/bin/pairlane" --version | grep -Po '[0-9.]+$') ]]
  new_crate
  quietly env -C crate cargo add pairlane --path "$scratch"/pairlane-*/
  run_examples rust.md rust crate/src/main.rs env -C crate cargo run --quiet --release
}

# The crate's own tests, from a clean clone.
case_rust_aarch64() {
  cloned
  CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=$ARM-gcc CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$QEMU \
    CXXFLAGS="-I$arm/include -I$arm/include/$ARM" RUSTFLAGS="-L$arm/lib/$ARM" \
    quietly env -C "$checkout/batch/rust" cargo test --locked --tests --target aarch64-unknown-linux-gnu \
    --target-dir "$scratch/aarch64"
}

# Go takes a repository only by a host's name, so git is told that this one means the checkout.
new_go_module() {
  rm -rf module && mkdir module
  quietly go -C module mod init user
  python3 -B "$root/tests/docs/manual.py" go.md go 0 >module/main.go 3>shown
  local -x GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0=url.file://$checkout.insteadOf GIT_CONFIG_KEY_1=url.file://$checkout.insteadOf \
    GIT_CONFIG_VALUE_0=https://git.invalid/pairlane.git GIT_CONFIG_VALUE_1=https://git.invalid/pairlane \
    GIT_ALLOW_PROTOCOL=file:https GOPRIVATE=git.invalid
  quietly env -C module bash -ec "$(example go.md 'go mod edit' | sed 's|HOST/PATH|git.invalid/pairlane|')"
}

case_go() {
  cloned
  local -x GOMODCACHE=$scratch/modules GOFLAGS='-modcacherw -buildvcs=false' GOCACHE=$scratch/go-cache
  new_go_module
  quietly go build fmt log context encoding/json runtime/cgo embed # so that the time is ours alone
  timed 'go build' go -C module build
  run_examples go.md go module/main.go go -C module run .
}

# The sources are then those that `go mod vendor` takes from the module's archive.
case_go_vendor() {
  cloned
  local -x GOMODCACHE=$scratch/modules GOFLAGS='-modcacherw -buildvcs=false'
  new_go_module
  quietly go -C module mod vendor
  rm -rf modules
  run_examples go.md go module/main.go env GOPROXY=off go -C module run .
}

case_go_aarch64() {
  cloned
  GOARCH=arm64 CGO_ENABLED=1 CC=$ARM-gcc CXX=$ARM-g++ CGO_CPPFLAGS="-I$arm/include -I$arm/include/$ARM" \
    CGO_LDFLAGS="-L$arm/lib/$ARM" quietly go -C "$checkout/batch/go" test -buildvcs=false -exec "$QEMU" ./...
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

# The wheel is built from the sdist, and runs the module's tests in each Python that is here.
case_pip() {
  cloned
  new_venv
  local -x CMAKE_ARGS='-DPAIRLANE_CURVES=bn254;bls12-381 -DPAIRLANE_BACKENDS=avx2-vertical -DPAIRLANE_WERROR=ON'
  quietly venv/bin/pip install build
  quietly env -C "$checkout" bash -c "$scratch/venv/bin/$(example python.md 'python -m build') --outdir $scratch/dist"
  local python pythons
  mapfile -t pythons < <(compgen -G "$HOME/.pyenv/versions/3.1[2-9]*/bin/python3")
  for python in python3 "${pythons[@]}"; do
    "$python" -m venv --clear venv
    quietly venv/bin/pip install "$(echo dist/pairlane-*-cp311-abi3-*.whl)[client]" -r "$root/tests/packages/requirements.txt"
    venv/bin/python -B "$root/tests/packages/python_test.py"
  done
  start_daemon "$build/bin/pairlaned"
  expect true env no_grpc_proxy=127.0.0.1 venv/bin/python "$root/service/client/python/check.py" "$server" bn254 <<<0x
  stop_daemon
}

# The wheel and the installation share a build folder, so the library is compiled once.
case_pip_checkout() {
  cloned
  new_venv
  local -x CMAKE_ARGS="-DPAIRLANE_CURVES=bn254 ${LEAST[*]}" SKBUILD_CMAKE_BUILD_TYPE=Debug
  local shared=(-C "build-dir=$scratch/python-build")
  quietly venv/bin/pip install --upgrade pip
  pip_example 'install ./' "${shared[@]}"
  run_python_batch
  pip_example 'pip wheel' "${shared[@]}" --wheel-dir "$scratch/wheels"
}

case_pip_git() {
  cloned
  new_venv
  CMAKE_ARGS="-DPAIRLANE_CURVES=bn254 ${LEAST[*]}" SKBUILD_CMAKE_BUILD_TYPE=Debug pip_example git+
  run_python_batch
}

cases=("${@:2}")
((${#cases[@]} > 0)) || cases=(find_package pkg_config deb fetch_content pip pip_checkout pip_git
  rust rust_archive rust_aarch64 go go_vendor go_aarch64)
for name in "${cases[@]}"; do
  SECONDS=0
  "case_$name"
  echo "$name: passed in $SECONDS s"
done
