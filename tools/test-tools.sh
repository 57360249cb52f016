#!/bin/sh
# Makes sure of the programs that the tests drive: three browsers, nginx, and Node.js to build the engine with.
set -eu
PATH="$PATH:/usr/sbin"

found() {
    for name in "$@"; do command -v "$name" >/dev/null && return 0; done
    return 1
}

from_debian() {
    found apt-get || return 1
    sudo=$([ "$(id -u)" = 0 ] || echo sudo)
    echo "Installing $* with apt-get."
    $sudo apt-get update -qq && $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

if [ -z "${PITON_BROWSER:-}" ] && ! found chromium chromium-browser google-chrome google-chrome-stable chrome; then
    # Ubuntu's chromium package is only a pointer to a snap, so there Playwright's own build is used.
    { grep -qsx ID=debian /etc/os-release && from_debian chromium; } || .venv/bin/playwright install chromium || {
        echo "The browser tests need Chromium or Chrome. Install one, or name it in PITON_BROWSER." >&2
        exit 1
    }
fi

# Other systems do not package these two under the same names. There, their tests are skipped.
if grep -qsx ID=debian /etc/os-release; then
    found firefox-esr || from_debian firefox-esr || echo "Firefox could not be installed. Its test will fail." >&2
    { found WebKitWebDriver && found xvfb-run && found xauth; } || from_debian webkit2gtk-driver xvfb xauth ||
        echo "WebKit could not be installed. Its test will fail." >&2
fi

found npm || from_debian npm || echo "Node.js could not be installed." >&2
found nginx || from_debian nginx || echo "nginx could not be installed. The proxy tests will fail until it is." >&2
