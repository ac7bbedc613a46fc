#!/usr/bin/env bash
# Fails if what a command prints today breaks a frozen list of facts. Growth is no break: see breaks.awk.
#
#     frozen.sh LIST COMMAND...
set -euo pipefail
today=$("${@:2}")
breaks=$(LC_ALL=C awk -f "$(dirname "$0")/breaks.awk" "$1" - <<<"$today" | sort)
[[ -z $breaks ]] || printf 'These changes break what users rely on:\n%s\n' "$breaks"
[[ -z $breaks ]]
