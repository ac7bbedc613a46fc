#!/usr/bin/env bash
# Each effect of the recipes checks without a warning, and shows in its preview.
set -euo pipefail
mote=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
"$(dirname "$0")/../../scripts/recipe-effects.sh" "$folder"
cd "$folder"

for effect in *.mote.json; do
    "$mote" check "$effect" 2>&1 | tee problems
    grep --quiet warning problems && exit 1
    "$mote" render "$effect" --size 64x36 -o with.png
    "$mote" render "$effect" --size 64x36 --set emitters.0.enabled=false -o without.png
    if cmp -s with.png without.png; then
        echo "$effect shows nothing" >&2
        exit 1
    fi
done
