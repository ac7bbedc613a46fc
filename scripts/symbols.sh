#!/usr/bin/env bash
# Prints the functions that the public headers declare, in order.
#
#     scripts/symbols.sh [FOLDER OF HEADERS]
set -euo pipefail
sed -nE 's/^MOTE_API [^(]*[ *](mote_[a-z0-9_]+)\(.*/\1/p' "${1:-$(dirname "$0")/../include/mote}"/*.h | LC_ALL=C sort
