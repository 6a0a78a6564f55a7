#!/bin/sh
# For a double click on macOS: sets up, then opens the booth.
exec sh "$(dirname "$0")/setup.sh" run "$@"
