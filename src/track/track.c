#include "track/track.h"

#include "base/float_mode.h"
#include "course/layout.h"
#include "course/lint.h"
#include "ground/placement.h"
#include "ground/soup.h"
#include "route/lint.h"
#include "track/hash.h"
#include "track/pack.h"
#include "track/track_def.h"

static HsimStatus copy_notices(Notices *copy, const Notices *notices, HsimError *error)
{
    const HsimNotice *list = notices->list.data;
    HsimStatus status = HSIM_OK;
    for (uint32_t i = 0; status == HSIM_OK && i < notice_count(notices); i++)
        status = hsim_notices_add(copy, list[i].kind, error, "%s", list[i].message);
    return status;
}

/* Makes the fixed ground, and the sea that shoals on it. */
static void build_fixed_ground(HsimTrack *track, const HsimTrackDef *def, uint64_t *soup_hash,
                               HsimError *error)
{
    Buffer soup = {.allocator = def->allocator};
    uint32_t *given_count = &track->info.triangle_count;
    const HsimStatus status = hsim_soup_gather(def, &soup, given_count, error);
    /* The hash leaves out the placements, which release 1.0.0 did not simulate. */
    const size_t hashed_size = soup.size;
    if (status == HSIM_OK &&
        hsim_placements_gather_fixed(def, &soup, given_count, error) == HSIM_OK) {
        const size_t count = soup.size / sizeof(Triangle);
        track->sea =
            hsim_sea_create(&track->info.def.sea, soup.data, count, &def->allocator, error);
        if (track->sea)
            track->ground = hsim_ground_create(soup.data, count, &def->allocator, error);
        soup.size = hashed_size;
        *soup_hash = hsim_soup_hash(&soup);
    }
    hsim_buffer_free(&soup);
}

static bool build_scenery(HsimTrack *track, const HsimTrackDef *def, uint64_t *soup_hash,
                          HsimError *error)
{
    build_fixed_ground(track, def, soup_hash, error);
    return track->ground &&
           hsim_floats_build(&track->floats, def, track->ground, &track->lists, error) == HSIM_OK &&
           hsim_platforms_build(&track->platforms, def, &track->lists, error) == HSIM_OK;
}

static bool build_course(HsimTrack *track, HsimError *error)
{
    HsimTrackDef *def = &track->info.def;
    Arena scratch = {.allocator = def->allocator};
    LineIndex line;
    const Surface fixed = {.ground = track->ground, .simd = hsim_simd_widest()};
    const Surface surface = hsim_surface_with_moving(&fixed, track_moving_ground(track));
    const Land land = {&surface, (float)def->sea.level};
    const CourseLint lint = {&track->course, &line, &land, &track->notices, error};
    if (hsim_line_index_build(&line, def->line, def->line_count, &scratch, error) == HSIM_OK &&
        hsim_course_lay_out(&track->course, def, &line, &track->lists, error) == HSIM_OK &&
        hsim_course_lint(&lint) == HSIM_OK)
        track->route = hsim_route_create(&track->course, &land, &def->allocator, error);
    hsim_arena_free(&scratch);
    return track->route && hsim_route_lint(track->route, &track->notices, error) == HSIM_OK;
}

static void describe(HsimTrack *track)
{
    HsimTrackInfo *info = &track->info;
    const GroundInfo ground = hsim_ground_info(track->ground);
    info->lap_length = hsim_route_length(track->route);
    info->ground_min = ground.bounds.min;
    info->ground_max = ground.bounds.max;
    info->ground_bytes = ground.bytes;
    /* These lists are the track's own copies. */
    HsimPlacement *placements = (HsimPlacement *)info->def.placements;
    HsimPlatform *platforms = (HsimPlatform *)info->def.platforms;
    for (uint32_t i = 0; i < info->def.placement_count; i++) {
        placements[i].kind = hsim_placement_kind(&info->def, &placements[i]);
        placements[i].rotation = quat_unit(placements[i].rotation);
    }
    for (uint32_t i = 0; i < info->def.platform_count; i++)
        platforms[i].rotation = quat_unit(platforms[i].rotation);
    info->float_count = track->floats.count;
    info->shape_count = first_float_shape(track) + track->floats.type_count;
    info->notices = track->notices.list.data;
    info->notice_count = notice_count(&track->notices);
}

