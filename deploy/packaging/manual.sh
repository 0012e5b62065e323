#!/usr/bin/env bash
# manual.sh PROGRAM SECTION OUTPUT writes a compressed manual page from the program's own --help.
set -euo pipefail
shopt -s inherit_errexit
program=$1 name=${1##*/}

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g' -e "s/^[.']/\\\\\&&/"; }

# A section for the command of these words, and one for each of its subcommands.
describe() {
  local help subcommand
  help=$("$program" "$@" --help)
  printf '.SH "%s"\n.nf\n%s\n.fi\n' "${*:-DESCRIPTION}" "$(escape <<<"${help//"$program"/$name}")"
  sed -n '/^Subcommands:/,/^$/s/^  \([a-z0-9]\+\) .*/\1/p' <<<"$help" | while read -r subcommand; do
    describe "$@" "$subcommand"
  done
}

summary=$("$program" --help)
{
  printf '.TH %s %s "" "%s"\n' "${name^^}" "$2" "$("$program" --version)"
  printf '.SH NAME\n%s \\- %s\n' "$name" "${summary%%$'\n'*}"
  describe
  printf '.SH "SEE ALSO"\nThe manual in /usr/share/doc/pairlane.\n'
} | gzip -9n >"$3"
