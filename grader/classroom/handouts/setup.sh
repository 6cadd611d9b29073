#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "${AUTOGRADER:-/autograder}/source"

# An environment of our own, since Gradescope's harness needs the system's Python as it is.
if ! python3 -c 'import ensurepip' 2>/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq python3 python3-venv
fi
python3 -m venv venv
venv/bin/python -m pip install --quiet --disable-pip-version-check ./kit

# Compile the engine now, so that no submission waits for it.
LADDER_CACHE="$PWD/cache" venv/bin/python -I -c 'from grader.engine import cache; cache.compiled()'
