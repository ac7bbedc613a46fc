#!/usr/bin/env bash
# Checks C and C++ files with clang-format and clang-tidy. A header is linted through the sources that include it.
#
#     scripts/lint.sh [--fix] [--changed | FILE or FOLDER...]
#
# With no path it checks the whole project. --fix formats the files in place first. --changed takes the files
# that differ from the last commit.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
database=$root/build-lint
SOURCES='\.(c|h|cpp)$'

format=(--dry-run --Werror)
if [[ ${1-} == --fix ]]; then
    format=(-i)
    shift
fi

if [[ ${1-} == --changed ]]; then
    cd "$root"
    mapfile -t changed < <(
        { git diff --name-only --diff-filter=d HEAD && git ls-files --others --exclude-standard; } | grep -E "$SOURCES"
    )
    ((${#changed[@]})) || exit 0
    set -- "${changed[@]}"
fi

mapfile -t files < <(git ls-files --cached --others --exclude-standard -- "${@:-$root}" | grep -E "$SOURCES")
if ((${#files[@]} == 0)); then
    echo "lint.sh: there is no C file in: $*" >&2
    exit 2
fi

status=0
clang-format "${format[@]}" "${files[@]}" || status=1

cmake -S "$root" -B "$database" -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DMOTE_{TESTS,BENCH}=ON --no-warn-unused-cli >/dev/null
# A kernel is the same code for each instruction set, so one set does. records.c, which has code for each, keeps them all.
commands=$(awk '
    /^[{]/ { entry = "" }
    { entry = entry $0 "\n" }
    /^[}]/ && (entry !~ /-DWIDE_(SCALAR|SSE2|AVX512)/ || entry ~ /kernels\/records[.]c/) {
        sub(/,\n$/, "", entry)
        printf "%s%s", count++ ? ",\n" : "", entry
    }' "$database/compile_commands.json")
echo "[$commands]" >"$database/compile_commands.json"

# These are compiled only where their library is installed.
is_left_out() {
    [[ $1 =~ (^|/)(sdl/|hosts/(sdl_gpu|raylib)\.c) ]] && ! grep -qF "/$1\"" "$database/compile_commands.json"
}

for file in "${files[@]}"; do
    [[ $file == *.h ]] || is_left_out "$file" || echo "$file"
done |
    xargs -r -n 1 -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" \
        clang-tidy --quiet -p "$database" --extra-arg=-fno-caret-diagnostics --extra-arg="-I$root/include" || status=1
exit $status
