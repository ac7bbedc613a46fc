#!/usr/bin/env bash
# Updates what the tests compare against, after a change that was made on purpose.
#
#     scripts/record.sh hashes       rewrites the golden hashes
#     scripts/record.sh interface    adds new symbols, schema entries and effects to the frozen ones; it removes nothing
set -euo pipefail
cd "$(dirname "$0")/.."
export LC_ALL=C
frozen=tests/compatibility

# add_lines LIST LINES
add_lines() {
    touch "$1"
    sort --unique --output "$1" "$1" - <<<"$2"
}

build() {
    cmake -S . -B build -DMOTE_TESTS=ON
    cmake --build build --target "$1"
}

case ${1-} in
hashes)
    build golden
    hashes=$(build/tests/golden/golden --print effects/*.mote.json)
    echo "$hashes" >tests/golden/hashes.txt
    ;;
interface)
    build schema_facts
    symbols=$(scripts/symbols.sh)
    facts=$(build/$frozen/schema_facts)
    add_lines $frozen/symbols.txt "$symbols"
    add_lines $frozen/schema.txt "$facts"
    mkdir -p $frozen/effects
    for effect in effects/*.mote.json; do
        [[ -e $frozen/$effect ]] || cp "$effect" "$frozen/$effect"
    done
    ;;
*)
    echo "usage: scripts/record.sh hashes|interface" >&2
    exit 2
    ;;
esac
