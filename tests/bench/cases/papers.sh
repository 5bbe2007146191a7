#!/usr/bin/env bash
# Papers of eight pages, from the drop to the gradebook, beside a bare decode of their JPEGs.

PAPER_STUDENTS=${PAPER_STUDENTS:-300}

# grade_final NAME STUDENTS measures a simulated final, which is kept until the simulator changes.
grade_final() {
    local final=$BUILD/bench/final-$2 file
    if [[ ! $final/made -nt $BUILD/omr-simulate ]]; then
        rm -rf "$final"
        "$BUILD/omr-simulate" final 1 "$final" --students "$2" >&2
        for file in "$final"/scans-*.pdf; do
            pdfimages -j "$file" "${file%.pdf}"
        done
        touch "$final/made"
    fi
    grade "$1" auto "$final"/*.csv "$final"/*.pdf
    [[ $(grep -c ',unmarked: ' "$OUTBOX/gradebook.csv") == "$2" ]] ||
        fail "the gradebook of $1 doesn't have $2 whole papers"
    measure "$1-floor" "$BUILD/bench/floor_jpeg" "$final"/*.jpg
}

bench_papers() {
    local run
    for ((run = 0; run < RUNS; run++)); do
        grade_final tenth $((PAPER_STUDENTS / 10))
        grade_final full "$PAPER_STUDENTS"
    done
    compare papers "ms for $PAPER_STUDENTS students" "$(median full.wall)" '' "$(median full-floor.wall)"
    compare papers 'CPU ms' "$(median full.cpu)" '' "$(median full-floor.cpu)"
    row figures papers 'times as long as a tenth' "$(calculate "$(median full.wall) / $(median tenth.wall)")"
    row figures papers 'peak MB' "$(median full.memory)"
}
