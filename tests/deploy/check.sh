#!/usr/bin/env bash
# usage: check.sh CASE PROGRAM_FOLDER
# Each case passes a file of deploy/ to its tool, then a spoilt copy, which the tool must reject.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

programs=$(realpath "$2")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
PATH=$root/build/tools/bin:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
# The same layout, because some files name others by relative paths.
mkdir "$scratch/tests"
cp -r "$root/deploy" "$scratch"
cp -r "$root/tests/deploy" "$scratch/tests"
cd "$scratch/deploy"

fail() { echo "FAILED: $*" >&2 && exit 1; }
need() { command -v "$1" >/dev/null || fail "$1 is missing; ./dev test installs it"; }

# `judge FILE SED_SCRIPT COMMAND...` runs the command on the file as it is, and as the script spoils it.
judge() {
  "${@:3}" || fail "$3 rejects $1"
  sed -i.good "$2" "$1"
  if "${@:3}" &>/dev/null; then fail "$3 accepts $1 after $2"; fi
  mv "$1.good" "$1"
}

# `within WHAT ITEMS ALLOWED` compares two lists of lines. An empty first one means that parsing went wrong.
within() {
  [[ -n $2 ]] && ! comm -23 <(sort -u <<<"$2") <(sort -u <<<"$3") | sed "s/^/$1: /" | grep .
}

# An unknown key or a bad value is only a warning to systemd-analyze.
verify_unit() {
  local output status=0
  output=$(systemd-analyze verify "$PWD/systemd/pairlaned.service" 2>&1) || status=$?
  echo "$output"
  ((status == 0)) && [[ $output != *pairlaned.service* ]]
}

case_systemd_verify() {
  need systemd-analyze
  # The program must exist.
  ln -s "$programs/pairlaned" "$scratch/pairlaned"
  sed -i "s|^ExecStart=/usr/bin/|ExecStart=$scratch/|" systemd/pairlaned.service
  judge systemd/pairlaned.service 's/^ProtectHome=/ProtectHouse=/' verify_unit
}

case_systemd_security() {
  need systemd-analyze
  judge systemd/pairlaned.service '/^CapabilityBoundingSet=/d' \
    systemd-analyze security --offline=true --threshold=15 --no-pager "$PWD/systemd/pairlaned.service"
}

