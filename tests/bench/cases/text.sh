#!/usr/bin/env bash
# Each plugin on one large text, beside a plain contest solution and `wc -l`.

TEXT_TURNS=5 # for each of the others' turns, since these are short and so vary more

# The size that `generate` takes for CASE, with a tenth of the bytes if a second word is given.
text_size() {
    case $1:${2:-} in
    hotel-*:) echo 5000 ;;
    hotel-*) echo 1581 ;;
    *:) echo 100000000 ;;
    *) echo 10000000 ;;
    esac
}

# Writes $SCRATCH/input.
make_text() {
    "$BUILD/bench/generate" "$1" "$(text_size "$@")" >"$SCRATCH/input"
    sync "$SCRATCH/input" # or its write-back would run during the timing
}

check_against_peer() {
    cmp -s "$SCRATCH/$1.out" "$SCRATCH/peer.out" || fail "graderd and the peer disagree on $2"
}

bench_text() {
    local name=$1 plugin=${1%%-*} input=$SCRATCH/input run
    make_text "$name"
    for ((run = 0; run < RUNS * TEXT_TURNS; run++)); do
        measure graderd "$BUILD/graderd" solve "$BUILD/plugins/$plugin.so" "$input"
        measure peer "$BUILD/bench/peer_$plugin" <"$input"
        measure floor wc -l <"$input"
        check_against_peer graderd "$name"
    done
    compare "$name" ms "$(median graderd.wall)" "$(median peer.wall)" "$(median floor.wall)"
}
