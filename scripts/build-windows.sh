#!/bin/bash
# Cross-builds w3dr.exe and w3dr-view.exe into build-windows. Arguments go to CMake.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

need_windows_tools
exec 9>"$tools/build.lock"
flock 9
CMAKE_TOOLCHAIN_FILE=$root/cmake/mingw.cmake build_in build-windows "$@"
