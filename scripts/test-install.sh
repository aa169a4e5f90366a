#!/bin/bash
# Installs w3dr outside the checkout in every supported way, and draws a model through each.
# shellcheck source=scripts/common-tests.sh
source "$(dirname "$0")/common-tests.sh"

need_packages git unzip man-db desktop-file-utils
need_windows_build
work=$(mktemp -d)
trap 'rm -rf "$scratch" "$work"' EXIT
cd "$work"
make_cube .
cp -r "$root"/{examples/{minimal.c,patrol.cpp},tools/harness} .
"$build/w3dr-demo" demo >/dev/null

# draws WHAT COMMAND...: the command is given a picture's name.
draws() {
    "${@:2}" picture.ppm
    expect_cube picture.ppm "$1"
    rm picture.ppm
    echo "ok: $1"
}

# renders WHAT W3DR...
renders() {
    "${@:2}" render cube.w3d -o picture.png
    expect_cube picture.png "$1"
    rm picture.png
    echo "ok: $1"
}

# outside_project FOLDER CMAKE_LINES [CMAKE_OPTION...]
outside_project() {
    mkdir "$1"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.21)' 'project(outside C CXX)' "$2" \
        'add_executable(outside ../minimal.c)' \
        'target_link_libraries(outside PRIVATE w3dr::w3dr)' 'w3dr_add_ww3d2(layer)' 'set(CMAKE_CXX_STANDARD 17)' \
        'add_executable(patrol ../patrol.cpp ../harness/harness.cpp ../harness/png.c)' \
        'target_include_directories(patrol PRIVATE /usr/include/stb)' \
        'target_link_libraries(patrol PRIVATE layer)' >"$1/CMakeLists.txt"
    { cmake -S "$1" -B "$1/build" -G Ninja "${@:3}" && cmake --build "$1/build"; } >"$1/log" 2>&1 ||
        fail "$1: $(tail -30 "$1/log")"
    [[ $(W3DR_BACKEND=null "$1/build/patrol" patrol.png demo) == "the car is at"* ]] || fail "$1: the WW3D2 layer"
}

# The tree is moved after it is installed, so no file may hold its first path.
cmake --install "$build" --prefix "$work/first" >/dev/null
mv first prefix
renders "cmake --install" prefix/bin/w3dr
share=prefix/share
[[ $(MANWIDTH=200 man --warnings -l $share/man/man1/w3dr.1 2>warnings) == *--house-color* && ! -s warnings ]] ||
    fail "the man page: $(<warnings)"
desktop-file-validate $share/applications/w3dr-view.desktop
(
    PATH=$work/prefix/bin:$PATH
    # shellcheck source=packaging/w3dr.bash
    source $share/bash-completion/completions/w3dr
    COMP_WORDS=(w3dr render --house) COMP_CWORD=2
    _w3dr
    [[ ${COMPREPLY[*]} == --house-color ]] || fail "completion offers '${COMPREPLY[*]}'"

    read -ra thumbnailer < <(sed -n 's/^Exec=//; T; s/%i/cube.w3d/; s/%o/thumbnail.png/; s/%s/128/g; p' \
        $share/thumbnailers/w3dr.thumbnailer)
    "${thumbnailer[@]}"
    [[ $(identify -format '%m %w' thumbnail.png) == "PNG 128" ]] || fail "the thumbnailer"
)
echo "ok: the man page, completion, desktop entry and thumbnailer"

PKG_CONFIG_PATH=$(dirname "$(find "$work/prefix" -name w3dr.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs w3dr)
cc minimal.c "${flags[@]}" -o shared
[[ $(readelf -d shared) == *"[libw3dr.so.1]"* ]] || fail "the shared library has no soname"
draws "pkg-config" env LD_LIBRARY_PATH="$(pkg-config --variable=libdir w3dr)" ./shared cube.w3d

outside_project found 'find_package(w3dr 1.0 REQUIRED)' -DCMAKE_PREFIX_PATH="$work/prefix"
draws "find_package" found/build/outside cube.w3d

# A repository of the working tree, since the checkout may be shallow or hold uncommitted work.
mkdir repository
cp -r "$root"/{CMakeLists.txt,apps,bench,cmake,examples,fuzz,include,packaging,shaders,src,tests,tools,ww3d2} repository
git -C repository init -qb main
git -C repository add .
git -C repository -c user.name=test -c user.email=test@localhost commit -qm w3dr
outside_project fetched "include(FetchContent)
FetchContent_Declare(w3dr GIT_REPOSITORY file://$work/repository GIT_TAG main)
FetchContent_MakeAvailable(w3dr)"
draws "FetchContent" fetched/build/outside cube.w3d

package() {
    W3DR_BUILD=$build "$root/scripts/package.sh" "$1" >/dev/null 2>package.log || fail "$(<package.log)"
}

# links_statically PROCESSOR PREFIX: makes PROCESSOR.exe, by that tree's w3dr.pc.
links_statically() {
    read -ra flags < <(pkg-config --static --cflags --libs "$2/lib/pkgconfig/w3dr.pc")
    "$1-w64-mingw32-gcc" -static minimal.c "${flags[@]}" -o "$1.exe"
}

package deb
dpkg -x "$root"/build-packages/*.deb deb
renders "the Debian package" deb/usr/bin/w3dr

"$root/scripts/build-windows.sh" x86 -DW3DR_STRICT=ON -DCMAKE_BUILD_TYPE=None >x86.log 2>&1 || fail "$(tail -30 x86.log)"
cmake --install "$root/build-windows-x86" --prefix x86 >/dev/null
links_statically i686 x86
i686-w64-mingw32-gcc minimal.c -Ix86/include x86/lib/libw3dr.dll.a -o i686.exe
echo "ok: the 32-bit libraries link"

can_get_fxc || { echo "skipped: the Windows zip, whose shader compiler comes by micromamba" && exit; }
package x64
unzip -q "$root"/build-packages/*.zip
mv w3dr-*-windows-x64 zip
for program in zip/bin/*; do
    if ! grep -q 'Microsoft (R) HLSL' "$program" || grep -q vkd3d "$program"; then
        fail "the shaders of $program are not from Microsoft's compiler"
    fi
done
need_wine
renders "the Windows zip" wine zip/bin/w3dr.exe
"$mingw-gcc" minimal.c -Izip/include zip/lib/libw3dr.dll.a -o zip/bin/minimal.exe
draws "the DLL" wine zip/bin/minimal.exe cube.w3d
links_statically x86_64 zip
draws "the static library for Windows" wine x86_64.exe cube.w3d
