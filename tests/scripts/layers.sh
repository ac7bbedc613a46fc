#!/usr/bin/env bash
# scripts/layers.sh holds a project to the order on its architecture page.
set -euo pipefail
layers=$(cd "$(dirname "$0")/../.." && pwd)/scripts/layers.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
git init --quiet
mkdir -p docs include src/{base,low,high} app
touch src/base/a.h src/low/a.h

# page FOLDER...
page() {
    printf '| folder | holds |\n|---|---|\n' >docs/architecture.md
    printf "| \`%s\` | things |\n" "$@" >>docs/architecture.md
}

fails_saying() {
    if "$layers" . 2>message; then echo "It passed, and should have said: $1" && exit 1; fi
    grep -F "$1" message
}

echo '#include "low/a.h"' >src/high/a.h
page src/base src/low src/high app
"$layers" .

page src/base src/high src/low app
fails_saying "puts src/high before src/low"
page src/base src/low app
fails_saying "does not list src/high"
page src/base src/low src/high src/gone app
fails_saying "lists src/gone"

page src/base src/low src/high app
echo '#include "low/a.h"' >app/a.c
fails_saying "outside the core"
echo '#include "a.c"' >app/a.h
echo '#include "a.h"' >app/a.c
fails_saying "in a circle"
