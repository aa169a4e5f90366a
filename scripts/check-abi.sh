#!/bin/bash
# Holds the public headers and the exported symbols to tests/abi.txt. --update rewrites that record.
# shellcheck source=scripts/common-tests.sh
source "$(dirname "$0")/common-tests.sh"
cd "$root"
export LC_ALL=C

symbols() {
    nm --defined-only --extern-only --format=posix "$@" | awk 'NF > 1 { print $1 }' | sort
}

# One declaration or field a line, without comments, so that only a real change shows.
declarations() {
    cc -fpreprocessed -dD -E -P -w include/w3dr/*.h |
        sed '/^#define W3DR_VERSION/d; s/^#define W3DR_[A-Z_]* [0-9(].*/&;/; t; /^#/d' |
        tr -s ' \n' ' ' | sed 's/( /(/g; s/\([;{]\) /\1\n/g'
}

sizes() {
    {
        echo '#include <w3dr/w3dr.h>'
        echo '#include <stdio.h>'
        echo 'int main(void) {'
        sed -n 's/^typedef struct \(w3dr_[a-z0-9_]*\) {/printf("sizeof(\1) = %zu\\n", sizeof(\1));/p' \
            include/w3dr/*.h
        echo '}'
    } | cc -x c -Iinclude - -o "$scratch/sizes"
    "$scratch/sizes"
}

symbols --dynamic "$build/libw3dr.so" >"$scratch/exported"
declarations | sed -n 's/^W3DR_API.*\(w3dr_[a-z0-9_]*\)(.*/\1/p' | sort | diff - "$scratch/exported" ||
    fail "the shared library's symbols (>) are not those that the headers declare (<)"
symbols "$build/libw3dr.a" | diff - "$scratch/exported" ||
    fail "the static library (<) and the shared one (>) export different symbols"
for header in include/w3dr/*.h; do
    c++ -x c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iinclude "$header"
done

{ declarations; sizes; } >"$scratch/abi.txt"
[[ ${1:-} != --update ]] || cp "$scratch/abi.txt" tests/abi.txt
diff -u tests/abi.txt "$scratch/abi.txt" ||
    fail "the API has changed. If old programs still work, run: ./run check-abi --update"
echo "ok: $(wc -l <"$scratch/exported") exported functions, as recorded"
