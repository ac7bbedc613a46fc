#!/usr/bin/env bash
# scripts/calls.sh finds files of the core that use each other.
set -euo pipefail
calls=$(cd "$(dirname "$0")/../.." && pwd)/scripts/calls.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p src/{low,high/inner}

echo 'int low(void); int high(void) { return low(); }' >src/high/inner/a.c
echo 'int low(void) { return 1; }' >src/low/a.c
"$calls" .

echo 'int high(void); int (*table)(void) = high;' >>src/low/a.c
if "$calls" . 2>message; then echo "It passed a circle" && exit 1; fi
grep -F src/high/inner/a.c message
grep -F "in a circle" message
