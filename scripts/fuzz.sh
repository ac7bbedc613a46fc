#!/usr/bin/env bash
# Runs fuzz targets one after another, under AddressSanitizer and UndefinedBehaviorSanitizer.
#
#     scripts/fuzz.sh SECONDS [TARGET...]
#
# What the fuzzer learns stays in build-fuzz/corpus, and an input that fails is left in build-fuzz/findings.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:?usage: scripts/fuzz.sh SECONDS [TARGET...]}
shift
if (($# == 0)); then
    for source in fuzz/*.c; do set -- "$@" "$(basename "$source" .c)"; done
fi

cmake -S . -B build-fuzz -DMOTE_FUZZ=ON -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DMOTE_COMMAND=OFF \
    -DMOTE_EXAMPLES=OFF \
    -DCMAKE_C_FLAGS='-O1 -g -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all'
cmake --build build-fuzz --target "${@/#/fuzz_}"

for target in "$@"; do
    mkdir -p "build-fuzz/corpus/$target" build-fuzz/findings
    options=(-max_total_time="$seconds" -max_len=8192 -timeout=30 -artifact_prefix="build-fuzz/findings/$target-")
    [[ -f fuzz/$target.dict ]] && options+=(-dict="fuzz/$target.dict")
    "build-fuzz/fuzz/fuzz_$target" "${options[@]}" "build-fuzz/corpus/$target" "fuzz/corpus/$target"
done
