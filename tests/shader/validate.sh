#!/bin/sh
# validate.sh GLSLANG SHADER: the include is valid in each language, stage and kind of buffer.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

for version in '330' '410' '420' '450' '300 es' '310 es' '320 es'; do
    for buffer in '' '#define HSIM_UNIFORM_TRAILS 8'; do
        { printf '#version %s\n%s\n' "$version" "$buffer"; cat "$2"; } >"$folder/head"
        { cat "$folder/head"; echo 'void main() { gl_Position = hsim_water_sample(vec2(1.0)); }'; } \
            >"$folder/water.vert"
        { cat "$folder/head"; echo 'layout(location = 0) out float height;
            void main() { height = hsim_water_height(gl_FragCoord.xy); }'; } >"$folder/water.frag"
        for stage in vert frag; do
            "$1" "$folder/water.$stage"
            case $version in
            450 | '320 es') "$1" -V -o "$folder/water.spv" "$folder/water.$stage" ;;
            esac
        done
    done
done
