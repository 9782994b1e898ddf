#!/bin/sh
# fetch_sources.sh FOLDER: lets the wrap files work with nothing but the machine's own apt mirrors.
# It makes a git repository of Debian's source for each wrap, under the wrap's tag, and writes
# FOLDER/gitconfig, which sends the wrap's URL there. Name that file in GIT_CONFIG_GLOBAL.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
mkdir -p "$1"
cd "$1"
wraps=$(cat "$root"/subprojects/*.wrap | cksum)
[ "$wraps $PWD" != "$(cat fetched 2>/dev/null)" ] || exit 0
rm -rf apt cjson* cmocka* xxhash* gitconfig

# A private state, so that the machine's apt learns of no source lists.
mkdir -p apt/lists/partial apt/sources.list.d
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources
do
    [ ! -f "$list" ] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" \
        >"apt/sources.list.d/${list##*/}"
done
private_apt() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null \
        -o Dir::Etc::SourceParts="$PWD/apt/sources.list.d" \
        -o Dir::State::Lists="$PWD/apt/lists" -o Dir::Cache="$PWD/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}
private_apt update || echo "Some lists have no sources; going on with the rest." >&2

for name in cjson xxhash cmocka; do
    private_apt source --download-only "$name" >/dev/null
    dpkg-source -q --no-check -x "$name"_*.dsc "$name" >/dev/null 2>&1
    wrap=$root/subprojects/$name.wrap
    git -C "$name" init -q -b main
    git -C "$name" add -A
    git -C "$name" -c user.name=hoversim -c user.email= commit -q -m "Debian's $name"
    git -C "$name" tag "$(sed -n 's/^revision = //p' "$wrap")"
    git config -f gitconfig "url.file://$PWD/$name.insteadOf" "$(sed -n 's/^url = //p' "$wrap")"
done
git config -f gitconfig advice.detachedHead false
echo "$wraps $PWD" >fetched
