#!/usr/bin/env bash
# Markers and an upload at the desk, which tests/bench/desk.js plays.

bench_desk() {
    local measure figure
    GRADERD_BUILD=$BUILD TMPDIR=$SCRATCH node "$PROJECT/tests/bench/desk.js" >"$SCRATCH/desk.out"
    while IFS=$'\t' read -r measure figure; do
        row figures desk "$measure" "$figure"
    done <"$SCRATCH/desk.out"
}
