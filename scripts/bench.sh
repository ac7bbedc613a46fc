#!/usr/bin/env bash
# Runs the native rows and the npm package's, and leaves the table and a chart beside the program.
#
#     scripts/bench.sh MOTE_BENCH [--record]
#
# --record also writes them into docs/performance.md, with the hardware that they were measured on.
set -euo pipefail
program=$(realpath "${1:?usage: scripts/bench.sh MOTE_BENCH [--record]}")
table=$(dirname "$program")/results.md
chart=$(dirname "$program")/results.svg
cd "$(dirname "$0")/.."

# Only rows are kept, since three.quarks prints a line of its own.
{ "$program" && npm run --silent --prefix web bench; } | grep --line-buffered '^|' | tee "$table"
LC_ALL=C awk -f scripts/chart.awk "$table" >"$chart"
echo "The table is in $table, and the chart in $chart."
[[ ${2-} == --record ]] || exit 0

page=docs/performance.md
processor=$(LC_ALL=C lscpu | sed -n 's/^Model name: *//p')
mkdir -p docs/images
cp "$chart" docs/images/performance.svg
text=$(
    sed '/<!-- results -->/q' $page
    echo "Measured on $processor, $(getconf _NPROCESSORS_ONLN) cores, with $(cc --version | sed -n 1p)" \
        "and Node $(node --version)."
    printf '\n![How many times as fast Mote is as each baseline](images/performance.svg)\n\n'
    cut -d '|' -f 1-6,8- "$table" | tr -s ' ' # the goals are for those who tune
    echo
    sed -n '/<!-- end of results -->/,$p' $page
)
echo "$text" >$page