HsimTrack *hsim_track_build(const HsimTrackDef *def, const HsimTrackDef *def_v1,
                            const Notices *notices, HsimError *error)
{
    if (hsim_simd_check(error) != HSIM_OK ||
        hsim_allocator_check(&def->allocator, error) != HSIM_OK ||
        hsim_track_def_check(def, error) != HSIM_OK)
        return NULL;
    HsimTrack *track = hsim_allocate(&def->allocator, 1, sizeof *track, error);
    if (!track)
        return NULL;
    track->lists.allocator = def->allocator;
    track->notices = hsim_notices_empty(&def->allocator);

    uint64_t soup_hash = 0;
    if (hsim_def_copy(def, PACK_LABELS, &track->lists, &track->info.def, error) != HSIM_OK ||
        copy_notices(&track->notices, notices, error) != HSIM_OK ||
        !build_scenery(track, def, &soup_hash, error) || !build_course(track, error) ||
        hsim_track_set_hashes(&track->info, soup_hash, def, def_v1, error) != HSIM_OK) {
        hsim_track_destroy(track);
        return NULL;
    }
    describe(track);
    return track;
}

/* Copied once more, to shed the room that a growing buffer keeps in hand. */
static HsimStatus keep_def(HsimTrack *track, const HsimTrackDef *def, HsimError *error)
{
    Buffer bytes = {.allocator = def->allocator};
    track->source.packed_def = bytes;
    HsimStatus status = hsim_def_pack(def, PACK_SOLIDS, &bytes, error);
    if (status == HSIM_OK)
        status = hsim_buffer_append(&track->source.packed_def, bytes.data, bytes.size, error);
    hsim_buffer_free(&bytes);
    return status;
}

HsimTrack *hsim_track_create(const HsimTrackDef *def, HsimError *error)
{
    if (!def) {
        fail_on_null(error, "def");
        return NULL;
    }
    const FloatMode host = float_mode_enter();
    HsimTrack *track = hsim_track_build(def, def, &(Notices){0}, error);
    if (track && keep_def(track, def, error) != HSIM_OK) {
        hsim_track_destroy(track);
        track = NULL;
    }
    float_mode_leave(host);
    return track;
}

void hsim_track_source_free(TrackSource *source)
{
    hsim_buffer_free(&source->packed_def);
    hsim_buffer_free(&source->json);
    hsim_buffer_free(&source->model);
    hsim_buffer_free(&source->attachments);
    hsim_buffer_free(&source->model_paths);
}

void hsim_track_destroy(HsimTrack *track)
{
    if (!track)
        return;
    const HsimAllocator allocator = track->lists.allocator;
    hsim_route_destroy(track->route, &allocator);
    hsim_platforms_free(&track->platforms, &allocator);
    hsim_floats_free(&track->floats, &allocator);
    hsim_ground_destroy(track->ground, &allocator);
    hsim_sea_destroy(track->sea, &allocator);
    hsim_track_source_free(&track->source);
    hsim_notices_free(&track->notices);
    hsim_arena_free(&track->lists);
    hsim_release(&allocator, track);
}

const HsimTrackInfo *hsim_track_info(const HsimTrack *track)
{
    return track ? &track->info : NULL;
}

static const Ground *ground_of_shape(const HsimTrack *track, uint32_t shape)
{
    if (shape == HSIM_FIXED_SHAPE)
        return track->ground;
    if (shape < first_float_shape(track))
        return track->platforms.shapes[shape - FIRST_PLATFORM_SHAPE].ground;
    return track->floats.types[shape - first_float_shape(track)].shape.ground;
}

uint32_t hsim_track_triangles(const HsimTrack *track, uint32_t shape, HsimTriangle *triangles,
                              uint32_t capacity)
{
    if (!track || shape >= track->info.shape_count)
        return 0;
    return hsim_ground_triangles(ground_of_shape(track, shape), triangles, capacity);
}
