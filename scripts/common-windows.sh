# shellcheck shell=bash
# Sourced by the scripts that build for Windows or run under Wine. What they need and Debian 12 does
# not install is fetched from Debian's archive into build-tools, once; the system is left as it is.
# shellcheck source=scripts/common-tools.sh
source "$(dirname "${BASH_SOURCE[0]}")/common-tools.sh"
mingw=x86_64-w64-mingw32
cross_cc=("$mingw-gcc" -O1)
cross_ar=$mingw-ar

# Older releases of this compiler lack structured buffers. It runs on its own suite's C library.
make_vkd3d() {
    debian_get deb forky download vkd3d-compiler libvkd3d-shader1 libc6
    local package
    for package in ./*.deb; do dpkg -x "$package" .; done
    cat >vkd3d-compiler <<'END'
#!/bin/sh
usr=$(dirname "$0")/usr
lib=$usr/lib/x86_64-linux-gnu
exec "$lib/ld-linux-x86-64.so.2" --library-path "$lib" "$usr/bin/vkd3d-compiler" "$@"
END
    chmod +x vkd3d-compiler
    ./vkd3d-compiler -V
}

# Microsoft's compiler, which ships with its .NET desktop runtime. It is proprietary, and stays here.
make_fxc() {
    micromamba create -qy -p "$PWD/dotnet" --platform win-64 -c conda-forge --no-deps \
        dotnet-desktop=10.0.0
    find dotnet -iname 'd3dcompiler_47*.dll' -exec cp {} d3dcompiler.dll \;
    rm -rf dotnet
    [[ -e d3dcompiler.dll ]]
}

# Those that suit any system, apart from /usr/include, which MinGW must not see.
make_headers() {
    mkdir include
    ln -s /usr/include/{stb,vulkan,vk_video} "/usr/$mingw/include/"{zlib,zconf}.h include
}

# Only the static library, so that no program needs a DLL for it.
make_zlib() {
    local processor
    for processor in x86_64 i686; do
        mkdir -p $processor/lib
        ln -s /usr/$processor-w64-mingw32/lib/libz.a $processor/lib
    done
}

make_jansson() {
    build_jansson
}

make_cmocka() {
    build_cmocka -DHAVE_IO_H
}

make_glfw3() {
    get_source glfw3
    cp -r source/include/GLFW include
    printf '#include "%s"\n' source/src/{context,init,input,monitor,vulkan,window}.c \
        source/src/{win32_*,wgl_context,egl_context,osmesa_context}.c >glfw.c
    static_library glfw3 -D_GLFW_WIN32 glfw.c
}

make_imgui() {
    get_source imgui
    cp -r source/*.h include
    printf '#include "source/%s.cpp"\n' imgui{,_draw,_tables,_widgets} >imgui.cpp
    static_library imgui -DNDEBUG -fno-exceptions imgui.cpp
}

need_windows_tools() {
    need_build_packages
    need_packages gcc-mingw-w64-x86-64 g++-mingw-w64-x86-64 libz-mingw-w64-dev debian-archive-keyring
    local name
    once imgui &
    for name in vkd3d headers zlib jansson cmocka glfw3; do once "$name"; done
    wait $!
}

can_get_fxc() {
    [[ -n ${W3DR_D3DCOMPILER:-} || -e $tools/fxc/done ]] || command -v micromamba >/dev/null
}

# Sets `fxc` to the CMake option with which a build's shaders come from Microsoft's compiler.
need_fxc() {
    can_get_fxc || {
        echo "This needs Microsoft's shader compiler. Install micromamba, which can fetch it, or" \
            "set W3DR_D3DCOMPILER to a copy of Windows' d3dcompiler_47.dll." >&2
        exit 3
    }
    [[ -n ${W3DR_D3DCOMPILER:-} ]] || once fxc
    need_wine
    # shellcheck disable=SC2034 # for the caller
    fxc=-DW3DR_D3DCOMPILER=$(realpath "${W3DR_D3DCOMPILER:-$tools/fxc/d3dcompiler.dll}")
}

export WINEPREFIX=$tools/prefix WINEDEBUG=${WINEDEBUG:--all}
export WINEDLLOVERRIDES="mscoree,mshtml=;winemenubuilder.exe=d;winedbg.exe=d"
# Mesa's software anisotropic filter can take minutes a frame. The Vulkan back end avoids it, but
# Wine does not tell Direct3D that its device is software.
export MESA_EXTENSION_OVERRIDE="-GL_ARB_texture_filter_anisotropic -GL_EXT_texture_filter_anisotropic"

# Wine decodes arguments and file names by the locale.
wine() {
    LC_ALL=C.UTF-8 /usr/lib/wine/wine64 "$@" 7>&-
}

make_prefix() {
    wine wineboot --init
}

# Wine and its X server are slow to start, and one prefix can use only one display. So all scripts
# share one of each, and this ends them when no script has held users.lock for a few seconds.
keep_wine() {
    local display idle=0
    start_display
    display=$!
    /usr/lib/wine/wineserver --kill || true
    once prefix
    /usr/lib/wine/wineserver --persistent || true
    # rundll32 starts Wine's desktop process, and an idle shell keeps it alive. If a later run
    # started it, it would hold that run's standard error open.
    rm -f "$tools/silence"
    mkfifo "$tools/silence"
    wine cmd <>"$tools/silence" 3>&- &
    wine rundll32
    echo "$DISPLAY" >&3
    exec 3>&- 7>"$tools/users.lock"
    while sleep 1; do
        if flock --nonblock 7; then ((++idle < 5)) || break; else idle=0; fi
        flock --unlock 7
    done
    /usr/lib/wine/wineserver --kill || true
    kill "$display"
    wait
}

# After this, `wine PROGRAM` works until the script ends, and DISPLAY is where its windows are.
need_wine() {
    need_packages wine wine64 xvfb libgl1 libgl1-mesa-dri libglx-mesa0
    exec 7>"$tools/users.lock" 8>"$tools/start.lock"
    flock --shared 7
    flock 8
    if flock --nonblock "$tools/keeper.lock" true; then
        # shellcheck disable=SC2016 # the inner shell expands it
        read -r DISPLAY < <(setsid flock --close "$tools/keeper.lock" \
            bash -c 'source "$1"; keep_wine' keeper "$root/scripts/common-windows.sh" \
            3>&1 </dev/null >"$tools/wine.log" 2>&1 7>&- 8>&-) ||
            { echo "Wine did not start; see $tools/wine.log" >&2; exit 3; }
        echo "$DISPLAY" >"$tools/display"
    fi
    DISPLAY=$(<"$tools/display")
    export DISPLAY
    exec 8>&-
}
