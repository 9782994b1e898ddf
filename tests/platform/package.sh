#!/bin/sh
# Makes a release archive of the last commit, and does with it all that the docs tell a user to do.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
unset HSIM_TEST_DATA

fail() {
    echo "$1"
    exit 1
}

# quietly COMMAND...: shows its output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log"; fail "failed: $*"; }
}

unpack() {
    mkdir "$1"
    tar -xf "$archive" -C "$1" --strip-components=1
}

sources=$root/build-matrix/sources
"$root/tests/platform/fetch_sources.sh" "$sources"
quietly git clone "$root" clone
git clone -q --bare clone hoversim.git
quietly meson setup clone/build clone -Dtests=disabled
quietly meson dist -C clone/build --no-tests --formats gztar
mv clone/build/meson-dist/hoversim-*.tar.gz .
archive=$(echo "$work"/hoversim-*.tar.gz)
rm -rf clone
cp "$sources/gitconfig" .
export GIT_CONFIG_GLOBAL="$work/gitconfig"
git config --global "url.file://$work/hoversim.git.insteadOf" https://example.com/hoversim.git

echo "The commands that need a checkout, in the archive:"
unpack source
mkdir builder user host
# Only the build that is installed need wait for the optimiser.
quietly meson setup source/build source -Doptimization=0
(HOME=$work/builder DESTDIR=$work/staged python3 -B source/tests/platform/docs.py checkout)

echo "A host that is built in meson devenv, with pkg-config and without:"
echo '#include <hoversim.h>
int main(void) { return hsim_behaviour_version() != HSIM_BEHAVIOUR_VERSION; }' >small.c
quietly ninja -C source/build
# shellcheck disable=SC2016
quietly meson devenv -C source/build --workdir "$work" sh -ec '
    cc small.c -o small -lhoversim; ./small
    unset CPATH LIBRARY_PATH
    cc small.c -o small $(pkg-config --cflags --libs hoversim); ./small'
rm -rf source

echo "Linking, with the source gone and the installation moved:"
mv "staged$work/builder/.local" user
prefix=$work/user/.local
export HOME="$work/user" PATH="$prefix/bin:$PATH" LD_LIBRARY_PATH="$prefix/lib" \
    PKG_CONFIG_PATH="$prefix/lib/pkgconfig" CMAKE_PREFIX_PATH="$prefix"
python3 -B "$root/tests/platform/docs.py" linking host
quietly hoversim race --laps 1
quietly man --warnings -l "$prefix/share/man/man1/hoversim.1"

echo "The versions that CMake may ask for:"
mkdir versions
# shellcheck disable=SC2016
printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(versions NONE)' \
    'find_package(hoversim ${WANTED} REQUIRED)' >versions/CMakeLists.txt
release=$(pkg-config --modversion hoversim)
for wanted in 1.0 "$release" "1.0...$release"; do
    quietly cmake -S versions -B versions/out -DWANTED="$wanted"
done
for wanted in 0.9 "${release%%.*}.99" "1.0...<$release"; do
    if cmake -S versions -B versions/out -DWANTED="$wanted" >/dev/null 2>&1; then
        fail "CMake takes $release for $wanted"
    fi
done
unset LD_LIBRARY_PATH PKG_CONFIG_PATH CMAKE_PREFIX_PATH

echo "The archive as a wrap, and every dependency from its own wrap:"
mkdir -p archived/subprojects/packagefiles
cp host/host.c host/meson.build archived
cp "$archive" archived/subprojects/packagefiles
name=$(basename "$archive" .tar.gz)
printf '%s\n' '[wrap-file]' "directory = $name" "source_filename = $name.tar.gz" '[provide]' \
    'dependency_names = hoversim' >archived/subprojects/hoversim.wrap
quietly meson setup archived/out archived --force-fallback-for=hoversim
quietly ninja -C archived/out
if grep -qE "$name/(tests|examples|bench)/" archived/out/build.ninja; then
    fail "the subproject builds more than its libraries"
fi

unpack wrapped
quietly meson setup wrapped/build wrapped --wrap-mode=forcefallback -Dtests=enabled -Doptimization=0
quietly meson test -C wrapped/build platform_interface world_threads
grep -Li cjson wrapped/build/meson-private/hoversim.pc | grep -q . ||
    fail "pkg-config asks for a cJSON that is inside the library"

echo "A host with a cJSON and an xxHash of its own, and C++:"
quietly cc -c "$sources/cjson/cJSON.c" "$sources/xxhash/xxhash.c"
link_whole() {
    quietly cc host/host.c -I"$prefix/include" cJSON.o xxhash.o -o "$1" \
        -Wl,--whole-archive "$2" -Wl,--no-whole-archive -lm -pthread
}
link_whole own-beside-system "$prefix/lib/libhoversim.a"
link_whole own-beside-wrapped wrapped/build/src/libhoversim.a
cp small.c host.cpp
quietly c++ -std=c++17 host.cpp -I"$prefix/include" -L"$prefix/lib" -lhoversim -o cpp
LD_LIBRARY_PATH=$prefix/lib ./cpp

wanted=$(LD_LIBRARY_PATH=$prefix/lib host/host-shared)
echo "$wanted" | grep -E 'hash [0-9a-f]{16}$'
# With the installation gone, only the programs that hold the library themselves can run.
[ "$(host/out-cmake/host)" = "$wanted" ] || fail "CMake's shared target gives another result"
rm -r "$prefix"
if host/out-cmake/host 2>/dev/null; then fail "CMake's shared target is not shared"; fi
for program in host/host-static host/out-cmake/host-static host/out-meson/host archived/out/host \
    ./own-beside-system ./own-beside-wrapped; do
    [ "$($program)" = "$wanted" ] || fail "$program gives another result"
done
echo "Every way of linking gives that hash."
