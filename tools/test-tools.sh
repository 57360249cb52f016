#!/bin/sh
# Makes sure of the programs that the tests drive: a browser, nginx, and Node.js to build the engine with.
set -eu
PATH="$PATH:/usr/sbin"

found() {
    for name in "$@"; do command -v "$name" >/dev/null && return 0; done
    return 1
}

from_debian() {
    found apt-get || return 1
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    echo "Installing $1 with apt-get."
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$1" >/dev/null
}

if [ -z "${PITON_BROWSER:-}" ] && ! found chromium chromium-browser google-chrome google-chrome-stable chrome; then
    # Ubuntu's chromium package is only a pointer to a snap, so there Playwright's own build is used.
    { grep -qsx ID=debian /etc/os-release && from_debian chromium; } || .venv/bin/playwright install chromium || {
        echo "The browser tests need Chromium or Chrome. Install one, or name it in PITON_BROWSER." >&2
        exit 1
    }
fi

found npm || from_debian npm || echo "Node.js could not be installed." >&2
found nginx || from_debian nginx || echo "nginx could not be installed. The proxy tests will fail until it is." >&2
