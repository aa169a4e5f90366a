#!/bin/bash
# Runs two renderers on two threads, and preloads beside a thread that draws, under ThreadSanitizer.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_build_packages
need_packages libcmocka-dev
folder=$root/build-threads
cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Debug \
    -DW3DR_SANITIZE=thread -DW3DR_BUILD_TESTS=ON -DW3DR_BUILD_VIEWER=OFF >&2
cmake --build "$folder" --target test-threads >&2

# Older sanitizers cannot start where the kernel randomises many address bits.
fixed_addresses=(setarch "$(uname -m)" -R)
"${fixed_addresses[@]}" true 2>/dev/null || fixed_addresses=()
TSAN_OPTIONS=halt_on_error=1 "${fixed_addresses[@]}" "$folder/test-threads" "$folder"
