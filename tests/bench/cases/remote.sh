#!/usr/bin/env bash
# Other machines, on loopback: how their number pays, and what a sheet costs the daemon's own.

NAP=100 # milliseconds that a task waits
NAPS_PER_MACHINE=100
BROKER=nats://127.0.0.1:24222

# start_machines COUNT SLOTS starts the broker too.
start_machines() {
    local machine
    printf '[daemon]\nworkers = %s\nplugin_path = %s\n' "$2" "$BUILD/bench" >"$SCRATCH/machine.ini"
    start_server /usr/sbin/nats-server -js -sd "$SCRATCH" -a 127.0.0.1 -p "${BROKER##*:}"
    for ((machine = 0; machine < $1; machine++)); do
        start_server "$BUILD/graderd" work "$BROKER" -c "$SCRATCH/machine.ini"
    done
}

# remote_root QUEUE PLUGIN USE prints a new root.
remote_root() {
    local root
    root=$(new_root)
    printf '[remote]\nurl = %s\n[queue %s]\nplugin = %s\nremote.use = %s\n' \
        "$BROKER" "$@" >>"$root/graderd.ini"
    mkdir "$root/inbox/$1"
    echo "$root"
}

bench_machines() {
    local count root run
    local -A rates
    for count in 1 16; do
        start_machines "$count" 1
        for ((run = 0; run < RUNS; run++)); do
            root=$(remote_root nap "$BUILD/bench/nap.so" only)
            seq $((count * NAPS_PER_MACHINE)) | sed "s/.*/$NAP/" | split -l 1 - "$root/inbox/nap/"
            measure "naps-$count" "$BUILD/graderd" watch --once -c "$root/graderd.ini"
        done
        rates[$count]=$(calculate "$count * $NAPS_PER_MACHINE * 1000 / $(median "naps-$count.wall")")
        stop_servers
    done
    row figures machines "tasks of $NAP ms per second, on one" "${rates[1]}"
    row figures machines 'on 16' "${rates[16]}"
    row figures machines 'times as many' "$(calculate "${rates[16]} / ${rates[1]}")"
}

# The stopwatch counts the daemon's children: its courier, its workers and the grader.
bench_remote() {
    local class root run use
    class=$(make_class class "$CLASS_SHEETS" 200)
    start_machines 1 "$(nproc)"
    for ((run = 0; run < RUNS; run++)); do
        for use in no only; do
            root=$(remote_root exam "$BUILD/plugins/omr.so" "$use")
            cp "$class"/{key.csv,roster.csv,page-*.jpg} "$root/inbox/exam"
            sync --file-system "$root"
            measure "$use" "$BUILD/graderd" watch --once -c "$root/graderd.ini"
            cat "$root"/outbox/exam/*.jpg.out | cmp -s - "$class/answers" ||
                fail "the answers differ from those of graderd solve"
        done
    done
    stop_servers
    row figures remote "CPU ms per sheet on the daemon's machine" "$(per_sheet only "$CLASS_SHEETS")"
    row figures remote 'the same, where it reads them itself' "$(per_sheet no "$CLASS_SHEETS")"
    row figures remote 'KB that travel for a sheet' "$(calculate \
        "$(cat "$class"/page-*.jpg "$root"/outbox/exam/*.jpg.* | wc -c) / 1000 / $CLASS_SHEETS")"
}
