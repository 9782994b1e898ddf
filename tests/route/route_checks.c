#include "route/route_checks.h"

#include "math/geometry.h"

#define HULL_HEIGHT_M 1.4f
#define SAMPLE_M 1.0
#define SLAB_HALF_THICKNESS_M 0.25f

const char *blocked_notice(const HsimTrack *track, const char *part)
{
    const HsimTrackInfo *info = hsim_track_info(track);
    for (uint32_t i = 0; i < info->notice_count; i++) {
        const char *message = info->notices[i].message;
        if (strstr(message, " is blocked at ") && strstr(message, part))
            return message;
    }
    return NULL;
}

static HsimVec3 hull_at(const HsimTrack *track, double distance)
{
    HsimRouteSample sample;
    assert_ok(hsim_route_sample(track, distance, &sample));
    sample.position.y += HULL_HEIGHT_M;
    return sample.position;
}

bool route_is_clear_of_walls(const HsimTrack *track)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    const uint32_t count = (uint32_t)((double)hsim_track_info(track)->lap_length / SAMPLE_M);
    bool clear = true;
    for (uint32_t i = 0; i < count && clear; i++) {
        const HsimVec3 from = hull_at(track, i * SAMPLE_M);
        const HsimVec3 span = vec_sub(hull_at(track, (i + 1) * SAMPLE_M), from);
        /* A stretch that drops over an edge is a straight line, which cuts the corner. */
        if (span.y < -0.3f || vec_length(span) < 0.01f)
            continue;
        HsimRayHit hit;
        assert_ok(hsim_ground_ray(world, &(HsimRay){from, span, vec_length(span)}, &hit));
        clear = !hit.hit;
    }
    hsim_world_destroy(world);
    return clear;
}

HsimTrack *load_route_case(const char *name)
{
    char relative[128];
    snprintf(relative, sizeof relative, "tests/route/cases/%s.json", name);
    HsimError error;
    HsimTrack *track = hsim_track_load(source_path(relative).text, NULL, &error);
    if (!track)
        fail_msg("%s", error.message);
    return track;
}

HsimProp road_between(HsimVec3 from, HsimVec3 to, float width)
{
    const HsimVec3 span = vec_sub(to, from);
    const HsimQuat rotation = hsim_pose_orientation(&(HsimPose){
        .yaw = atan2_f(span.x, span.z), .pitch = -atan2_f(span.y, hypot_f(span.x, span.z))});
    const HsimVec3 middle = vec_lerp(from, to, 0.5f);
    return (HsimProp){.position =
                          vec_add_scaled(middle, quat_axes(rotation).y, -SLAB_HALF_THICKNESS_M),
                      .rotation = rotation,
                      .size = {0.5f * width, SLAB_HALF_THICKNESS_M, 0.5f * vec_length(span)}};
}
