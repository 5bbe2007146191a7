#!/usr/bin/env bash
# How time and memory grow with the size of the work, and throughput with workers.

# size_row CASE SIZE reports the samples CASE-tenth and CASE-full.
size_row() {
    local tenth full
    tenth=$(median "$1-tenth.wall") full=$(median "$1-full.wall")
    row sizes "$1" "$2" "$tenth" "$full" "$(calculate "$full / $tenth")" \
        "$(median "$1-tenth.memory")" "$(median "$1-full.memory")"
}

scale_text() {
    local name=$1 plugin=${1%%-*} input=$SCRATCH/input size run
    for size in tenth full; do
        make_text "$name" "${size%full}"
        for ((run = 0; run < RUNS * TEXT_TURNS; run++)); do
            measure "$name-$size" "$BUILD/graderd" solve "$BUILD/plugins/$plugin.so" "$input"
        done
        measure peer "$BUILD/bench/peer_$plugin" <"$input"
        check_against_peer "$name-$size" "$name"
    done
    size_row "$name" "$2"
}

# time_burst NAME FILES WORKERS
time_burst() {
    drop_burst graderd "$2" "$3"
    calculate "$(median graderd) / 1000" | record "$1.wall"
    median graderd.memory | record "$1.memory"
    rm "$SCRATCH"/graderd.*samples
}

# workers_row CASE MEASURE COUNT reports the samples CASE-1, CASE-2 and CASE-4.
workers_row() {
    local workers rates=()
    for workers in 1 2 4; do
        rates+=("$(calculate "$3 * 1000 / $(median "$1-$workers.wall")")")
    done
    row workers "$1" "$2" "${rates[@]}"
}

scale_burst() {
    local some=$((BURST_FILES / 2)) run workers
    for ((run = 0; run < RUNS; run++)); do
        time_burst burst-tenth $((BURST_FILES / 10)) auto
        time_burst burst-full "$BURST_FILES" auto
        for workers in 1 2 4; do
            time_burst "burst-$workers" "$some" "$workers"
        done
    done
    size_row burst "$BURST_FILES files"
    workers_row burst 'files per second' "$some"
}

scale_sheets() {
    local class pages tenth=$((CLASS_SHEETS / 10)) some=$((CLASS_SHEETS * 2 / 5)) run workers
    class=$(make_class class "$CLASS_SHEETS" 200)
    pages=("$class"/page-*.jpg)
    qpdf "$class/scans.pdf" --pages . "1-$tenth" -- "$class/tenth.pdf"
    for ((run = 0; run < RUNS; run++)); do
        grade_class sheets-tenth auto "$tenth" "${pages[@]:0:tenth}"
        grade_class sheets-full auto "$CLASS_SHEETS" "${pages[@]}"
        grade_class pdf-tenth auto "$tenth" "$class/tenth.pdf"
        grade_class pdf-full auto "$CLASS_SHEETS" "$class/scans.pdf"
        for workers in 1 2 4; do
            grade_class "sheets-$workers" "$workers" "$some" "${pages[@]:0:some}"
        done
    done
    size_row sheets "$CLASS_SHEETS JPEGs"
    size_row pdf "$CLASS_SHEETS pages"
    workers_row sheets 'sheets per second' "$some"
}

bench_scaling() {
    scale_burst
    scale_text omr '100 MB'
    scale_text vote-random '100 million letters'
    scale_text hotel-random '5,000 × 5,000'
    scale_sheets
}
