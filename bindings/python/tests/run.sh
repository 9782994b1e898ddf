#!/bin/sh
# run.sh TOOLS [PYTEST ARGUMENT...]: installs the package among the tools, and tests it there.
# With "bench" for the first argument, it runs the benchmark in place of the tests.
set -eu
cd "$(dirname "$0")/../../.."
# A build folder holds the paths of its tools, so it is kept with them.
build=$(dirname "$1")/hoversim-build
export PATH="$1:$PATH" PYTHONDONTWRITEBYTECODE=1 OMP_NUM_THREADS=1
shift

# The tools hold all that the package needs, and a build folder that is kept saves compiling again.
# pip reads this first variable backward: 0 turns the isolation off.
export PIP_NO_BUILD_ISOLATION=0 PIP_NO_DEPS=1 PIP_NO_INDEX=1 PIP_QUIET=1 \
    PIP_ROOT_USER_ACTION=ignore PIP_CONFIG_SETTINGS="build-dir=$build"
echo "dev: building and installing the Python package" >&2
pip install .

if [ "${1:-}" = bench ]; then
    shift
    exec python bench/gymnasium_rows.py "$@"
fi
ninja --quiet -C "$build" bindings/python/hashes
HSIM_C_HASHES=$build/bindings/python/hashes exec pytest --quiet "$@"
