#!/usr/bin/env bash
# Checks that calls between the core's files run one way. It compiles each file, and follows every function and table
# that one file uses of another, so that it also finds the circles that a shared header would hide.
#
#     scripts/calls.sh [PROJECT]
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

objects=$(mktemp -d)
trap 'rm -rf "$objects"' EXIT

# A folder with a CMakeLists.txt of its own is outside the core.
list_sources() {
    for folder in src/*/; do
        [[ -f $folder/CMakeLists.txt ]] || find "$folder" -name '*.c'
    done
}

find src -type d -exec mkdir -p "$objects/{}" ';'
# The build embeds the shaders, and here an empty text does for each.
find src -name '*.glsl' | while read -r shader; do echo 0 >"$objects/${shader##*/}.inc"; done
list_sources | xargs -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" -I {} "${CC:-cc}" -w -Iinclude -Isrc -I"$objects" -c {} -o "$objects/{}"

# Prints "USER OWNER" for each pair of files.
list_uses() {
    list_sources | (cd "$objects" && xargs nm -A -P -g) | tr -d : | awk '
        $3 == "U" { uses[$1 " " $2] = 1; next }
        { owners[$2] = $1 }
        END { for (use in uses) { split(use, words); if (words[2] in owners) print words[1], owners[words[2]] } }'
}

uses=$(list_uses | sort -u)
if ! tsort <<<"$uses" >/dev/null; then
    echo "Those files call each other in a circle" >&2
    exit 1
fi
