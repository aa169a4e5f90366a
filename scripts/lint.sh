#!/usr/bin/env bash
# Runs clang-format, clang-tidy, shellcheck, flake8, mypy and the check of layers:
#     ./run lint [FILE...]
# With files, only clang-tidy runs, and only on them. lint-web.sh has what needs the web's tools.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
need_build_packages
need_packages clang-format clang-tidy shellcheck flake8 mypy libcmocka-dev mingw-w64-x86-64-dev
cd "$root"
cmake -S . -B build-lint -G Ninja --log-level=WARNING -DW3DR_BUILD_{TESTS,WW3D2}"=ON" -DCMAKE_BUILD_TYPE=Debug >&2

# Each release of these tools lays out some code anew, and adds checks. The code is held to one; what
# another finds is shown, and fails nothing.
release=14
found() {
    if [[ $("$1" --version) == *"version $release."* ]]; then
        status=1
    else
        echo "This $1 is not release $release, so its findings are only advice." >&2
    fi
}

# shellcheck disable=SC2317 # xargs calls it
tidy() {
    local options=(-p build-lint) findings
    case $1 in
    *d3d11* | *_windows.c | tools/compile_hlsl.c)
        options=(-- --target=x86_64-w64-mingw32 -std=c11 -Iinclude -Isrc -Iapps -DNOMINMAX
            -DWIN32_LEAN_AND_MEAN)
        ;;
    ww3d2/* | */UnifiedSource.cpp)
        options=(-- -std=c++11 -I. -Iinclude -Iww3d2/host/WWMath -Iww3d2/host/WWLib)
        ;;
    esac
    findings=$(clang-tidy --quiet "$1" "${options[@]}" 2>&1) || { echo "$findings" && return 1; }
}
export -f tidy

status=0
files=("$@")
if (($# == 0)); then
    mapfile -t files < <(find include src shaders apps bench tools tests fuzz examples ww3d2 \
        -name '*.[ch]' -o -name '*.cpp' | sort)
    clang-format --dry-run --Werror "${files[@]}" || found clang-format
    shellcheck -x run .ci/run scripts/*.sh packaging/*.bash || status=1
    flake8 --max-line-length 100 scripts/*.py || status=1
    mypy --strict --ignore-missing-imports --follow-imports=skip --cache-dir=/dev/null scripts/*.py || status=1
    scripts/layers.sh || status=1
    # The layer's files as one, which saves minutes. The analyzer looks into the includes of this name.
    printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n' ww3d2/src/*.cpp >build-lint/UnifiedSource.cpp
    mapfile -t files < <(printf '%s\n' build-lint/UnifiedSource.cpp "${files[@]}" | grep -v '^ww3d2/src/')
fi
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "${files[@]}" | grep -vE '\.h$|^tests/browser/' |
    xargs -d '\n' -n 1 -P "$(nproc)" bash -c 'tidy "$1"' tidy || found clang-tidy
exit $status
