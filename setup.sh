#!/bin/sh
# Sets up a bare Debian, Ubuntu or macOS machine, then runs the show or the tests. Safe to run again.
#   sh setup.sh run [ARGS]    the booth; the demo where there is no display
#   sh setup.sh test [ARGS]   the tests; ARGS go to pytest
#   sh setup.sh dev           what the tests need, without running them
set -eu
cd "$(dirname "$0")"

SHOW_PACKAGES="libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 libglib2.0-0
    libgssapi-krb5-2 libasound2 libxkbcommon-x11-0 libx11-xcb1 libxcb-cursor0 libxcb-icccm4
    libxcb-keysyms1 libxcb-image0 libxcb-util1 libxcb-randr0 libxcb-render-util0 libxcb-shape0
    libxcb-xkb1 libxcb-sync1 libxcb-xfixes0 libxcb-shm0 libxcb-render0 libpulse0 libva2
    libva-drm2 libxrandr2 fonts-dejavu-core fonts-wqy-microhei"
TEST_PACKAGES="xvfb xauth xdotool x11-xserver-utils x11-utils imagemagick liblo-tools jackd2
    pulseaudio pulseaudio-utils ffmpeg poppler-utils iproute2 libxss1 git make gcc libc6-dev"
# To compile the buzzer box's firmware, flash it, and run it on a simulated Arduino.
TEST_PACKAGES="$TEST_PACKAGES gcc-avr avr-libc avrdude arduino-core-avr gcc libc6-dev libsimavr-dev"
# python-rtmidi has no wheels past Python 3.12.
MIDI_BUILD_PACKAGES="g++ pkg-config python3-dev libasound2-dev libjack-jackd2-dev"

fail() {
    echo "$1" >&2
    exit 1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

installed() {
    dpkg-query -W -f '${Status}\n' "$1" "$1t64" 2>/dev/null | grep -q 'ok installed'
}

install_packages() {
    missing=""
    for name in "$@"; do installed "$name" || missing="$missing $name"; done
    [ -n "$missing" ] || return 0
    command -v apt-get >/dev/null || return 0
    echo "Installing system packages:$missing"
    as_root apt-get update -qq
    wanted=""
    for name in $missing; do
        # Ubuntu 24.04 and Debian 13 renamed some libraries.
        if apt-cache show "${name}t64" >/dev/null 2>&1; then name="${name}t64"; fi
        wanted="$wanted $name"
    done
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        $wanted >/dev/null
}

at_least() {
    "$1" -c "import sys; sys.exit(sys.version_info < (3, $2))" 2>/dev/null
}

make_environment() {
    [ ! -x .venv/bin/pip ] || return 0
    pythons="python3 python3.12 python3.11"
    # A Mac may have no compiler, which MIDI would need on a later Python.
    [ "$(uname)" != Darwin ] || pythons="python3.12 python3.11 python3"
    for python in $pythons ""; do
        [ -n "$python" ] || fail "Catch 21 needs Python 3.11 or later: python.org has 3.12."
        if at_least "$python" 11; then break; fi
    done
    "$python" -c "import ensurepip" 2>/dev/null || install_packages "$python-venv"
    "$python" -m venv .venv
}

install_program() {
    extras="$1"
    make_environment
    if at_least .venv/bin/python 13; then install_packages $MIDI_BUILD_PACKAGES; fi
    stamp=".venv/installed-$extras-$(cat pyproject.toml constraints.txt | cksum | cut -d' ' -f1)"
    if [ ! -e "$stamp" ]; then
        echo "Installing Catch 21 and its Python libraries into .venv"
        .venv/bin/pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[$extras]"
        touch "$stamp"
    fi
    # Where Python is told to keep no bytecode, each restart of the engine would compile it all.
    .venv/bin/python -m compileall -qq control graphics_out question_bank seeds ui || true
}

# The pages need no build: these only check them, and open them in the tests.
install_page_tools() {
    command -v npm >/dev/null || install_packages nodejs npm
    command -v chromium >/dev/null || command -v chromium-browser >/dev/null ||
        install_packages chromium
    stamp="node_modules/installed-$(cksum <package.json | cut -d' ' -f1)"
    [ ! -e "$stamp" ] || return 0
    echo "Installing the JavaScript checks into node_modules"
    npm install --silent --no-package-lock --no-audit --no-fund
    touch "$stamp"
}

job="${1:-run}"
[ $# = 0 ] || shift
case "$job" in
run)
    install_packages $SHOW_PACKAGES
    install_program midi
    if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ] || [ "$(uname)" = Darwin ]; then
        exec .venv/bin/catch21 booth "$@"
    fi
    echo "There is no display, so the demo plays offscreen."
    exec .venv/bin/catch21 demo "$@"
    ;;
test | dev)
    install_packages $SHOW_PACKAGES $TEST_PACKAGES
    install_program midi,dev
    install_page_tools
    [ "$job" = dev ] || exec .venv/bin/python -m pytest "$@"
    ;;
*)
    echo "usage: sh setup.sh run|test|dev" >&2
    exit 2
    ;;
esac
