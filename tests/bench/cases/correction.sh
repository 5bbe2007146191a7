#!/usr/bin/env bash
# One correction under a running daemon, from its drop until the gradebook of 1,000 sheets has it.

CORRECTIONS=5 # for each of the other cases' turns

# time_correction ROOT SOURCE SCORE prints the milliseconds. The watch is set up before the drop.
time_correction() {
    local root=$1 start end line watcher events
    printf 'source,question,answer\n%s,score,%s\n' "$2" "$3" >"$root/staging/corrections.csv"
    exec {events}< <(exec inotifywait --monitor --event moved_to --format %f \
        "$root/outbox/omr/exam" 2>&1)
    watcher=$!
    until [[ ${line:-} == *established* ]]; do
        read -r -u "$events" line || fail "inotifywait didn't start"
    done
    start=$EPOCHREALTIME
    mv "$root/staging/corrections.csv" "$root/inbox/omr/exam"
    while read -r -t 30 -u "$events" line; do
        end=$EPOCHREALTIME
        if [[ $line == gradebook.csv ]] && grep -qF ",$3,100," "$root/outbox/omr/exam/$line"; then
            kill "$watcher"
            calculate "($end - $start) * 1000"
            return
        fi
    done
    kill "$watcher"
    fail "the correction didn't reach the gradebook"
}

# time_corrections NAME ROOT SOURCE, where the exam's scans are in the inbox.
time_corrections() {
    local name=$1 root=$2 run
    seq 100 | sed 's/$/,A/' >"$root/inbox/omr/exam/key.csv"
    measure first "$BUILD/graderd" watch --once -c "$root/graderd.ini"
    [[ $(awk -F , '$5 == 100' "$root/outbox/omr/exam/gradebook.csv" | wc -l) == 1000 ]] ||
        fail "the gradebook doesn't have 1000 scores"
    sync --file-system "$root"
    start_server "$BUILD/graderd" watch -c "$root/graderd.ini"
    for ((run = 0; run < RUNS * CORRECTIONS; run++)); do
        sleep 1 # a person's corrections find the daemon idle
        time_correction "$root" "$3" "$run.5" | record "$name"
    done
    stop_servers
    row figures correction "ms for 1000 sheets in $name (target: under 300)" "$(median "$name")"
}

bench_correction() {
    local root
    root=$(new_root)
    mkdir -p "$root/inbox/omr/exam"
    print_pile >"$root/inbox/omr/exam/pile.txt"
    time_corrections "one pile" "$root" pile.txt#500

    root=$(new_root)
    mkdir -p "$root/inbox/omr/exam"
    print_pile | awk -v exam="$root/inbox/omr/exam" '
        $0 == 100 { close(file); file = exam "/" ++count ".txt" }
        NF > 1 || $0 == 100 { print >file }
        NR % 101 == 0 { print 0 >file }'
    time_corrections "1000 files" "$root" 500.txt
}
