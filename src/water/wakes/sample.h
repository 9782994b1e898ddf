/* The kernel that finds which wakes reach which points, and where.
 *
 * Each sieve uses the lanes in the way that fills them. A group of points meets many wedges at
 * once; a wedge that it touches meets many points at once; a point inside meets all the segments of
 * that trail at once. Its foot then queues up for the profile. */
#ifndef HSIM_WATER_WAKES_SAMPLE_H
#define HSIM_WATER_WAKES_SAMPLE_H

#include "water/wakes/profile.h"

#define WORD_BITS 64
#define GROUP_POINTS WORD_BITS
#define SCANS_AT_ONCE 32
#define SEGMENT_VECTORS (HSIM_TRAIL_POINTS / LANE_COUNT)

/* Neighbours in the arrays that have one owner, such as a bike's probes, and a circle round them.
 */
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
    return UINT64_MAX >> (WORD_BITS - count);
}

/* A point inside a wedge, waiting for its foot to be found. */
typedef struct Hit {
    const Segments *segments;
    const float *start_x; /* Of the segments that this point feels. */
} Hit;

/* Where a point falls on each segment of a trail, and how far from it. */
typedef struct Scan {
    Lanes squares[SEGMENT_VECTORS];
    float shares[HSIM_TRAIL_POINTS];
} Scan;

LANES_INLINE void scan_segments(Scan *scan, const Hit *hit, float world_x, float world_z)
{
    const Segments *segments = hit->segments;
    UNROLLED
    for (size_t v = 0; v < SEGMENT_VECTORS; v++) {
        const size_t at = v * LANE_COUNT;
        const Lanes x = world_x - lanes_load(hit->start_x + at);
        const Lanes z = world_z - lanes_load(segments->z + at);
        const Lanes share = lanes_clamp(x * lanes_load(segments->share_x + at) +
                                            z * lanes_load(segments->share_z + at),
                                        0.0f, 1.0f);
        const Lanes away_x = x - share * lanes_load(segments->run_x + at);
        const Lanes away_z = z - share * lanes_load(segments->run_z + at);
        lanes_store(scan->shares + at, share);
        scan->squares[v] = away_x * away_x + away_z * away_z;
    }
}

/* The earliest segment wins a tie. */
LANES_INLINE void pick_nearest(Feet *feet, size_t at, const Scan *scan, const Segments *segments)
{
    Lanes least = scan->squares[0];
    UNROLLED
    for (size_t v = 1; v < SEGMENT_VECTORS; v++)
        least = lanes_min(least, scan->squares[v]);
    const float squared = lanes_lowest(least);
    uint32_t ties = 0;
    UNROLLED
    for (size_t v = 0; v < SEGMENT_VECTORS; v++)
        ties |= mask_bits(MASK_OF(scan->squares[v] == squared)) << v * LANE_COUNT;
    const uint32_t segment = lowest_bit(ties);
    feet->segment[at] = segments->slot * TRAIL_FLOATS + (int32_t)segment;
    feet->share[at] = scan->shares[segment];
    feet->distance_squared[at] = squared;
    feet->head_arc[at] = segments->head_arc;
    feet->tail_arc[at] = segments->tail_arc;
}

/* Two short loops overlap better than one long one. */
static void find_feet(Feet *feet, const Hit *hits)
{
    const size_t count = feet->count;
    for (size_t first = 0; first < count; first += SCANS_AT_ONCE) {
        const size_t end = count - first < SCANS_AT_ONCE ? count : first + SCANS_AT_ONCE;
        Scan scans[SCANS_AT_ONCE];
        for (size_t i = first; i < end; i++)
            scan_segments(&scans[i - first], &hits[i], feet->x[i], feet->z[i]);
        for (size_t i = first; i < end; i++)
            pick_nearest(feet, i, &scans[i - first], hits[i].segments);
    }
}

/* Queues the points of the group that lie in one wedge. */
LANES_INLINE void meet_wake(Feet *feet, Hit *hits, const Group *group, const Wedges *wedges,
                            uint32_t lane, const WaterPoints *points)
{
    const Segments *segments = &wedges->segments[lane];
    const bool own = segments->slot == group->owner;
    const Wedge wedge = wedge_at(wedges, lane, own);
    uint64_t within = 0;
    for (uint32_t at = 0; at < group->count; at += LANE_COUNT)
        within |= inside(&wedge, group->x[at / LANE_COUNT], group->z[at / LANE_COUNT], 0.0f) << at;

    size_t end = feet->count;
    for (within &= first_bits(group->count); within != 0; within &= within - 1, end++) {
        const size_t point = group->first + lowest_bit(within);
        feet->point[end] = point;
        feet->x[end] = points->x[point];
        feet->z[end] = points->z[point];
        hits[end] = (Hit){segments, own ? segments->own_x : segments->x};
    }
    feet->count = end;
}

/* The bits of the wakes from `first` on whose wedges touch the group's circle. */
LANES_INLINE uint64_t wakes_near(const Group *group, const Wakes *wakes, uint32_t first,
                                 const WaterPoints *points)
{
    const uint32_t count = wakes->count - first < WORD_BITS ? wakes->count - first : WORD_BITS;
    const Lanes x = lanes_of(points->x[group->first]);
    const Lanes z = lanes_of(points->z[group->first]);
    uint64_t near = 0;
    for (uint32_t i = 0; i < count; i += LANE_COUNT) {
        const Wedge many = wedges_from(&wakes->wedges[(first + i) / MAX_LANES], i % MAX_LANES);
        near |= inside(&many, x, z, group->radius) << i;
    }
    return near & first_bits(count);
}

static void add_wakes(const SeaFrame *frame, const Wakes *wakes, const WaterPoints *points)
{
    Feet feet;
    feet.count = 0;
    Hit hits[FEET_CAPACITY];
    Group group;
    for (size_t point = 0; point < points->count; point += group.count) {
        load_group(&group, points, point);
        for (uint32_t first = 0; first < wakes->count; first += WORD_BITS) {
            for (uint64_t near = wakes_near(&group, wakes, first, points); near; near &= near - 1) {
                if (feet.count + group.count > FEET_CAPACITY) {
                    find_feet(&feet, hits);
                    flush_feet(&feet, frame, wakes, points);
                }
                const uint32_t wake = first + lowest_bit(near);
                meet_wake(&feet, hits, &group, &wakes->wedges[wake / MAX_LANES], wake % MAX_LANES,
                          points);
            }
        }
    }
    if (feet.count > 0) {
        find_feet(&feet, hits);
        flush_feet(&feet, frame, wakes, points);
    }
}

#endif
