#!/usr/bin/env bash
# Pictures of sheets through the inbox, with every default output, beside a bare JPEG decode.

CLASS_SHEETS=500
SCAN_SHEETS=100 # the given scans are repeated until there are this many

# make_class NAME STUDENTS DPI simulates a class, as one PDF and as the same pages in JPEG files,
# and prints its folder. That is slow, so it is kept until the simulator changes.
make_class() {
    local class=$BUILD/bench/$1
    if [[ ! $class/answers -nt $BUILD/omr-simulate ]]; then
        rm -rf "$class"
        "$BUILD/omr-simulate" class 1 "$class" --students "$2" --dpi "$3" >&2
        pdfimages -j "$class/scans.pdf" "$class/page"
        "$BUILD/graderd" solve "$BUILD/plugins/omr.so" "$class/scans.pdf" >"$class/unchecked" \
            2>"$SCRATCH/log" || fail "can't read the simulated class: $(tail -n 5 "$SCRATCH/log")"
        mv "$class/unchecked" "$class/answers"
    fi
    echo "$class"
}

# grade NAME WORKERS FILE... measures one exam from start to gradebook, and sets OUTBOX.
grade() {
    local name=$1 root
    root=$(new_root "$2")
    shift 2
    mkdir -p "$root/inbox/omr/exam"
    cp "$@" "$root/inbox/omr/exam"
    sync --file-system "$root"
    measure "$name" "$BUILD/graderd" watch --once -c "$root/graderd.ini"
    OUTBOX=$root/outbox/omr/exam
    [[ -z $(find "$OUTBOX" -name '*.err') ]] || fail "some sheets of $name were refused"
    rm -r "${root:?}/done" "$root/state"
}

# grade_class NAME WORKERS SHEETS FILE... grades the first SHEETS of the simulated class.
grade_class() {
    local name=$1 sheets=$3 class=${4%/*} questions=40
    grade "$name" "$2" "$class"/{key,roster}.csv "${@:4}"
    cat "$OUTBOX"/*".${4##*.}.out" >"$SCRATCH/answers"
    head -n $((sheets * questions)) "$class/answers" | cmp -s - "$SCRATCH/answers" ||
        fail "the answers of $name differ from those of graderd solve"
    [[ $(awk -F , '$4 ~ /^[0-9]/' "$OUTBOX/gradebook.csv" | wc -l) == "$sheets" ]] ||
        fail "the gradebook of $name doesn't have $sheets scores"
}

per_sheet() {
    calculate "$(median "$1.cpu") / $2"
}

measure_worker() {
    local class root deadline=$((SECONDS + 30)) worker
    class=$(make_class class-300-dpi 1 300)
    root=$(new_root)
    start_server "$BUILD/graderd" watch -c "$root/graderd.ini"
    cp "$class/page-000.jpg" "$root/inbox/omr"
    until cmp -s "$root/outbox/omr/page-000.jpg.out" "$class/answers"; do
        ((SECONDS < deadline)) || fail "the 300 dpi sheet didn't get its answer"
        sleep 0.05
    done
    for worker in $(pgrep --parent "${SERVERS[0]}" --exact graderd-worker); do
        peak_memory "$worker" | record worker
    done
    stop_servers
    row figures sheets "a worker's peak MB at 300 dpi" "$(percentile 100 worker)"
}

bench_sheets() {
    local class run form
    class=$(make_class class "$CLASS_SHEETS" 200)
    for ((run = 0; run < RUNS; run++)); do
        grade_class JPEG auto "$CLASS_SHEETS" "$class"/page-*.jpg
        grade_class PDF auto "$CLASS_SHEETS" "$class/scans.pdf"
        measure floor "$BUILD/bench/floor_jpeg" "$class"/page-*.jpg
    done
    compare sheets 'CPU ms per sheet' \
        "$(per_sheet JPEG "$CLASS_SHEETS")" '' "$(per_sheet floor "$CLASS_SHEETS")"
    compare sheets 'ms for one PDF; the floor is graderd on JPEGs' \
        "$(median PDF.wall)" '' "$(median JPEG.wall)"
    for form in JPEG PDF; do
        row figures sheets "cores busy with $form, of $(nproc)" \
            "$(calculate "$(median "$form.cpu") / $(median "$form.wall")")"
    done
    measure_worker
}

# Fills FOLDER with the given scans' layout, under the name that an exam's folder takes.
copy_layout() {
    local folder=$1 file
    mkdir "$folder"
    for file in "$SCAN_FOLDER"/*; do
        case ${file##*/} in
        blank.*) cp "$file" "$folder/layout.${file##*.}" ;;
        template.json | *marker*) cp "$file" "$folder" ;;
        esac
    done
}

