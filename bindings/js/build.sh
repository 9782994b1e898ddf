#!/bin/sh
# build.sh FOLDER: builds the npm package, as FOLDER/hoversim-VERSION.tgz. `./dev web` runs it.
set -eu
package=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$package/../.." && pwd)
mkdir -p "$1/source/subprojects"
work=$(cd "$1" && pwd)

# cJSON and xxHash are built from source. Meson is given links to the checkout, so that what its
# wraps fetch stays out of it.
if command -v apt-get >/dev/null; then
    "$root/tests/platform/fetch_sources.sh" "$work/sources"
    export GIT_CONFIG_GLOBAL="$work/sources/gitconfig"
fi
for name in bindings docs include meson_options.txt packaging src tests; do
    ln -sfn "$root/$name" "$work/source/$name"
done
cp -p "$root/meson.build" "$work/source"
cp -Rp "$root"/subprojects/*.wrap "$root/subprojects/packagefiles" "$work/source/subprojects"
[ -f "$work/wasm/build.ninja" ] ||
    meson setup "$work/wasm" "$work/source" --cross-file "$root/packaging/cross/wasm32.ini" \
        -Dtests=disabled -Doptimization=s -Db_lto=true
ninja -C "$work/wasm" bindings/js/hoversim.wasm src/render/hoversim_water.glsl

cd "$package"
shader=$work/wasm/src/render/hoversim_water.glsl
node tools/generate.mjs "$root/include" "$shader" src/generated.ts
rm -rf dist "$work"/hoversim-*.tgz
npx tsc
cp "$work/wasm/bindings/js/hoversim.wasm" "$shader" dist
# The module holds code of three others, whose licences ask to go with it.
{
    printf 'hoversim\n\n' && cat "$root/LICENSE"
    printf '\n\ncJSON\n\n' && cat "$work/source/subprojects/cjson/LICENSE"
    printf '\n\nxxHash\n\n' && cat "$work/source/subprojects/xxhash/LICENSE"
    libc=/usr/share/doc/wasi-libc/copyright
    [ ! -f $libc ] || { printf '\n\nwasi-libc\n\n' && cat $libc; }
} >dist/LICENSES.txt
npm pack --silent --pack-destination "$work"
