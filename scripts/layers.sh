#!/usr/bin/env bash
# Checks that includes run one way: no circle among files or among folders, public headers that stand alone, and
# nothing outside the core that reaches into it.
set -euo pipefail
cd "$(dirname "$0")/.."

OUTSIDE='src/(raster|gl|media|import)/|app/|examples/|web/'
SHARED='include/|src/(base|geometry)/'

# Prints "INCLUDER INCLUDED" for each include of one of the project's own files.
list_includes() {
    git grep --untracked -E '^#include "' -- include src app examples web ':!*.md' |
        while IFS='"' read -r place name _; do
            local file=${place%%:*}
            for folder in "${file%/*}" include src app; do
                [[ -f $folder/$name ]] && echo "$file $(realpath --relative-to=. "$folder/$name")" && break
            done
            true
        done
}

part_of_each() {
    sed -E 's#(src/[^/ ]+|include|app|examples|web)/[^ ]*#\1#g'
}

includes=$(list_includes)
status=0

refuse() {
    [[ -z $2 ]] && return
    printf '%s:\n%s\n' "$1" "$2" >&2
    status=1
}

refuse "Files include each other in a circle" "$(tsort <<<"$includes" 2>&1 >/dev/null)"
refuse "Folders include each other in a circle" "$(part_of_each <<<"$includes" | tsort 2>&1 >/dev/null)"
refuse "A public header includes a private one" "$(grep '^include/' <<<"$includes" | grep -v ' include/')"
refuse "The base includes what stands on it" "$(grep '^src/base/' <<<"$includes" | grep -vE ' (src/base|include)/')"
refuse "The core includes an optional part" "$(grep -vE "^($OUTSIDE)" <<<"$includes" | grep -E " ($OUTSIDE)")"
refuse "A part outside the core includes more than its own headers and $SHARED" \
    "$(grep -E "^($OUTSIDE)" <<<"$includes" | grep -vE " ($SHARED)" | part_of_each | awk '$1 != $2')"
exit $status
