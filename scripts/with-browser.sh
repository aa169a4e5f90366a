#!/usr/bin/env bash
# ./run with-browser chromium|firefox COMMAND...: within the command, `w3dr` and `test-pictures` are
# the web build's, and run in that browser.
# shellcheck source=scripts/common-web.sh
source "$(dirname "$0")/common-web.sh"
if (($# < 2)) || [[ $1 != chromium && $1 != firefox ]]; then
    echo "Usage: ./run with-browser chromium|firefox COMMAND..." >&2
    exit 2
fi
if [[ $1 == chromium ]]; then need_packages chromium; else need_packages firefox-esr mesa-vulkan-drivers; fi
need_web_tools
build_web w3dr test-pictures
exec node "$root/web/tools/with_browser.ts" "$@"
