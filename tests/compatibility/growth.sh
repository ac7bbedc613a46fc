#!/usr/bin/env bash
# The comparison with the frozen lists lets the interface grow, and catches each kind of break.
#
#     growth.sh SCHEMA_FACTS
set -euo pipefail
here=$(realpath "$(dirname "$0")")

# The frozen schema also keeps limits that have since widened, so the edits are made to today's facts.
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
"$1" >"$work/schema.txt"
cp "$here/symbols.txt" "$work"
cd "$work"

# expect grows|breaks LIST SED_SCRIPT
expect() {
    local verdict=breaks
    if sed "$3" "$2" | cmp --silent - "$2"; then verdict='changes nothing'; fi
    if [[ $verdict == breaks ]] && "$here/frozen.sh" "$2" sed "$3" "$2" >/dev/null; then verdict=grows; fi
    [[ $verdict == "$1" ]] || { echo "On $2, '$3' $verdict" && exit 1; }
}

expect grows symbols.txt '1a mote_new'
expect breaks symbols.txt '/^mote_play$/d'

expect grows schema.txt '1a properties/new/minimum 0'
expect grows schema.txt '/^properties.mote.*max/s/ .*/ 1000/'
expect grows schema.txt '/sheet.properties.rows.*min/s/ .*/ -1/'
expect grows schema.txt '/sheet.properties.rows.*\(max\|whole\)/d'
expect grows schema.txt '/^required.* "emitters"/d'
expect grows schema.txt 's|\(sheet/properties/blend/type\) .*|\1/* "boolean"\n\1/* "number"|'

expect breaks schema.txt '/sheet.properties.rows/d'
expect breaks schema.txt '/enum.* "local"/d'
expect breaks schema.txt '/sheet.properties.rows.default/s/ .*/ 2/'
expect breaks schema.txt '/sheet.properties.rows.maximum/s/ .*/ 999/'
expect breaks schema.txt '/sheet.properties.rows.minimum/s/ .*/ 2/'
expect breaks schema.txt 's|\(.*drag/properties/value/\)minimum.*|&\n\1maximum 9|'
expect breaks schema.txt '1a required/* "name"'
