#!/usr/bin/env bash
# Builds the site into build-web/site: ./run web [--serve] [-DCMAKE_OPTION...] [TARGET...]
# --serve then shows it on localhost, until Ctrl-C.
# shellcheck source=scripts/common-web.sh
source "$(dirname "$0")/common-web.sh"
serve=false
[[ ${1:-} != --serve ]] || { serve=true && shift; }
need_web_tools
build_web "$@"
# Without --watch=forever it would end with its input.
! $serve || exec "$root/web/node_modules/.bin/esbuild" --servedir="$root/build-web/site" \
    --serve=127.0.0.1: --watch=forever
