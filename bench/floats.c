#include "floats.h"

#include <math.h>
#include <stdlib.h>

#if HSIM_BEHAVIOUR_VERSION >= 2

#define FAR_FROM_LINE_M 40.0f
#define SCATTER_M 1000.0f
#define BUOY_SPACING_M 10.0f
#define BUOY_OFFSET_M 8.0f

static HsimPlacement buoy_at(float x, float z)
{
    return (HsimPlacement){.position = {x, 0, z}, .rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
}

static bool is_far_from_line(const HsimTrackDef *def, HsimVec3 point)
{
    for (uint32_t i = 0; i < def->line_count; i++) {
        if (hypotf(def->line[i].x - point.x, def->line[i].z - point.z) < FAR_FROM_LINE_M) {
            return false;
        }
    }
    return true;
}

static uint32_t scatter_buoys(const HsimTrackDef *def, HsimPlacement *buoys)
{
    unsigned short seed[3] = {1, 2, 3};
    for (uint32_t count = 0; count < HSIM_MAX_FLOATS;) {
        const float x = SCATTER_M * (float)(2 * erand48(seed) - 1);
        buoys[count] = buoy_at(x, SCATTER_M * (float)(2 * erand48(seed) - 1));
        count += is_far_from_line(def, buoys[count].position);
    }
    return HSIM_MAX_FLOATS;
}

static uint32_t line_with_buoys(const HsimTrackDef *def, HsimPlacement *buoys)
{
    uint32_t count = 0;
    float along = 0;
    for (uint32_t i = 0; i < def->line_count; i++) {
        const HsimVec3 from = def->line[i], to = def->line[(i + 1) % def->line_count];
        const float length = hypotf(to.x - from.x, to.z - from.z);
        const float way_x = (to.x - from.x) / length, way_z = (to.z - from.z) / length;
        while (along < length) {
            const float x = from.x + way_x * along, z = from.z + way_z * along;
            buoys[count++] = buoy_at(x + way_z * BUOY_OFFSET_M, z - way_x * BUOY_OFFSET_M);
            buoys[count++] = buoy_at(x - way_z * BUOY_OFFSET_M, z + way_x * BUOY_OFFSET_M);
            along += BUOY_SPACING_M;
        }
        along -= length;
    }
    return count;
}

HsimTrack *make_track_with_floats(const char *builtin, ScenePlace place)
{
    static const HsimAsset BUOY = {.id = "buoy", .archetype = HSIM_ARCHETYPE_BUOY};
    HsimTrack *plain = make_builtin(builtin);
    HsimTrackDef def = hsim_track_info(plain)->def;
    HsimPlacement *buoys = allocate(HSIM_MAX_FLOATS, sizeof *buoys);
    def.assets = &BUOY;
    def.asset_count = 1;
    def.placements = buoys;
    def.placement_count =
        place == PLACE_FAR_FLOATS ? scatter_buoys(&def, buoys) : line_with_buoys(&def, buoys);
    HsimTrack *track = make_track(&def);
    free(buoys);
    hsim_track_destroy(plain);
    return track;
}

/* They are level plates, which stand where the buoys would. */
HsimTrack *make_track_with_platforms(const char *builtin)
{
    static const HsimVec3 CORNERS[] = {{-2, 0, -2}, {-2, 0, 2}, {2, 0, -2}, {2, 0, 2}};
    static const uint32_t INDICES[] = {0, 1, 2, 2, 1, 3};
    static const HsimMesh PLATE = {
        .vertices = CORNERS, .vertex_count = 4, .indices = INDICES, .triangle_count = 2};
    HsimTrack *plain = make_builtin(builtin);
    HsimTrackDef def = hsim_track_info(plain)->def;
    HsimPlacement *buoys = allocate(HSIM_MAX_FLOATS, sizeof *buoys);
    const uint32_t buoy_count = line_with_buoys(&def, buoys);
    HsimPlatform platforms[HSIM_MAX_PLATFORMS];
    for (uint32_t i = 0; i < HSIM_MAX_PLATFORMS; i++) {
        const HsimPlacement *buoy = &buoys[i * buoy_count / HSIM_MAX_PLATFORMS];
        platforms[i] = (HsimPlatform){.meshes = &PLATE,
                                      .mesh_count = 1,
                                      .position = buoy->position,
                                      .rotation = buoy->rotation};
    }
    def.platforms = platforms;
    def.platform_count = HSIM_MAX_PLATFORMS;
    HsimTrack *track = make_track(&def);
    free(buoys);
    hsim_track_destroy(plain);
    return track;
}

#endif
