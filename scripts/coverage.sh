#!/bin/bash
# Measures the parsers' line coverage under the tests that need neither a GPU nor the games' files,
# and fails if any parser's file is under 90%.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

need_build_packages
need_packages libcmocka-dev
folder=$root/build-coverage
cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=gcc \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=--coverage -DW3DR_BUILD_TESTS=ON \
    -DW3DR_BUILD_VIEWER=OFF >&2
cmake --build "$folder" --target w3dr test-unit test-damage write-samples >&2

cd "$folder"
find . -name '*.gcda' -delete
W3DR_SHARED=$folder/none ./test-unit >unit.log 2>&1 || { tail -n 20 unit.log && exit 1; }
./test-damage scratch | tail -n 1
"$root/scripts/test-bad-input.sh" w3dr

parsers='/(src/formats/[a-z0-9_]+|src/files/(archive|unpack)|apps/common/(scene_file|fields))\.c'
find . -name '*.gcda' -exec gcov -n {} + | awk -v parsers="$parsers" -v root="$root/" '
    /^File/ { file = $0 ~ parsers ? substr($0, 7, length($0) - 7) : "" }
    /^Lines executed/ && file {
        split($0, fields, /[:% ]+/)
        if (index(file, root) == 1) file = substr(file, length(root) + 1)
        printf "%6.1f%% of %4d  %s\n", fields[3], fields[5], file
        lines += fields[5]; covered += fields[3] * fields[5]; low += fields[3] < 90; file = ""
    }
    END { printf "%6.1f%% of %4d  all parsers\n", covered / lines, lines; exit low > 0 }'
