#!/usr/bin/env bash
# Follows docs/tutorial.md as a reader would, and writes the file as it stands after each step.
#
#     scripts/tutorial-steps.sh FOLDER
#
# The first json5 block is the whole file. A later one is either an emitter, which replaces the one of its name or goes
# to the top of the list, or more keys for the effect.
set -euo pipefail
folder=${1:?usage: scripts/tutorial-steps.sh FOLDER}
mkdir -p "$folder"

folder=$folder awk '
function take_block(    name) {
    if (frame == "") {
        frame = block
    } else if (block !~ /^[{]/) {
        keys = keys block
    } else {
        match(block, /name: "[a-z]+"/)
        name = substr(block, RSTART, RLENGTH)
        if (!(name in emitters)) order[++count] = name
        emitters[name] = block
    }
}

function write_step(    file, list, i, text) {
    for (i = count; i > 0; i--) list = list emitters[order[i]]
    text = frame
    sub(/emitters: \[\n/, keys "emitters: [\n" list, text)
    file = ENVIRON["folder"] "/step" step ".mote.json"
    printf "%s", text >file
    close(file)
}

/^```json5/ { inside = 1; block = ""; next }
/^```/ && inside { inside = 0; take_block() }
inside { block = block $0 "\n" }
/^## / { if (step) write_step(); step = $2 + 0 }
END { if (step) write_step() }
' "$(dirname "$0")/../docs/tutorial.md"
