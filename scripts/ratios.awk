# Draws the ratios of docs/performance.md: a bar for each row of a table that starts with a name and has a target.
#
#     awk -f scripts/ratios.awk docs/performance.md >docs/images/ratios.svg

function x_of(ratio) {
    return LEFT + (WIDTH - LEFT - RIGHT) * log(ratio / LOWEST) / log(HIGHEST / LOWEST)
}

function text(x, y, style, words) {
    return sprintf("<text x=\"%.1f\" y=\"%.1f\" %s>%s</text>\n", x, y, style, words)
}

function box(from, to, y, height, colour) {
    return sprintf("<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" fill=\"%s\"/>\n",
                   from < to ? from : to, y, from < to ? to - from : from - to, height, colour)
}

function add_bar(name, ratio, target) {
    bars = bars text(LEFT - 8, y + 12, "text-anchor=\"end\"", name)
    bars = bars box(x_of(1), x_of(ratio), y + 2, ROW - 5, ratio >= target ? MET : MISSED)
    bars = bars box(x_of(target) - 1, x_of(target) + 1, y, ROW - 1, INK)
    bars = bars text(WIDTH - 8, y + 12, "text-anchor=\"end\" fill=\"" (ratio >= target ? INK : MISSED) "\"", ratio)
    y += ROW
}

BEGIN {
    FS = " *\\| *"
    WIDTH = 760; LEFT = 230; RIGHT = 50; TOP = 46; ROW = 18
    LOWEST = 0.2; HIGHEST = 128
    INK = "#222a33"; MET = "#5b9bd5"; MISSED = "#e8833a"
    y = TOP
}

/^\| Row / {
    y += bars ? ROW / 2 : 0
}

/^\| \[?`/ && $6 + 0 > 0 {
    split($2, words, "`")
    gsub(/\*/, "", $5)
    add_bar(words[2], $5 + 0, $6 + 0)
}

END {
    printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" ", WIDTH, y + 10
    printf "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"%s\">\n", INK
    printf "%s", box(0, WIDTH, 0, y + 10, "white")
    printf "%s", text(8, 16, "", "The peer's time divided by troupe's. The black mark is the target, and orange misses it.")
    for (ratio = 0.25; ratio < HIGHEST; ratio *= 2) {
        printf "%s", box(x_of(ratio) - 0.5, x_of(ratio) + 0.5, TOP - 4, y - TOP + 6, ratio == 1 ? "#7a8594" : "#e3e7ec")
        printf "%s", text(x_of(ratio), TOP - 8, "text-anchor=\"middle\"", ratio)
    }
    printf "%s</svg>\n", bars
}
