#!/usr/bin/env bash
# Compares a frozen list with what a command prints today.
#
#     frozen.sh LIST COMMAND...
set -euo pipefail
export LC_ALL=C
today=$("${@:2}" | sort --unique)
lost=$(comm -23 "$1" - <<<"$today")
added=$(comm -13 "$1" - <<<"$today")

[[ -z $lost ]] || printf 'Users rely on these, and they are gone. Put them back:\n%s\n' "$lost"
[[ -z $added ]] || printf 'These are new. To keep them for ever, run scripts/record.sh interface:\n%s\n' "$added"
[[ -z $lost$added ]]
