#!/usr/bin/env bash
# Compiles each of the WW3D2 layer's headers as C++98 and C++20. If the table of what Zero Hour uses
# is in W3DR_SHARED or ../shared, it then holds them to it, signature by signature.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"
compile=(g++ -fsyntax-only -Iww3d2 -Iww3d2/host{,/WWMath,/WWLib} -x c++)

for standard in c++98 c++20; do
    printf '#include "%s"\n' ww3d2/WW3D2/*.h |
        "${compile[@]}" -I. -Iinclude -std=$standard -pedantic-errors -Wall -Wextra -Werror -
done
printf '%s\n' '#include <math.h>' '#define '{min,max}'(a, b) a' '#include "WW3D2/hlod.h"' |
    "${compile[@]}" -std=c++20 -
echo "ok: C++98 and C++20, and after Windows' min and max"

table=${W3DR_SHARED:-$root/../shared}/spec/ww3d2-api.tsv
if [[ ! -e $table ]]; then
    echo "The table is skipped, since there is no $table"
    exit
fi
awk -F '\t' -f tests/ww3d2/signatures.awk "$table" | "${compile[@]}" -std=c++20 -w -
echo "ok: the table"
