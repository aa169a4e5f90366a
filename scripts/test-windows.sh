#!/bin/bash
# Runs the Windows build's tests under Wine, and holds its Direct3D 11 pictures to Vulkan's.
# W3DR_PICTURES may name a folder that test-pictures has already filled on Vulkan.
# shellcheck source=scripts/common-tests.sh
source "$(dirname "$0")/common-tests.sh"

# The share of pixels in which some channel differs by more than 2/255.
share_apart() {
    convert "$1" "$2" -alpha on -channel RGBA -compose difference -composite -separate +channel \
        -evaluate-sequence max -threshold 1% -format '%[fx:mean]\n' info:
}

compare_pictures() {
    local picture name
    for picture in "$1"/*.png; do
        name=${picture##*/}
        [[ -e $2/$name ]] || fail "Direct3D 11 did not draw $name"
        echo "$name $(share_apart "$picture" "$2/$name")"
    done | awk '$2 > 0.001 || $2 == "" { printf "%s: %.2f%% of the pixels differ\n", $1, $2 * 100; bad++ }
        END { print (bad ? "FAILED: " : "ok: ") NR - bad " of " NR " pictures agree"; exit bad > 0 }'
}

need_windows_build
need_wine
windows=$root/build-windows
pictures=$(mktemp -d)
trap 'rm -rf "$scratch"; [[ -n ${W3DR_KEEP:-} ]] || rm -rf "$pictures"' EXIT
mkdir "$pictures/vulkan" "$pictures/d3d11"
cd "$root"

if [[ -z ${W3DR_PICTURES:-} ]]; then
    need_packages vulkan-validationlayers
    W3DR_PICTURES=$pictures/vulkan "$build/test-pictures" >"$scratch/vulkan.log" 2>&1 &
    vulkan=$!
fi
W3DR_PICTURES=$pictures/d3d11 wine "$windows/test-pictures.exe" >"$scratch/d3d11.log" 2>&1 ||
    fail "the picture tests on Direct3D 11: $(grep -vE '^\[ +(RUN|OK) ' "$scratch/d3d11.log")"
[[ -z ${vulkan:-} ]] || wait "$vulkan" ||
    fail "the picture tests on Vulkan: $(grep -vE '^\[ +(RUN|OK) ' "$scratch/vulkan.log")"
compare_pictures "${W3DR_PICTURES:-$pictures/vulkan}" "$pictures/d3d11"

check_examples "$windows" .exe wine

# Two at once, one on each back end, with spaces and other alphabets in their paths.
make_cube "$scratch"
scripts/wine.sh render "$scratch/cube.w3d" -o "$scratch/новая папка/vulkan.png" --backend vulkan &
scripts/wine.sh render "$scratch/cube.w3d" -o "$scratch/日本語.png"
wait $!
expect_cube "$scratch/日本語.png" "w3dr.exe"
expect_cube "$scratch/новая папка/vulkan.png" "w3dr.exe on Vulkan"
echo "ok: w3dr.exe on both back ends"

# The command line as cmd.exe passes it on, which a batch file keeps from Wine's own quoting.
cd "$scratch"
make_cube 'my mod/a'
make_cube 'my mod/b'
mv 'my mod/b/cube.w3d' 'my mod/b/die.W3D'
cat >shell.bat <<'END'
%1 render --assets "my mod\a\" cube --backend null -o 'new pictures/{name}.png'
%1 render "my mod\*\*.w3d" --backend null --size 8x8 -o all\{name}.png
END
wine cmd /c shell.bat "Z:${windows//\//\\}\\w3dr.exe" >shell.log 2>&1 || fail "$(<shell.log)"
[[ -e 'new pictures/cube.png' ]] || fail "single quotes, or a backslash before a quote: $(<shell.log)"
[[ $(echo all/*) == 'all/cube.png all/die.png' ]] || fail "wildcards give $(echo all/*)"
echo "ok: quotes and wildcards"

long=$(printf 'a folder with a long name/%.0s' {1..12})
make_cube "$long"
ln -s "$long/cube.w3d" link.w3d
wine "$windows/w3dr.exe" render "$long/cube.w3d" link.w3d -o "${long}out/{name}.png"
expect_cube "${long}out/cube.png" "a path of over 260 characters"
expect_cube "${long}out/link.png" "a link"
echo "ok: long paths and links"

headers=$("$mingw-objdump" -p "$windows/w3dr-view.exe")
[[ $headers == *'(Windows GUI)'* && $headers == *GLFW_ICON* ]] || fail "the viewer has a console, or no icon"
grep -q longPathAware "$windows/w3dr.exe" || fail "w3dr.exe has no manifest"
echo "ok: the icon and the manifest"
