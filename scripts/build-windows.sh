#!/bin/bash
# Cross-builds w3dr.exe and w3dr-view.exe into build-windows; or, after x86, the 32-bit library into
# build-windows-x86. Other arguments go to CMake.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

need_windows_tools
folder=build-windows
options=(-DW3DR_D3DCOMPILER=)
if [[ ${1:-} == x86 ]]; then
    shift
    need_packages gcc-mingw-w64-i686
    folder=build-windows-x86
    options+=(-DW3DR_MINGW=i686 -DW3DR_BUILD_{APPS,VIEWER,EXAMPLES}"=OFF")
fi
exec 9>"$tools/$folder.lock"
flock 9
CMAKE_TOOLCHAIN_FILE=$root/cmake/mingw.cmake build_in $folder "${options[@]}" "$@"
