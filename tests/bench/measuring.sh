#!/usr/bin/env bash
# What the cases share: samples, tables and a hot folder in the background. scripts/bench sources
# it, and sets PROJECT, BUILD, SCRATCH and RUNS.

SERVERS=() # the processes of the hot folders that are running

fail() {
    echo "bench: $*" >&2
    exit 1
}

# Prints the value of an awk expression.
calculate() {
    awk "BEGIN { printf \"%.6f\n\", $1 }"
}

# Adds the numbers on standard input to the samples called NAME.
record() {
    cat >>"$SCRATCH/$1.samples"
}

# percentile PERCENT NAME
percentile() {
    sort -g "$SCRATCH/$2.samples" |
        awk -v percent="$1" '{ all[NR] = $1 } END { print all[int((NR * percent + 99) / 100)] }'
}

median() {
    percentile 50 "$1"
}

# measure NAME COMMAND... runs the command with its output in NAME.out. It records the stopwatch's
# figures in NAME.wall, NAME.cpu and NAME.memory.
measure() {
    local name=$1 wall cpu memory
    shift
    rm -f "$SCRATCH/$name.out"
    "$BUILD/bench/stopwatch" "$SCRATCH/figures" "$@" >"$SCRATCH/$name.out" 2>"$SCRATCH/log" ||
        fail "$1 failed: $(tail -n 5 "$SCRATCH/log")"
    read -r wall cpu memory <"$SCRATCH/figures"
    record "$name.wall" <<<"$wall"
    record "$name.cpu" <<<"$cpu"
    record "$name.memory" <<<"$memory"
}

# The peak megabytes of a running process.
peak_memory() {
    awk '$1 == "VmHWM:" { print $2 / 1024 }' "/proc/$1/status"
}

# Makes a new root for a hot folder, and prints its path. Roots are kept until the end, because
# ext4 can be slow to make files just after many were deleted.
new_root() {
    local root
    root=$(mktemp -d -p "$SCRATCH")
    mkdir -p "$root"/{staging,inbox/vote,outbox/vote,done/vote}
    printf '[daemon]\nroot = .\nworkers = %s\n' "${1:-auto}" >"$root/graderd.ini"
    printf '[queue %s]\nplugin = %s\n' \
        vote "$BUILD/plugins/vote.so" omr "$BUILD/plugins/omr.so" >>"$root/graderd.ini"
    echo "$root"
}

# Starts a hot folder's command, and waits until it says that it is watching.
start_server() {
    local deadline=$((SECONDS + 10)) log=$SCRATCH/server-${#SERVERS[@]}.log
    : >"$log"
    "$@" 2>>"$log" &
    SERVERS+=("$!")
    until grep -qwE 'ready|established' "$log"; do
        ((SECONDS < deadline)) || fail "$1 didn't start: $(tail -n 5 "$log")"
        sleep 0.02
    done
}

stop_servers() {
    if ((${#SERVERS[@]} > 0)); then
        kill "${SERVERS[@]}"
        wait "${SERVERS[@]}" || true
        SERVERS=()
    fi
}

# row TABLE CASE TEXT [NUMBER...] gives each number about three digits. One may be empty.
row() {
    printf '%s\n' "${@:2}" | awk '
        NR == 1 { $0 = "`" $0 "`" }
        NR > 2 && NF { $0 = sprintf($1 < 2 ? "%.2f" : $1 < 100 ? "%.1f" : "%.0f", $1) }
        { printf "| %s ", $0 }
        END { print "|" }' >>"$SCRATCH/$1.rows"
}

# compare CASE MEASURE GRADERD PEER FLOOR, where less is better and PEER may be empty.
compare() {
    row comparison "$@" "${4:+$(calculate "$4 / $3")}" "$(calculate "$3 / $5")"
}

# print_table TABLE HEADING...
print_table() {
    if [[ -e $SCRATCH/$1.rows ]]; then
        printf '| %s ' "${@:2}"
        printf '|\n| --- | --- '
        printf '| ---: %.0s' "${@:4}"
        printf '|\n%s\n\n' "$(<"$SCRATCH/$1.rows")"
    fi
}
