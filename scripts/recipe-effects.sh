#!/usr/bin/env bash
# Writes each effect of docs/recipes.md to a file, under the name that it gives itself.
#
#     scripts/recipe-effects.sh FOLDER
set -euo pipefail
folder=${1:?usage: scripts/recipe-effects.sh FOLDER}
mkdir -p "$folder"

folder=$folder awk -F '"' '
/^```json5/ { inside = 1; block = ""; next }
/^```/ && inside { inside = 0; printf "%s", block >(ENVIRON["folder"] "/" name ".mote.json") }
inside { block = block $0 "\n" }
inside && /^  name:/ { name = $2 }
' "$(dirname "$0")/../docs/recipes.md"
