#include "formats/builtin.h"

#include <string.h>

#include "base/error.h"
#include "formats/load.h"

const char *hsim_track_builtin_name(uint32_t index)
{
    const BuiltinTrack *builtin = hsim_builtin_tracks;
    for (; builtin->name && index > 0; index--)
        builtin++;
    return builtin->name;
}

/* Gives the table's last row, which is all zero, if no track has the name. */
static const BuiltinTrack *find_builtin(const char *name)
{
    const BuiltinTrack *builtin = hsim_builtin_tracks;
    while (builtin->name && strcmp(name, builtin->name) != 0)
        builtin++;
    return builtin;
}

const char *hsim_track_builtin_json(const char *name)
{
    return name ? (const char *)find_builtin(name)->json : NULL;
}

HsimTrack *hsim_track_builtin(const char *name, const HsimLoadOptions *options, HsimError *error)
{
    if (!name) {
        fail_on_null(error, "name");
        return NULL;
    }
    const BuiltinTrack *builtin = find_builtin(name);
    if (builtin->name)
        return hsim_track_parse_labelled(name, builtin->json, builtin->size, (GltfBytes){0},
                                         options, error);
    hsim_error_set(error, HSIM_ERROR_BAD_ARGUMENT, "found \"%.80s\"", name);
    while (builtin-- > hsim_builtin_tracks + 1)
        hsim_error_prefix(error, "%s, ", builtin->name);
    hsim_error_prefix(error, "name: wanted one of %s, ", builtin->name);
    return NULL;
}
