#include "track/hash.h"

#include "base/hash.h"
#include "course/layout.h"
#include "ground/soup.h"
#include "track/pack.h"

uint64_t hsim_soup_hash(Buffer *soup)
{
    _Static_assert(sizeof(Triangle) == 10 * sizeof(uint32_t), "padding would reach the hash");
    Triangle *triangles = soup->data;
    for (size_t i = 0; i < soup->size / sizeof *triangles; i++)
        triangles[i].inside_out = 0;
    return soup->size ? hash_bytes(soup->data, soup->size) : 0;
}

/* Replaces `hash` with the hash of `bytes` followed by `hash` itself. */
static HsimStatus combine_hash(Buffer *bytes, uint64_t *hash, HsimError *error)
{
    const HsimStatus status = hsim_buffer_append(bytes, hash, sizeof *hash, error);
    if (status == HSIM_OK)
        *hash = hash_bytes(bytes->data, bytes->size);
    return status;
}

static HsimStatus hash_rules(const HsimTrackDef *def, uint64_t *hash, HsimError *error)
{
    Buffer bytes = {.allocator = def->allocator};
    HsimStatus status = hsim_def_pack(def, PACK_RULES, &bytes, error);
    if (status == HSIM_OK)
        status = combine_hash(&bytes, hash, error);
    hsim_buffer_free(&bytes);
    return status;
}

/* Leaves `hash` as it is if the def uses no member that was added after 1.0.0. */
static HsimStatus hash_additions(const HsimTrackDef *def, uint64_t *hash, HsimError *error)
{
    Buffer bytes = {.allocator = def->allocator};
    HsimStatus status = hsim_def_pack_additions(def, &bytes, error);
    if (status == HSIM_OK && bytes.size > 0)
        status = combine_hash(&bytes, hash, error);
    hsim_buffer_free(&bytes);
    return status;
}

static bool have_same_solids(const HsimTrackDef *a, const HsimTrackDef *b)
{
    return a->meshes == b->meshes && a->mesh_count == b->mesh_count && a->terrains == b->terrains &&
           a->terrain_count == b->terrain_count && a->props == b->props &&
           a->prop_count == b->prop_count;
}

static HsimStatus hash_solids(const HsimTrackDef *def, uint64_t *hash, HsimError *error)
{
    Buffer soup = {.allocator = def->allocator};
    uint32_t triangle_count;
    const HsimStatus status = hsim_soup_gather(def, &soup, &triangle_count, error);
    *hash = hsim_soup_hash(&soup);
    hsim_buffer_free(&soup);
    return status;
}

/* hash_rules() for a def whose gates have yet to be turned the way they are ridden. */
static HsimStatus lay_out_and_hash(const HsimTrackDef *def, uint64_t *hash, HsimError *error)
{
    Arena arena = {.allocator = def->allocator};
    HsimTrackDef copy;
    LineIndex line;
    Course course;
    HsimStatus status = hsim_def_copy(def, PACK_RULES, &arena, &copy, error);
    if (status == HSIM_OK)
        status = hsim_line_index_build(&line, copy.line, copy.line_count, &arena, error);
    if (status == HSIM_OK)
        status = hsim_course_lay_out(&course, &copy, &line, &arena, error);
    if (status == HSIM_OK)
        status = hash_rules(&copy, hash, error);
    hsim_arena_free(&arena);
    return status;
}

HsimStatus hsim_track_set_hashes(HsimTrackInfo *info, uint64_t soup_hash, const HsimTrackDef *def,
                                 const HsimTrackDef *def_v1, HsimError *error)
{
    uint64_t hash = soup_hash;
    HsimStatus status = hash_rules(&info->def, &hash, error);
    info->hash = hash;
    if (status == HSIM_OK && def_v1 != def) {
        uint64_t hash_v1 = soup_hash;
        if (!have_same_solids(def, def_v1))
            status = hash_solids(def_v1, &hash_v1, error);
        if (status == HSIM_OK)
            status = lay_out_and_hash(def_v1, &hash_v1, error);
        if (status == HSIM_OK)
            info->hash = hash_v1;
        else if (status != HSIM_ERROR_NO_MEMORY)
            status = HSIM_OK; /* Release 1.0.0 refused the source, so no old file holds its hash. */
    }
    if (status == HSIM_OK)
        status = hash_additions(def, &hash, error);
    info->extended_hash = hash == info->hash ? 0 : hash;
    return status;
}
