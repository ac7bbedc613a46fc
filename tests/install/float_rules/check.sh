#!/usr/bin/env bash
# No compiler's fast math reaches Mote's files. It reads x86-64 machine code, and skips itself elsewhere.
set -euo pipefail
[[ $(uname -m) == x86_64 ]] || exit 77
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset CMAKE_C_COMPILER_LAUNCHER # not every cache knows clang-cl

# The arithmetic instructions in a target's object file.
arithmetic() {
    find "$build/CMakeFiles/$1.dir" -name 'probe.c.o*' ! -name '*.d' -exec llvm-objdump -d {} + |
        sed -nE 's/.*\sv(fmadd|mul|add|sub|u?comi|cmp).*/\1/p' | sed -E 's/sub/add/; s/u?comi/cmp/' | xargs
}

# check COMPILER HOST_OPTIONS [CMAKE_OPTION...]
check() {
    build=$work/$(basename "$1")
    cmake -S "$here" -B "$build" -DCMAKE_C_COMPILER="$1" -DHOST_OPTIONS="$2" -DCMAKE_BUILD_TYPE=None -DMOTE_WERROR=ON \
        -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY "${@:3}" >/dev/null
    cmake --build "$build" >"$build.log" || { cat "$build.log" && exit 1; }
    echo "$1 $2: the host has '$(arithmetic host)', and Mote '$(arithmetic mote)'"
    [[ $(arithmetic host) == fmadd* && $(arithmetic mote) == "mul add add add cmp" ]]
}

for compiler in gcc clang; do
    check $compiler '-mfma;-O2;-ffast-math'
    check $compiler '-mfma;-Ofast'
    check $compiler '-mfma;-O2;-ffp-contract=off;-funsafe-math-optimizations;-ffinite-math-only;-ffp-contract=fast'
done
clang_cl=$(dirname "$(realpath "$(command -v clang)")")/clang-cl
check "$clang_cl" '/arch:AVX2;/O2' -DCMAKE_SYSTEM_NAME=Windows
check "$clang_cl" '/arch:AVX2;/O2;/fp:fast'
