#!/bin/bash
# Fuzzes each parser under ASan and UBSan, one after the other: ./run fuzz [SECONDS [TARGET...]]
# Corpora, logs and findings stay in build-fuzz/work, so a later run goes on from there.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
seconds=${1:-300}
shift || true

need_build_packages
need_packages clang libclang-rt-dev llvm
cmake -S "$root" -B "$root/build-fuzz" -G Ninja --log-level=WARNING \
    -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Fuzz \
    -DCMAKE_C_FLAGS="-O1 -g -fsanitize-coverage=inline-8bit-counters,pc-table" \
    -DW3DR_SANITIZE=address,undefined -DW3DR_BUILD_FUZZER=ON \
    -DW3DR_BUILD_VIEWER=OFF -DW3DR_BUILD_EXAMPLES=OFF >&2
cmake --build "$root/build-fuzz" --target fuzz-parsers >&2

mkdir -p "$root/build-fuzz/work"
cd "$root/build-fuzz/work"
targets=("$@")
((${#targets[@]})) || mapfile -t targets < <(../fuzz-parsers)
status=0
for target in "${targets[@]}"; do
    mkdir -p "$target"
    if ../fuzz-parsers --target="$target" "$target" -max_total_time="$seconds" \
        -max_len=16384 -timeout=10 -rss_limit_mb=1024 -artifact_prefix="$target-" >"$target.log" 2>&1; then
        echo "$target: $(grep '^Done' "$target.log")"
    else
        tail -n 60 "$target.log"
        echo "$target: failed. To repeat it, in $PWD: ../fuzz-parsers --target=$target $target-FINDING"
        status=1
    fi
done
exit $status
