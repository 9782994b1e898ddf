#include "course/line_index.h"

enum {
    SEGMENTS_PER_LEAF = 8,
    /* A line that is equally near all along, like a circle from its centre, cannot be pruned. The
     * search tries the nearer half first, so what it has found by then will do. */
    MAX_VISITS = 512,
    MAX_DEPTH = 32
};

/* A search is held to a reach, which grows until it finds something. With none, it could use up its
 * visits on far laps of a line that winds round the point. */
#define FIRST_REACH_M 2.0f
#define REACH_GROWTH 4.0f
#define LAST_REACH_M (4.0f * HSIM_WORLD_LIMIT_M)

#define MIN_HEADING_LENGTH_M 1e-4f
/* A pass that runs the other way has to be this much nearer to be chosen. */
#define OPPOSED_PENALTY_M 0.05f

HsimVec3 hsim_level_heading(HsimVec3 v)
{
    const float length = hypot_f(v.x, v.z);
    if (length < MIN_HEADING_LENGTH_M)
        return (HsimVec3){0};
    return (HsimVec3){v.x / length, 0.0f, v.z / length};
}

static HsimVec3 segment_end(const LineIndex *index, uint32_t segment)
{
    return index->points[segment + 1 < index->point_count ? segment + 1 : 0];
}

static bool has_heading(HsimVec3 heading)
{
    return heading.x != 0.0f || heading.z != 0.0f;
}

HsimStatus hsim_line_index_build(LineIndex *index, const HsimVec3 *points, uint32_t point_count,
                                 Arena *arena, HsimError *error)
{
    uint32_t leaf_count = 1;
    while (leaf_count * SEGMENTS_PER_LEAF < point_count)
        leaf_count *= 2;
    Box *boxes = hsim_arena_allocate(arena, 2 * (size_t)leaf_count, sizeof *boxes, error);
    if (!boxes)
        return HSIM_ERROR_NO_MEMORY;
    *index = (LineIndex){points, point_count, point_count, leaf_count, boxes};

    Box *leaves = boxes + leaf_count;
    for (uint32_t leaf = 0; leaf < leaf_count; leaf++)
        leaves[leaf] = EMPTY_BOX;
    for (uint32_t i = 0; i < point_count; i++) {
        const HsimVec3 end = segment_end(index, i);
        Box *leaf = &leaves[i / SEGMENTS_PER_LEAF];
        if (has_heading(hsim_level_heading(vec_sub(end, points[i]))))
            *leaf = box_join(*leaf, box_between(points[i], end));
    }
    for (size_t node = leaf_count - 1; node > 0; node--)
        boxes[node] = box_join(boxes[2 * node], boxes[2 * node + 1]);
    return HSIM_OK;
}

typedef struct LineQuery {
    HsimVec3 point, preferred;
    LinePoint best;
    float best_distance;
} LineQuery;

static void try_segment(const LineIndex *index, uint32_t segment, LineQuery *query)
{
    const HsimVec3 start = index->points[segment];
    const HsimVec3 span = vec_sub(segment_end(index, segment), start);
    const float share =
        vec_dot(vec_sub(query->point, start), span) / max_f(vec_dot(span, span), NEGLIGIBLE);
    const HsimVec3 foot = vec_add_scaled(start, span, clamp_f(share, 0.0f, 1.0f));
    const float penalty = vec_dot(span, query->preferred) < 0.0f ? OPPOSED_PENALTY_M : 0.0f;
    const float distance = vec_length(vec_sub(query->point, foot)) + penalty;
    if (distance >= query->best_distance)
        return;
    const HsimVec3 heading = hsim_level_heading(span);
    if (has_heading(heading)) {
        query->best = (LinePoint){true, foot, heading};
        query->best_distance = distance;
    }
}

static float distance_to_box(const Box *box, HsimVec3 point)
{
    return vec_length(vec_sub(point, vec_min(vec_max(point, box->min), box->max)));
}

static LinePoint nearest_within(const LineIndex *index, HsimVec3 point, HsimVec3 preferred,
                                float reach)
{
    LineQuery query = {.point = point, .preferred = preferred, .best_distance = reach};
    uint32_t pending[MAX_DEPTH] = {1};
    uint32_t pending_count = 1;
    for (uint32_t visits = 0; pending_count > 0 && visits < MAX_VISITS; visits++) {
        const uint32_t node = pending[--pending_count];
        if (distance_to_box(&index->boxes[node], point) >= query.best_distance)
            continue;
        if (node >= index->leaf_count) {
            const uint32_t first = (node - index->leaf_count) * SEGMENTS_PER_LEAF;
            for (uint32_t i = first; i < first + SEGMENTS_PER_LEAF && i < index->segment_count; i++)
                try_segment(index, i, &query);
            continue;
        }
        const uint32_t left = 2 * node;
        const bool left_first = distance_to_box(&index->boxes[left], point) <=
                                distance_to_box(&index->boxes[left + 1], point);
        pending[pending_count++] = left_first ? left + 1 : left;
        pending[pending_count++] = left_first ? left : left + 1;
    }
    return query.best;
}

LinePoint hsim_line_index_nearest(const LineIndex *index, HsimVec3 point, HsimVec3 preferred)
{
    float reach = FIRST_REACH_M;
    for (;;) {
        const LinePoint nearest = nearest_within(index, point, preferred, reach);
        if (nearest.found || reach > LAST_REACH_M)
            return nearest;
        reach *= REACH_GROWTH;
    }
}