# Fills FOLDER with copies of the given scans, and writes their answers in FOLDER.answers.
copy_scans() {
    local folder=$1 scans file layout=() i
    mapfile -t scans < <(find "$SCAN_FOLDER/" -maxdepth 1 -iregex '.*\.jpe?g' \
        ! -name 'blank.*' ! -name '*marker*' | sort)
    ((${#scans[@]} > 0)) || fail "$SCAN_FOLDER has no JPEG files"
    mkdir "$folder"
    for file in "$SCRATCH"/layout/{layout.*,template.json}; do
        [[ ! -e $file ]] || layout=(-o "layout=$file")
    done
    for ((i = 0; i < SCAN_SHEETS; i++)); do
        cp "${scans[i % ${#scans[@]}]}" "$folder/scan-$((1000 + i)).jpg"
        if ((i < ${#scans[@]})); then
            measure "scan-$i" \
                "$BUILD/graderd" solve "$BUILD/plugins/omr.so" "${layout[@]}" "${scans[i]}"
        fi
        cat "$SCRATCH/scan-$((i % ${#scans[@]})).out"
    done >"$folder.answers"
}

# A reader's answers have a form of its own, so it only has to succeed and write something.
run_reader() {
    local name=$1 output
    output=$(mktemp -d -p "$SCRATCH")
    measure "$name" bash -c "$2" reader "$3" "$output"
    [[ $(find "$output" -type f -size +0) ]] || fail "the reader wrote nothing: $2"
}

bench_scans() {
    local folder=$SCRATCH/scans files run i ours floor
    if [[ ! -d $SCAN_FOLDER ]]; then
        echo "bench: skipped, since no --scans were given" >&2
        return
    fi
    copy_layout "$SCRATCH/layout"
    copy_scans "$folder"
    mapfile -t files < <(compgen -G "$SCRATCH/layout/*")
    for ((run = 0; run < RUNS; run++)); do
        grade graderd auto "${files[@]}" "$folder"/*.jpg
        cat "$OUTBOX"/scan-*.jpg.out | cmp -s - "$folder.answers" ||
            fail "the scans' answers differ from those of graderd solve"
        for i in "${!READERS[@]}"; do
            run_reader "reader-$i" "${READERS[i]#*=}" "$folder"
        done
        measure floor "$BUILD/bench/floor_jpeg" "$folder"/*.jpg
    done
    ours=$(per_sheet graderd "$SCAN_SHEETS") floor=$(per_sheet floor "$SCAN_SHEETS")
    ((${#READERS[@]} > 0)) || compare scans 'CPU ms per sheet' "$ours" '' "$floor"
    for i in "${!READERS[@]}"; do
        compare scans "CPU ms per sheet; the peer is ${READERS[i]%%=*}" \
            "$ours" "$(per_sheet "reader-$i" "$SCAN_SHEETS")" "$floor"
        compare scans "peak MB; the peer is ${READERS[i]%%=*}" \
            "$(median graderd.memory)" "$(median "reader-$i.memory")" "$(median floor.memory)"
    done
}
