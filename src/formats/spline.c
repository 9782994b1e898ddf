#include "formats/spline.h"

#include "math/geometry.h"

double hsim_catmull_rom(const double p[4], double u)
{
    const double u2 = u * u, u3 = u2 * u;
    return p[1] + (3.0 * u2 - 2.0 * u3) * (p[2] - p[1]) +
           (u3 - 2.0 * u2 + u) * 0.5 * (p[2] - p[0]) + (u3 - u2) * 0.5 * (p[3] - p[1]);
}

static float curve(float before, float from, float to, float after, double u)
{
    const double p[4] = {(double)before, (double)from, (double)to, (double)after};
    return (float)hsim_catmull_rom(p, u);
}

static HsimVec3 point_on_span(const HsimVec3 *anchors, uint32_t count, uint32_t span, double u)
{
    const HsimVec3 a = anchors[(span + count - 1) % count], b = anchors[span];
    const HsimVec3 c = anchors[(span + 1) % count], d = anchors[(span + 2) % count];
    if (count == 2)
        return vec_lerp(b, c, (float)u);
    const HsimVec3 point = {curve(a.x, b.x, c.x, d.x, u), curve(a.y, b.y, c.y, d.y, u),
                            curve(a.z, b.z, c.z, d.z, u)};
    return vec_clamp(point, HSIM_WORLD_LIMIT_M); /* A curve swings wide of its anchors. */
}

SplinePoints hsim_read_anchored_line(Json list, JsonItemReader *read_anchor)
{
    uint32_t count;
    const HsimVec3 *anchors = hsim_json_list(list, 2, HSIM_MAX_LINE_POINTS / POINTS_PER_ANCHOR,
                                             sizeof *anchors, read_anchor, &count);
    const uint32_t written_count = count * POINTS_PER_ANCHOR;
    /* The line is closed anyway, and a span between two equal anchors would be a tiny loop. */
    if (count > 2 && vec_within(vec_sub(anchors[count - 1], anchors[0]), 0.0f))
        count--;
    const uint32_t point_count = count * POINTS_PER_ANCHOR;
    HsimVec3 *points = hsim_json_allocate(list.reader, point_count, sizeof *points);
    if (!points)
        return (SplinePoints){0};
    for (uint32_t i = 0; i < point_count; i++)
        points[i] = point_on_span(anchors, count, i / POINTS_PER_ANCHOR,
                                  (double)(i % POINTS_PER_ANCHOR) / (double)POINTS_PER_ANCHOR);
    return (SplinePoints){points, point_count, written_count};
}
