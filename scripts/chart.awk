# Draws the rows of the benchmark's table that say "as fast" as an SVG bar chart, with a tick at each goal.
BEGIN { FS = " *[|] *"; LEFT = 330; LONGEST = 400; TOP = 52; PITCH = 40 }

function label(cell) { sub(/:[^:]*$/, "", cell); return cell }

$6 ~ /as fast/ {
    rows++
    work[rows] = $3; sub(/; each.*/, "", work[rows])
    sides[rows] = label($4) " against " label($5)
    ratio[rows] = $6 + 0
    goal[rows] = $7 + 0
    if (ratio[rows] > most) most = ratio[rows]
    if (goal[rows] > most) most = goal[rows]
}

END {
    width = LEFT + LONGEST + 70; height = TOP + rows * PITCH + 8
    printf "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d'", \
        width, height, width, height
    print " font-family='sans-serif' font-size='13' fill='#1f2328'>"
    printf "<rect width='%d' height='%d' rx='6' fill='#ffffff'/>\n", width, height
    printf "<text x='%d' y='28' font-size='15' font-weight='bold'>Times as fast</text>\n", LEFT
    printf "<text x='%d' y='28' text-anchor='end' fill='#59636e'>a tick marks the goal</text>\n", width - 16
    for (row = 1; row <= rows; row++) {
        y = TOP + (row - 1) * PITCH
        bar = LONGEST * ratio[row] / most; tick = LONGEST * goal[row] / most
        printf "<text x='%d' y='%d' text-anchor='end'>%s</text>\n", LEFT - 12, y + 10, work[row]
        printf "<text x='%d' y='%d' text-anchor='end' font-size='11' fill='#59636e'>%s</text>\n", \
            LEFT - 12, y + 24, sides[row]
        printf "<rect x='%d' y='%d' width='%.1f' height='22' rx='2' fill='#f08a3c'/>\n", LEFT, y + 2, bar
        if (tick) printf "<rect x='%.1f' y='%d' width='2' height='28'/>\n", LEFT + tick - 1, y - 1
        printf "<text x='%.1f' y='%d' font-weight='bold'>%.1fx</text>\n", \
            LEFT + (bar > tick ? bar : tick) + 8, y + 18, ratio[row]
    }
    print "</svg>"
}
