#!/usr/bin/env bash
# How time and memory grow with the size of the work, and throughput with workers. One turn each.

# size_row CASE SIZE reports the samples CASE-tenth and CASE-full.
size_row() {
    local tenth full
    tenth=$(median "$1-tenth.wall") full=$(median "$1-full.wall")
    row sizes "$1" "$2" "$tenth" "$full" "$(calculate "$full / $tenth")" \
        "$(median "$1-tenth.memory")" "$(median "$1-full.memory")"
}

scale_text() {
    local name=$1 plugin=${1%%-*} size
    for size in tenth full; do
        make_text "$name" "${size%full}"
        measure "$name-$size" "$BUILD/graderd" solve "$BUILD/plugins/$plugin.so" "$SCRATCH/input"
        measure peer "$BUILD/bench/peer_$plugin" <"$SCRATCH/input"
        check_against_peer "$name-$size" "$name"
    done
    size_row "$name" "$2"
}

# time_burst NAME FILES WORKERS
time_burst() {
    drop_burst graderd "$2" "$3"
    calculate "$(median graderd) / 1000" | record "$1.wall"
    mv "$SCRATCH/graderd.memory.samples" "$SCRATCH/$1.memory.samples"
    rm "$SCRATCH/graderd.samples"
}

per_second() {
    calculate "$2 * 1000 / $(median "$1.wall")"
}

scale_burst() {
    local workers rates=()
    time_burst burst-tenth $((BURST_FILES / 10)) auto
    time_burst burst-full "$BURST_FILES" auto
    size_row burst "$BURST_FILES files"
    for workers in 1 2 4; do
        time_burst "burst-$workers" $((BURST_FILES / 2)) "$workers"
        rates+=("$(per_second "burst-$workers" $((BURST_FILES / 2)))")
    done
    row workers burst 'files per second' "${rates[@]}"
}

scale_sheets() {
    local class pages tenth=$((CLASS_SHEETS / 10)) some=$((CLASS_SHEETS * 2 / 5)) workers rates=()
    class=$(make_class class "$CLASS_SHEETS" 200)
    pages=("$class"/page-*.jpg)
    grade_class sheets-tenth auto "$tenth" "${pages[@]:0:tenth}"
    grade_class sheets-full auto "$CLASS_SHEETS" "${pages[@]}"
    size_row sheets "$CLASS_SHEETS JPEGs"

    qpdf "$class/scans.pdf" --pages . "1-$tenth" -- "$class/tenth.pdf"
    grade_class pdf-tenth auto "$tenth" "$class/tenth.pdf"
    grade_class pdf-full auto "$CLASS_SHEETS" "$class/scans.pdf"
    size_row pdf "$CLASS_SHEETS pages"

    for workers in 1 2 4; do
        grade_class "sheets-$workers" "$workers" "$some" "${pages[@]:0:some}"
        rates+=("$(per_second "sheets-$workers" "$some")")
    done
    row workers sheets 'sheets per second' "${rates[@]}"
}

bench_scaling() {
    scale_burst
    scale_text omr '100 MB'
    scale_text vote-random '100 million letters'
    scale_text hotel-random '5,000 × 5,000'
    scale_sheets
}
