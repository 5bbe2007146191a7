#!/usr/bin/env bash
# Small files through a hot folder, beside a shell loop and a bare C loop. `drop` checks answers.

BURST_FILES=20000
LONE_FILES=200 # in each turn

# drop_into graderd|peer|syncfs|fsync burst|lone COUNT [WORKERS] records the microseconds under the
# first word, and the server's peak megabytes under that and ".memory".
drop_into() {
    local server=$1 root
    root=$(new_root "${4:-}")
    case $server in
    graderd) start_server "$BUILD/graderd" watch -c "$root/graderd.ini" ;;
    peer) start_server "$PROJECT/tests/bench/peer_folder" "$BUILD/bench/peer_vote" "$root" ;;
    *) start_server "$BUILD/bench/floor_folder" "$server" "$root" ;;
    esac
    "$BUILD/bench/drop" "$2" "$root" "$3" | record "$server"
    peak_memory "$SERVER_PID" | record "$server.memory"
    stop_server
}

bench_burst() {
    # The peer's pace is steady, and the whole burst would overflow its queue of events.
    local peer_files=$((BURST_FILES / 10)) run
    for ((run = 0; run < RUNS; run++)); do
        drop_into graderd burst "$BURST_FILES"
        drop_into peer burst "$peer_files"
        drop_into syncfs burst "$BURST_FILES"
    done
    compare burst 'µs per file' "$(calculate "$(median graderd) / $BURST_FILES")" \
        "$(calculate "$(median peer) / $peer_files")" \
        "$(calculate "$(median syncfs) / $BURST_FILES")"
    row figures burst 'files per second' "$(calculate "$BURST_FILES * 1e6 / $(median graderd)")"
    row figures burst "the daemon's peak MB" "$(percentile 100 graderd.memory)"
}

bench_lone() {
    local run server
    for ((run = 0; run < RUNS; run++)); do
        for server in graderd peer fsync; do
            drop_into "$server" lone "$LONE_FILES"
        done
    done
    compare lone 'µs, median' "$(median graderd)" "$(median peer)" "$(median fsync)"
    compare lone 'µs, p99' \
        "$(percentile 99 graderd)" "$(percentile 99 peer)" "$(percentile 99 fsync)"
}
