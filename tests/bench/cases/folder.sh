#!/usr/bin/env bash
# Small files through a hot folder, beside a shell loop and a bare C loop. `drop` checks answers.

BURST_FILES=20000
# A disk's speed drifts from second to second, so lone files go to each server in short turns.
LONE_TURNS=20 # for each of the other cases' turns
LONE_FILES=10 # in each

declare -A DROP_MODES=([peer]=copies)

# serve graderd|peer|syncfs|fsync ROOT
serve() {
    case $1 in
    graderd) start_server "$BUILD/graderd" watch -c "$2/graderd.ini" ;;
    peer) start_server "$PROJECT/tests/bench/peer_folder" "$2" ;;
    *) start_server "$BUILD/bench/floor_folder" "$1" "$2" ;;
    esac
}

# drop_burst SERVER COUNT [WORKERS] records the microseconds in SERVER, and the server's peak
# megabytes in SERVER.memory.
drop_burst() {
    local root
    root=$(new_root "${3:-}")
    serve "$1" "$root"
    "$BUILD/bench/drop" burst "$root" "$2" ${DROP_MODES[$1]:+copies} | record "$1"
    peak_memory "${SERVERS[0]}" | record "$1.memory"
    stop_servers
}

bench_burst() {
    # The peer's pace is steady, and the whole burst would overflow its queue of events.
    local peer_files=$((BURST_FILES / 10)) run
    for ((run = 0; run < RUNS; run++)); do
        drop_burst graderd "$BURST_FILES"
        drop_burst peer "$peer_files"
        drop_burst syncfs "$BURST_FILES"
    done
    compare burst 'µs per file' "$(calculate "$(median graderd) / $BURST_FILES")" \
        "$(calculate "$(median peer) / $peer_files")" \
        "$(calculate "$(median syncfs) / $BURST_FILES")"
    row figures burst 'files per second' "$(calculate "$BURST_FILES * 1e6 / $(median graderd)")"
    row figures burst "the daemon's peak MB" "$(percentile 100 graderd.memory)"
}

bench_lone() {
    local all=(graderd peer fsync) server turn
    local -A roots
    for server in "${all[@]}"; do
        roots[$server]=$(new_root)
        serve "$server" "${roots[$server]}"
    done
    for ((turn = 0; turn < RUNS * LONE_TURNS; turn++)); do
        for server in "${all[@]}"; do
            "$BUILD/bench/drop" lone "${roots[$server]}" "$LONE_FILES" \
                ${DROP_MODES[$server]:+copies} | record "$server"
        done
    done
    stop_servers
    compare lone 'µs, median' "$(median graderd)" "$(median peer)" "$(median fsync)"
    compare lone 'µs, p99' \
        "$(percentile 99 graderd)" "$(percentile 99 peer)" "$(percentile 99 fsync)"
}
