#!/usr/bin/env bash
# Builds for the web, into build-web. Arguments name other targets than the usual one.
# shellcheck source=scripts/common-web.sh
source "$(dirname "$0")/common-web.sh"
need_web_tools
build_web "${@:-web}"
