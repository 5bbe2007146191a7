#!/usr/bin/env bash
# A new key for a large class, from the start of `watch --once` until the outputs are on disk.

time_regrade() {
    local sheets=$1 root exam run pile
    root=$(new_root)
    exam=$root/inbox/omr/exam
    mkdir -p "$exam"
    for ((pile = 0; pile < sheets / 1000; pile++)); do
        cp "$SCRATCH/pile" "$exam/pile$pile.txt"
    done
    measure first "$BUILD/graderd" watch --once -c "$root/graderd.ini"
    sync --file-system "$root"

    for ((run = 0; run < RUNS; run++)); do
        seq 100 | awk -v run="$run" '{ printf "%d,%c\n", $1, 65 + ($1 + run) % 5 }' >"$exam/key.csv"
        measure "$sheets" "$BUILD/graderd" watch --once -c "$root/graderd.ini"
    done
    [[ $(awk -F , '$5 == 100' "$root/outbox/omr/exam/gradebook.csv" | wc -l) == "$sheets" ]] ||
        fail "the gradebook doesn't have $sheets scores"
    rm -r "$root"
    row figures regrade "ms for $sheets sheets" "$(median "$sheets.wall")"
}

# Prints 1,000 sheets of 100 questions, as grey values.
print_pile() {
    awk 'BEGIN {
        srand(1)
        for (sheet = 0; sheet < 1000; sheet++) {
            print 100
            for (question = 0; question < 100; question++) {
                mark = int(rand() * 5)
                for (box = 0; box < 5; box++)
                    printf "%d%s", box == mark ? 0 : 255, box < 4 ? " " : "\n"
            }
        }
        print 0
    }'
}

bench_regrade() {
    print_pile >"$SCRATCH/pile"
    time_regrade 10000
    time_regrade 100000
}
