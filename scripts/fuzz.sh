#!/usr/bin/env bash
# Runs the given fuzz targets, or all, for ten minutes each or for --seconds N. Run it as ./dev fuzz. A corpus grows in
# build/fuzz/work/TARGET/, and an input that fails is written there too.
set -euo pipefail
cd "$(dirname "$0")/.."
ROOT=$PWD

seconds=600
if [[ ${1:-} == --seconds ]]; then
    seconds=$2
    shift 2
fi
mapfile -t TARGETS < <(basename --suffix=_fuzz.c fuzz/*_fuzz.c)
[[ $# -gt 0 ]] || set -- "${TARGETS[@]}"

# Fills a corpus from the games' files. The binary formats start from a sound file that their target makes.
sow() {
    local file kind count=0
    case $1 in
    asset)
        while read -r file; do
            kind=${file%.yaml} count=$((count + 1))
            { echo "#${kind##*.}" && cat "$file"; } >"$2/seed-$count"
        done < <(find games fuzz/seeds -name '*.yaml' | sort)
        ;;
    chart) find games fuzz/seeds \( -name '*.chart.yaml' -o -name '*.scxml' \) -exec cp {} "$2" \; ;;
    expression) split --lines=1 fuzz/seeds/expressions.txt "$2/seed-" ;;
    esac
}

# Names are compared as hashes, which a fuzzer cannot see into, so it is given every key that the docs and games use.
words() {
    grep -rohE '[A-Za-z_]+(:|\()' docs/*.md games --include='*.md' --include='*.yaml' | sort -u | sed 's/.*/"&"/'
}

status=0
for target in "$@"; do
    if [[ ! -f fuzz/${target}_fuzz.c ]]; then
        echo "dev: there is no fuzz target '$target'; the targets are ${TARGETS[*]}" >&2
        exit 2
    fi
    work=build/fuzz/work/$target
    mkdir -p "$work/corpus"
    sow "$target" "$work/corpus"
    words >"$work/words"
    if (cd "$work" && "$ROOT/build/fuzz/bin/${target}_fuzz" corpus -dict=words -max_total_time="$seconds" \
        -timeout=20 -max_len=4096 -len_control=10 >log 2>&1); then
        echo "$target: $(grep '^Done' "$work/log"), and no finding"
    else
        tail -n 60 "$work/log" >&2
        echo "$target: FAILED; the input and the log are in $work"
        status=1
    fi
done
exit $status
