#!/usr/bin/env bash
# Fails if a function of the given libraries uses an instruction set that its name does not own up to.
# Such a function could be shared with baseline code, and fault on an older CPU.
set -euo pipefail

objdump --disassemble --demangle --no-show-raw-insn "$@" | awk -F '\t' '
  function require(owner) {
    seen[owner]++
    if (name !~ owner && !reported[name]++) { print name " uses " $2; failed = 1 }
  }
  /^[0-9a-f]+ <.*>:$/ { name = $0; next }
  $2 ~ /^vpmadd52/ { require("Ifma"); next }
  $2 ~ /%zmm|%k[0-7]/ { require("Avx512|Ifma|Clmul512"); next }
  $2 ~ /^vpclmul/ { require("Clmul256"); next }
  $2 ~ /^v/ { require("Avx2|Avx512|Ifma|Clmul256|Clmul512"); next }
  $2 ~ /^pclmul/ { require("Clmul128"); next }
  $2 ~ /^(mulx|adcx|adox|s[ah][lr]x|rorx|bzhi)/ { require("AdxWords"); next }
  $2 ~ /^(pshufb|palignr|pblend|blend|pmuldq|pmulld|pcmpeqq|pcmpgtq|ptest|p(insr|extr)[bdq]|movddup|lddqu|popcnt)/ {
    require("Avx2|Avx512|Ifma|Clmul256|Clmul512")
  }
  END {
    if (length(seen) != 6) { print "a backend was not found"; failed = 1 }
    exit failed
  }'
