#!/usr/bin/env bash
# Each step of the tutorial checks without a warning and changes the picture, and the last is the bundled campfire.
set -euo pipefail
mote=$1
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
"$(dirname "$0")/../../scripts/tutorial-steps.sh" "$folder"
cd "$folder"

fail() {
    echo "$*" >&2
    exit 1
}

for step in step*.mote.json; do
    "$mote" check "$step" 2>problems || fail "$(cat problems)"
    ! grep warning problems || fail "$step has a warning"
    "$mote" render "$step" --size 160x90 -o this.png
    ! cmp -s this.png last.png || fail "$step looks the same as the step before it"
    mv this.png last.png
done

"$mote" render campfire --size 160x90 -o campfire.png
cmp -s last.png campfire.png || fail "$step does not look like the bundled campfire"
for effect in "$step" campfire; do
    "$mote" dump "$effect" --param blaze=1.5@1 --param 'wind=[1, 0, 0]@1' >"$effect.csv"
done
cmp "$step.csv" campfire.csv
