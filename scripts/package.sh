#!/bin/bash
# Makes packages in build-packages: ./run package [deb|x64|x86...], or all three.
# W3DR_BUILD names a Linux build to use in place of ./build.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

need_packages dpkg-dev zip
need_windows_tools
[[ -n ${W3DR_BUILD:-} ]] || build_in build
build=$(realpath "${W3DR_BUILD:-$root/build}")
version=$(sed -n 's/^Version: //p' "$build/w3dr.pc")
out=$root/build-packages
rm -rf "$out"
mkdir -p "$out/work/debian"
cd "$out/work"
umask 022

# notice NAME FILE: the licence of something that is linked in.
notice() {
    printf '\n\n======== %s ========\n\n' "$1"
    cat "$2"
}

stb_notice() {
    notice stb <(sed -n '/^ALTERNATIVE A - MIT/,/^SOFTWARE\./p' /usr/include/stb/stb_image.h)
}

make_deb() {
    local architecture depends
    cmake --install "$build" --prefix "$PWD/deb/usr" --strip >/dev/null
    rm deb/usr/share/doc/w3dr/LICENSE
    {
        cat "$root/LICENSE"
        notice "Dear ImGui" "$tools/imgui/source/LICENSE.txt"
        stb_notice
    } >deb/usr/share/doc/w3dr/copyright
    gzip -9n deb/usr/share/man/man1/*.1

    touch debian/control
    architecture=$(dpkg --print-architecture)
    depends=$(dpkg-shlibdeps -O deb/usr/bin/* "$(find deb -name "libw3dr.so.$version")")
    mkdir deb/DEBIAN
    echo "activate-noawait ldconfig" >deb/DEBIAN/triggers
    sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" \
        -e "s/@DEPENDS@/${depends#*=}/" -e "s/@SIZE@/$(du -sk deb/usr | cut -f1)/" \
        "$root/packaging/control.in" >deb/DEBIAN/control
    dpkg-deb --root-owner-group -Zgzip --build deb "$out/w3dr_${version}_$architecture.deb" >/dev/null
}

program_notices() {
    notice "Dear ImGui" "$tools/imgui/source/LICENSE.txt"
    notice GLFW "$tools/glfw3/source/LICENSE.md"
    notice Jansson "$tools/jansson/source/LICENSE"
}

# make_zip x64|x86. Drivers are made for what Microsoft's compiler writes, so that compiles the shaders.
make_zip() {
    local name=w3dr-$version-windows-$1 x86=${1#x64}
    need_fxc
    "$root/scripts/build-windows.sh" ${x86:+x86} "$fxc" -DCMAKE_BUILD_TYPE=Release
    cmake --install "$root/build-windows${x86:+-x86}" --prefix "$PWD/$name" --strip >/dev/null
    {
        cat "$root/LICENSE"
        [[ -n $x86 ]] || program_notices
        notice zlib <(sed '/\*\//q' "/usr/$mingw/include/zlib.h")
        stb_notice
        notice "MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright
    } >"$name/LICENSES.txt"
    zip -qr "$out/$name.zip" "$name"
}

(($#)) || set -- deb x64 x86
for package; do
    case $package in
    deb) make_deb ;;
    x64 | x86) make_zip "$package" ;;
    *) echo "The packages are deb, x64 and x86." >&2 && exit 2 ;;
    esac
done
cd "$out"
rm -r work
ls "$out"/*
