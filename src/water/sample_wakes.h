/* The kernel that finds which wakes reach which points, and where.
 *
 * Each sieve uses the lanes in the way that fills them. A group of points meets many wedges at once;
 * a wedge that it touches meets many points at once; a point inside meets all the segments of that
 * trail at once. The feet that are within reach queue up for the profile. */
#ifndef HSIM_WATER_SAMPLE_WAKES_H
#define HSIM_WATER_SAMPLE_WAKES_H

#include "water/wake_profile.h"

#define GROUP_POINTS 64
#define SEGMENT_VECTORS (HSIM_TRAIL_POINTS / LANE_COUNT)

/* Neighbours in the arrays that have one owner, such as a bike's probes, and a circle round them. */
typedef struct Group {
    size_t first;
    uint32_t count;
    int32_t owner;
    float radius; /* About the first. */
    Lanes x[GROUP_POINTS / LANE_COUNT], z[GROUP_POINTS / LANE_COUNT];
} Group;

typedef struct Wedge {
    Lanes head_x, head_z, back_x, back_z;
    Lanes back, left, right, front;
} Wedge;

LANES_INLINE void load_group(Group *group, const WaterPoints *points, size_t first)
{
    const size_t left = points->count - first;
    const uint32_t most = left < GROUP_POINTS ? (uint32_t)left : GROUP_POINTS;
    const int32_t owner = points->owner ? points->owner[first] : NO_OWNER;
    uint32_t count = points->owner ? 1 : most;
    while (count < most && points->owner[first + count] == owner)
        count++;

    Lanes farthest = lanes_of(0.0f);
    for (uint32_t at = 0; at < count; at += LANE_COUNT) {
        const Lanes x = lanes_load_some(points->x + first + at, left - at);
        const Lanes z = lanes_load_some(points->z + first + at, left - at);
        group->x[at / LANE_COUNT] = x;
        group->z[at / LANE_COUNT] = z;
        const Lanes away_x = x - points->x[first];
        const Lanes away_z = z - points->z[first];
        farthest = lanes_select(MASK_OF(ints_counting() < (int32_t)(count - at)),
                                lanes_max(farthest, away_x * away_x + away_z * away_z), farthest);
    }
    group->first = first;
    group->count = count;
    group->owner = owner;
    group->radius = sqrtf(lanes_highest(farthest)) + WEDGE_SLACK_M;
}

/* A vector of wedges from `lane` on. */
LANES_INLINE Wedge wedges_from(const Wedges *wedges, uint32_t lane)
{
    return (Wedge){
        lanes_load(wedges->head_x + lane), lanes_load(wedges->head_z + lane),
        lanes_load(wedges->back_x + lane), lanes_load(wedges->back_z + lane),
        lanes_load(wedges->back + lane),   lanes_load(wedges->left + lane),
        lanes_load(wedges->right + lane),  lanes_load(wedges->front + lane),
    };
}

/* One wedge, in every lane. */
LANES_INLINE Wedge wedge_at(const Wedges *wedges, uint32_t lane, bool own)
{
    return (Wedge){
        lanes_of(wedges->head_x[lane]), lanes_of(wedges->head_z[lane]),
        lanes_of(wedges->back_x[lane]), lanes_of(wedges->back_z[lane]),
        lanes_of(wedges->back[lane]),   lanes_of(wedges->left[lane]),
        lanes_of(wedges->right[lane]),  lanes_of((own ? wedges->own_front : wedges->front)[lane]),
    };
}

/* The bits of the lanes in which the point is less than `margin` past every side of the wedge. */
LANES_INLINE uint64_t inside(const Wedge *wedge, Lanes world_x, Lanes world_z, float margin)
{
    const Lanes x = world_x - wedge->head_x;
    const Lanes z = world_z - wedge->head_z;
    const Lanes along = x * wedge->back_x + z * wedge->back_z;
    const Lanes across = (x * wedge->back_z - z * wedge->back_x) * WEDGE_COS;
    const Lanes sides = lanes_max(across - wedge->left, -across - wedge->right);
    const Lanes ends = lanes_max(along - wedge->back, -along - wedge->front);
    return mask_bits(MASK_OF(lanes_max(sides - along * WAKE_SPREAD, ends) < margin));
}

/* The lowest `count` bits, at least one. */
LANES_INLINE uint64_t first_bits(uint32_t count)
{
    return UINT64_MAX >> (64 - count);
}