# A kind that has no schema is only a warning to kubernetes-validate, so count what it passed.
validate_manifests() {
  local output status=0 manifests=(kubernetes/*.yaml)
  output=$(kubernetes-validate --strict "${manifests[@]}" 2>&1) || status=$?
  echo "$output"
  ((status == 0 && $(grep -c '^INFO .* passed ' <<<"$output") == ${#manifests[@]}))
}

case_kubernetes() {
  need kubernetes-validate
  judge kubernetes/deployment.yaml 's/readOnlyRootFilesystem/readOnlyRoot/' validate_manifests
  judge kubernetes/autoscaler.yaml 's|autoscaling/v2|autoscaling/v9|' validate_manifests
}

case_haproxy() {
  need haproxy
  unset PAIRLANE_BIND PAIRLANE_SERVER_1 PAIRLANE_SERVER_2
  # -dW makes a warning, such as this one for a missing timeout, an error.
  judge haproxy.cfg '/timeout server/d' haproxy -c -dW -f haproxy.cfg
  local name
  for name in PAIRLANE_BIND PAIRLANE_SERVER_1 PAIRLANE_SERVER_2; do
    if env "$name=127.0.0.1:x" haproxy -c -f haproxy.cfg &>/dev/null; then fail "$name is ignored"; fi
  done
}

case_prometheus_config() {
  need promtool
  judge prometheus/prometheus.yml 's/alerts.yml/missing.yml/' promtool check config prometheus/prometheus.yml
}

case_prometheus_alerts() {
  need promtool
  judge prometheus/alerts.yml 's/> 0.5/> 5/' promtool test rules ../tests/deploy/alerts_test.yml
}

# Makes a recording rule of each query, with a time in place of Grafana's interval. JSON is YAML too.
dashboard_parses() {
  python3 -c '
import json, sys
queries = [target["expr"] for panel in json.load(sys.stdin)["panels"] for target in panel["targets"]]
rules = [{"record": f"query{n}", "expr": query} for n, query in enumerate(queries)]
print(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))' <grafana/pairlaned.json |
    sed 's/[$]__rate_interval/1m/g' >"$scratch/rules.yml" && promtool check rules "$scratch/rules.yml"
}

case_dashboard_queries() {
  need promtool
  judge grafana/pairlaned.json 's/histogram_quantile/histogram_quartile/' dashboard_parses
}

# The metrics of a daemon with TLS, which has them all.
scrape_daemon() (
  cd "$scratch"
  openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem 2>/dev/null
  exec 4< <(exec "$programs/pairlaned" --listen 127.0.0.1:0 --metrics 127.0.0.1:0 --threads 1 \
    --tls-cert cert.pem --tls-key key.pem 2>&1)
  daemon=$!
  trap 'kill "$daemon"' EXIT
  port=$(timeout 60 grep -m1 -Po 'metrics at http://127.0.0.1:\K[0-9]+' <&4)
  exec 3<>"/dev/tcp/127.0.0.1/$port"
  printf 'GET /metrics HTTP/1.0\r\n\r\n' >&3
  cat <&3
)

has_series() {
  local name='pairlane_[a-z_]+'
  within "not a series of pairlaned" "$(grep -Eo "$name" "$1")" "$(grep -Eo "^$name" <<<"$2")"
}

case_series_names() {
  need openssl
  local file page
  page=$(scrape_daemon)
  for file in grafana/pairlaned.json prometheus/alerts.yml; do
    judge "$file" 's/_refusals_total/_refusals/' has_series "$file" "$page"
  done
}

# The packages that the Dockerfile installs in stage 1 or 2.
image_packages() {
  awk -v wanted="$1" '/^FROM/ { stage++ } /&&/ { listing = 0 }
    listing && stage == wanted { for (i = 1; i < NF; i++) print $i }
    /apt-get install/ { listing = 1 }' Dockerfile
}

# What deploy/grpc.txt brings, by the names of Debian's packages and of libraries.
readonly FROM_CONDA='^(libgrpc|libgpr|libabsl|(lib)?protobuf|libssl|libcrypto|libgomp)'

has_build_packages() {
  local needed
  needed=$(sed -n '/^readonly BUILD_NEEDS=(/,/^)/p' "$root/dev" | grep -Eo '[^ ]+:' | tr -d : |
    grep -Ev '^lib(gtest|gmock|benchmark|rapidcheck)-dev$' | grep -Ev "$FROM_CONDA")
  within "not in the build stage" "$needed" "$(image_packages 1)"
}

case_image_build_packages() { judge Dockerfile 's/ libcli11-dev//' has_build_packages; }

has_runtime_packages() {
  local file library libraries packages provided
  libraries=$(grep -Po '/src/build/bin/\K\S+' Dockerfile | while read -r file; do
    objdump -p "$programs/$file" || exit
  done | awk '$1 == "NEEDED" { print $2 }' | grep -Ev "$FROM_CONDA") || return
  mapfile -t packages < <(image_packages 2)
  mapfile -t packages < <(apt-cache depends --recurse --installed --important "${packages[@]}" | grep '^[a-z]')
  provided=$(dpkg-query -L "${packages[@]}" 2>/dev/null)
  for library in $libraries; do
    grep -qF "/$library" <<<"$provided" || { echo "not in the image: $library" && return 1; }
  done
  [[ -n $libraries ]]
}

has_authorities() { within "not in the image" ca-certificates "$(image_packages 2)"; }

case_image_authorities() { judge Dockerfile 's/ ca-certificates libfmt/ libfmt/' has_authorities; }

case_image_runtime_packages() {
  grep -qsx VERSION_CODENAME=bookworm /etc/os-release || { echo "This needs Debian 12's packages." && exit 77; }
  judge Dockerfile 's/ libprometheus-cpp-pull1.0//' has_runtime_packages
}

has_flags() {
  local flag='--[a-z][a-z-]*' used
  used=$(grep -hE '^(Environment=|CMD | +- --)' systemd/pairlaned.service Dockerfile kubernetes/deployment.yaml)
  within "not a flag of pairlaned" "$(grep -oe "$flag" <<<"$used")" "$("$programs/pairlaned" --help | grep -oe "$flag")"
}

case_daemon_flags() { judge kubernetes/deployment.yaml 's/--drain-ms/--drain/' has_flags; }

"case_$1"
