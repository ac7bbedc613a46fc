#!/usr/bin/env bash
# Checks that includes run one way. The order of the folders is the table in docs/architecture.md: each may include only
# those listed before it. A part outside the core may include only the core's public headers and the shared folders.
#
#     scripts/layers.sh [PROJECT]
set -euo pipefail
cd "${1:-$(dirname "$0")/..}"

PAGE=docs/architecture.md
SHARED='include|src/base|src/geometry'

# What one part may include beyond those, as "PART FILE". The CPU renderer runs a shader's program on the core's machine.
ALLOWED='src/raster src/program/shader.h'

list_folders() {
    echo include
    sed -n '/^| folder |/,/^$/p' $PAGE | cut -d '|' -f 2 | tail -n +3 | grep -oE '[a-z_/0-9]+'
}

# Prints "INCLUDER INCLUDED" for each include of one of the project's own files.
list_includes() {
    git grep --untracked -E '^#include "' -- "${folders[@]}" src ':!*.md' |
        while IFS='"' read -r place name _; do
            local file=${place%%:*}
            for folder in "${file%/*}" include src app; do
                local path=$folder/$name
                [[ -f $path ]] || continue
                [[ $name != *..* ]] || path=$(realpath --relative-to=. "$path")
                echo "$file $path"
                break
            done
        done
}

# Sets `folder` to the top-level folder, or the folder of src, that holds a file.
find_folder() {
    [[ $1 =~ ^(src/)?[^/]+ ]] && folder=${BASH_REMATCH[0]}
}

# The core is one library, and each other part is built by itself.
is_outside_core() {
    [[ $1 != src/* && $1 != include || -f $1/CMakeLists.txt ]]
}

status=0
refuse() {
    echo "$1" >&2
    status=1
}

mapfile -t folders < <(list_folders)
declare -A rank # of each folder, in that order
for index in "${!folders[@]}"; do
    rank[${folders[index]}]=$index
    [[ -d ${folders[index]} ]] || refuse "$PAGE lists ${folders[index]}, which does not exist"
done
for folder in src/*/; do
    [[ -v rank[${folder%/}] ]] || refuse "$PAGE does not list ${folder%/}"
done
((status == 0)) || exit $status

includes=$(list_includes)
tsort <<<"$includes" >/dev/null || refuse "Those files include each other in a circle"
while read -r includer included; do
    find_folder "$includer" && from=$folder
    find_folder "$included" && to=$folder
    if ((${rank[$to]} > ${rank[$from]})); then
        refuse "$includer includes $included, but $PAGE puts $from before $to"
    elif [[ "$from $included" =~ ^($ALLOWED)$ ]]; then
        continue
    elif [[ $from != "$to" && ! $to =~ ^($SHARED)$ ]] && is_outside_core "$from"; then
        refuse "$includer includes $included, but outside the core only ${SHARED//|/, } are shared"
    fi
done <<<"$includes"
exit $status