typedef struct Nearest {
    uint32_t segment;
    float share, distance_squared;
} Nearest;

/* Scans every segment. The earliest wins a tie. */
LANES_INLINE Nearest find_nearest(const Segments *segments, bool own, float world_x, float world_z)
{
    float shares[HSIM_TRAIL_POINTS];
    Lanes squares[SEGMENT_VECTORS];
    UNROLLED
    for (size_t v = 0; v < SEGMENT_VECTORS; v++) {
        const size_t at = v * LANE_COUNT;
        const Lanes x = world_x - lanes_load((own ? segments->own_x : segments->x) + at);
        const Lanes z = world_z - lanes_load(segments->z + at);
        const Lanes share = lanes_clamp(
            x * lanes_load(segments->share_x + at) + z * lanes_load(segments->share_z + at), 0.0f, 1.0f);
        const Lanes away_x = x - share * lanes_load(segments->run_x + at);
        const Lanes away_z = z - share * lanes_load(segments->run_z + at);
        lanes_store(shares + at, share);
        squares[v] = away_x * away_x + away_z * away_z;
    }
    Lanes least = squares[0];
    UNROLLED
    for (size_t v = 1; v < SEGMENT_VECTORS; v++)
        least = lanes_min(least, squares[v]);
    const float squared = lanes_lowest(least);
    uint32_t ties = 0;
    UNROLLED
    for (size_t v = 0; v < SEGMENT_VECTORS; v++)
        ties |= mask_bits(MASK_OF(squares[v] == squared)) << v * LANE_COUNT;
    const uint32_t segment = lowest_bit(ties);
    return (Nearest){segment, shares[segment], squared};
}

/* Queues the feet of the group on one wake. */
LANES_INLINE void meet_wake(Feet *feet, const Group *group, const Wedges *wedges, uint32_t lane,
                            const WaterPoints *points)
{
    const int32_t slot = wedges->slot[lane];
    const bool own = slot == group->owner;
    const Wedge wedge = wedge_at(wedges, lane, own);
    uint64_t hits = 0;
    for (uint32_t at = 0; at < group->count; at += LANE_COUNT)
        hits |= inside(&wedge, group->x[at / LANE_COUNT], group->z[at / LANE_COUNT], 0.0f) << at;

    const Segments *segments = &wedges->segments[lane];
    size_t end = feet->count;
    for (hits &= first_bits(group->count); hits != 0; hits &= hits - 1) {
        const size_t point = group->first + lowest_bit(hits);
        const float x = points->x[point];
        const float z = points->z[point];
        const Nearest nearest = find_nearest(segments, own, x, z);
        feet->point[end] = point;
        feet->x[end] = x;
        feet->z[end] = z;
        feet->segment[end] = slot * TRAIL_FLOATS + (int32_t)nearest.segment;
        feet->share[end] = nearest.share;
        feet->distance_squared[end] = nearest.distance_squared;
        feet->head_arc[end] = segments->head_arc;
        feet->tail_arc[end] = segments->tail_arc;
        end += nearest.distance_squared < segments->reach_squared[nearest.segment];
    }
    feet->count = end;
}

static void add_wakes(const SeaFrame *frame, const Wakes *wakes, const WaterPoints *points)
{
    Feet feet;
    feet.count = 0;
    Group group;
    for (size_t first = 0; first < points->count; first += group.count) {
        load_group(&group, points, first);
        for (uint32_t wake = 0; wake < wakes->count; wake += LANE_COUNT) {
            const Wedges *wedges = &wakes->wedges[wake / MAX_LANES];
            const Wedge many = wedges_from(wedges, wake % MAX_LANES);
            uint64_t near = inside(&many, lanes_of(points->x[first]), lanes_of(points->z[first]),
                                   group.radius);
            if (wakes->count - wake < LANE_COUNT)
                near &= first_bits(wakes->count - wake);
            for (; near != 0; near &= near - 1) {
                if (feet.count + group.count > FEET_CAPACITY)
                    flush_feet(&feet, frame, wakes, points);
                meet_wake(&feet, &group, wedges, wake % MAX_LANES + lowest_bit(near), points);
            }
        }
    }
    if (feet.count > 0)
        flush_feet(&feet, frame, wakes, points);
}

#endif
