#!/usr/bin/env bash
# What a test costs beside a bare fork and exec, and verdicts on a busy machine.

JUDGE_TESTS=2000
LOADED_RUNS=200

# write_tests FOLDER COUNT
write_tests() {
    local test
    mkdir -p "$1"
    for ((test = 0; test < $2; test++)); do
        echo "$test" >"$1/$test.in"
        echo ok >"$1/$test.ans"
    done
}

# The difference between many tests and one leaves out starting and compiling.
bench_judge() {
    local run source=$SCRATCH/trivial.c
    local -x XDG_CACHE_HOME=$SCRATCH/cache
    printf '#include <stdio.h>\nint main(void) { puts("ok"); }\n' >"$source"
    cc -O2 -o "$SCRATCH/trivial" "$source"
    write_tests "$SCRATCH/many" $((JUDGE_TESTS + 1))
    write_tests "$SCRATCH/one" 1
    measure first "$BUILD/graderd" judge "$SCRATCH/one" "$source"
    for ((run = 0; run < RUNS; run++)); do
        measure one "$BUILD/graderd" judge "$SCRATCH/one" "$source"
        measure many "$BUILD/graderd" judge "$SCRATCH/many" "$source"
        measure bare "$BUILD/bench/floor_exec" "$SCRATCH/trivial" "$JUDGE_TESTS"
    done
    compare judge 'µs per test' \
        "$(calculate "($(median many.wall) - $(median one.wall)) * 1000 / $JUDGE_TESTS")" '' \
        "$(calculate "$(median bare.wall) * 1000 / $JUDGE_TESTS")"
    row figures judge 'ms for a new program with one test' "$(median first.wall)"
    row figures judge 'ms to judge it again' "$(median one.wall)"
}

# The program does a fixed amount of work, and the limit is set from its time on the idle machine.
bench_loaded() {
    local core run limit source=$SCRATCH/busy.c
    local -x XDG_CACHE_HOME=$SCRATCH/cache
    printf '%s\n' '#include <stdio.h>' 'volatile unsigned cells[1 << 18];' \
        'int main(void) { unsigned x = 1; for (int i = 0; i < 60000000; i++)' \
        'cells[(x = x * 69069 + 1) >> 14]++; puts("ok"); }' >"$source"
    cc -O2 -o "$SCRATCH/busy" "$source"
    for ((run = 0; run < 9; run++)); do
        measure idle "$SCRATCH/busy"
    done
    limit=$(calculate "int($(median idle.cpu) / 0.7)")
    write_tests "$SCRATCH/runs" "$LOADED_RUNS"
    for ((core = 0; core < 2 * $(nproc); core++)); do
        sha256sum /dev/zero &
        SERVERS+=("$!")
    done
    row figures loaded "accepted, of $LOADED_RUNS runs at 70% of the limit" "$("$BUILD/graderd" \
        judge "$SCRATCH/runs" "$source" -o "time=${limit%.*}ms" | grep -c '^[0-9]* *accepted .* s')"
    stop_servers
}
