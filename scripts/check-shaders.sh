#!/bin/bash
# Compiles every shader with Microsoft's compiler, which is stricter than ours. Needs micromamba.
# That compiler is proprietary: it stays in build-tools, and no build or test depends on it.
# shellcheck source=scripts/common-windows.sh
source "$(dirname "$0")/common-windows.sh"

# Microsoft ships it with its .NET desktop runtime.
# shellcheck disable=SC2317 # once calls it
make_fxc() {
    micromamba create -qy -p "$PWD/dotnet" --platform win-64 -c conda-forge --no-deps \
        dotnet-desktop=10.0.0
    find dotnet -iname 'd3dcompiler_47*.dll' -exec cp {} compiler.dll \;
}

need_windows_tools
once fxc
need_wine
cd "$tools/fxc"
"$mingw-gcc" -municode "$root/tools/compile_hlsl.c" -o compile.exe
failures=0
for shader in "$root"/shaders/*.hlsl; do
    name=$(basename "$shader")
    glslc -x hlsl -E "$shader" | grep -v '^#extension' >"$name"
    for stage in vs ps cs; do
        grep -q "\b${stage}_main *(" "$name" || continue
        echo "$name: ${stage}_main"
        wine compile.exe compiler.dll "$name" "${stage}_5_0" "${stage}_main" shader.dxbc ||
            ((++failures))
    done
done
exit $((failures > 0))
