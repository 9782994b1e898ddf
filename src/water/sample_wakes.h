/* The kernel that finds which wakes reach which points.
 *
 * A batch of points meets only the wakes whose wedges touch it. The points inside a wedge are
 * packed into full vectors and scanned against every segment of that trail. */
#ifndef HSIM_WATER_SAMPLE_WAKES_H
#define HSIM_WATER_SAMPLE_WAKES_H

#include "water/wake_profile.h"

#define BATCH_POINTS 256
#define BATCH_VECTORS (BATCH_POINTS / LANE_COUNT)

/* Where a segment is put that is not to be found, and a distance that says none was. */
#define HIDDEN_M 1e9f
#define NO_FOOT_M2 1e12f
/* Just short of a segment's newer end, so that its index plus the share tells both. */
#define LAST_SHARE (1.0f - 0x1p-20f)

typedef struct Batch {
    WaterPoints points;
    uint32_t vector_count;
    float centre_x, centre_z, radius;
    Lanes x[BATCH_VECTORS], z[BATCH_VECTORS];
    IntLanes owner[BATCH_VECTORS];
} Batch;

typedef struct Wedge {
    Lanes head_x, head_z, back_x, back_z;
    Lanes back, left, right, front;
} Wedge;

/* The points of a batch that lie in one wedge. */
typedef struct Hits {
    uint32_t count;
    float x[BATCH_POINTS + LANE_COUNT], z[BATCH_POINTS + LANE_COUNT];
    int32_t point[BATCH_POINTS + LANE_COUNT]; /* Inverted for the trail's own bike. */
} Hits;

typedef struct Segments {
    uint32_t count;
    uint32_t own_count; /* The oldest ones, which the trail's own bike feels too. */
    float x[HSIM_TRAIL_POINTS], z[HSIM_TRAIL_POINTS];
    float run_x[HSIM_TRAIL_POINTS], run_z[HSIM_TRAIL_POINTS];
    float share_x[HSIM_TRAIL_POINTS], share_z[HSIM_TRAIL_POINTS]; /* Of the run, per metre. */
} Segments;

typedef struct Nearest {
    Lanes distance_squared;
    Lanes place; /* The segment's index, plus the share of the way along it. */
} Nearest;

LANES_INLINE void load_batch(Batch *batch, const WaterPoints *points, size_t first)
{
    const size_t left = points->count - first;
    const size_t count = left < BATCH_POINTS ? left : BATCH_POINTS;
    batch->points = (WaterPoints){
        .count = count,
        .x = points->x + first,
        .z = points->z + first,
        .height = points->height + first,
        .slope_x = points->slope_x ? points->slope_x + first : NULL,
        .slope_z = points->slope_z ? points->slope_z + first : NULL,
    };
    Lanes low_x = lanes_of(points->x[first]);
    Lanes low_z = lanes_of(points->z[first]);
    Lanes high_x = low_x;
    Lanes high_z = low_z;
    uint32_t v = 0;
    for (size_t at = 0; at < count; at += LANE_COUNT, v++) {
        const Lanes x = lanes_load_some(batch->points.x + at, count - at);
        const Lanes z = lanes_load_some(batch->points.z + at, count - at);
        batch->x[v] = x;
        batch->z[v] = z;
        batch->owner[v] = points->owner
                              ? lanes_bits(lanes_load_some(points->owner + first + at, count - at))
                              : ints_of(NO_OWNER);
        low_x = lanes_min(low_x, x);
        low_z = lanes_min(low_z, z);
        high_x = lanes_max(high_x, x);
        high_z = lanes_max(high_z, z);
    }
    batch->vector_count = v;
    const float half_x = 0.5f * (lanes_highest(high_x) + lanes_highest(-low_x));
    const float half_z = 0.5f * (lanes_highest(high_z) + lanes_highest(-low_z));
    batch->centre_x = lanes_highest(high_x) - half_x;
    batch->centre_z = lanes_highest(high_z) - half_z;
    batch->radius = hypot_f(half_x, half_z);
}

/* A lane's worth of wedges from `lane` on, each grown by `margin`. */
LANES_INLINE Wedge wedges_from(const Wedges *wedges, uint32_t lane, float margin)
{
    return (Wedge){
        lanes_load(wedges->head_x + lane),         lanes_load(wedges->head_z + lane),
        lanes_load(wedges->back_x + lane),         lanes_load(wedges->back_z + lane),
        lanes_load(wedges->back + lane) + margin,  lanes_load(wedges->left + lane) + margin,
        lanes_load(wedges->right + lane) + margin, lanes_load(wedges->front + lane) + margin,
    };
}

/* One wedge, in every lane. */
LANES_INLINE Wedge wedge_at(const Wedges *wedges, uint32_t lane)
{
    return (Wedge){
        lanes_of(wedges->head_x[lane]), lanes_of(wedges->head_z[lane]),
        lanes_of(wedges->back_x[lane]), lanes_of(wedges->back_z[lane]),
        lanes_of(wedges->back[lane]),   lanes_of(wedges->left[lane]),
        lanes_of(wedges->right[lane]),  lanes_of(wedges->front[lane]),
    };
}

LANES_INLINE uint32_t lanes_inside(const Wedge *wedge, Lanes world_x, Lanes world_z)
{
    const Lanes x = world_x - wedge->head_x;
    const Lanes z = world_z - wedge->head_z;
    const Lanes along = x * wedge->back_x + z * wedge->back_z;
    const Lanes across = x * (wedge->back_z * WEDGE_COS) - z * (wedge->back_x * WEDGE_COS);
    const Lanes side = lanes_max(across - wedge->left, -wedge->right - across);
    return mask_bits(MASK_OF(side < along * WAKE_SPREAD) & MASK_OF(along < wedge->back) &
                     MASK_OF(along > -wedge->front));
}

/* The bits of the first `count` lanes. */
LANES_INLINE uint32_t first_lanes(size_t count)
{
    return (1u << (count < LANE_COUNT ? count : LANE_COUNT)) - 1;
}

LANES_INLINE void find_hits(Hits *hits, const Batch *batch, const Wedges *wedges, uint32_t lane)
{
    Wedge wedge = wedge_at(wedges, lane);
    const Lanes front = wedge.front;
    const Lanes own_front = lanes_of(wedges->own_front[lane]);
    const int32_t slot = wedges->slot[lane];
    uint32_t count = 0;
    for (uint32_t v = 0; v < batch->vector_count; v++) {
        const uint32_t at = v * LANE_COUNT;
        const Mask own = MASK_OF(batch->owner[v] == slot);
        wedge.front = lanes_select(own, own_front, front);
        const uint32_t inside =
            lanes_inside(&wedge, batch->x[v], batch->z[v]) & first_lanes(batch->points.count - at);
        if (inside == 0)
            continue;
        ints_pack(hits->x + count, lanes_bits(batch->x[v]), inside);
        ints_pack(hits->z + count, lanes_bits(batch->z[v]), inside);
        count += ints_pack(hits->point + count, (ints_counting() + (int32_t)at) ^ own, inside);
    }
    hits->count = count;
    lanes_store(hits->x + count, lanes_of(0.0f));
    lanes_store(hits->z + count, lanes_of(0.0f));
    ints_store(hits->point + count, ints_of(0));
}

LANES_INLINE void lay_out_segments(Segments *segments, const Trail *trail)
{
    const uint32_t head = trail->point_count - 1;
    uint32_t fresh = 1u << head;
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i += LANE_COUNT) {
        /* The last lane reads the start of the Trail's next array, and is never used. */
        const Lanes x = lanes_load(trail->x + i);
        const Lanes z = lanes_load(trail->z + i);
        const Lanes run_x = lanes_load(trail->x + i + 1) - x;
        const Lanes run_z = lanes_load(trail->z + i + 1) - z;
        const Lanes squared = run_x * run_x + run_z * run_z;
        const Mask laid = MASK_OF(squared >= TRAIL_MIN_SEGMENT_M * TRAIL_MIN_SEGMENT_M) &
                          MASK_OF(squared <= TRAIL_MAX_SEGMENT_M * TRAIL_MAX_SEGMENT_M);
        const Lanes inverse = 1.0f / lanes_select(laid, squared, lanes_of(1.0f));
        lanes_store(segments->x + i, lanes_select(laid, x, lanes_of(HIDDEN_M)));
        lanes_store(segments->z + i, z);
        lanes_store(segments->run_x + i, run_x);
        lanes_store(segments->run_z + i, run_z);
        lanes_store(segments->share_x + i, run_x * inverse);
        lanes_store(segments->share_z + i, run_z * inverse);
        const Lanes behind = trail->arc[head] - lanes_load(trail->arc + i);
        fresh |= mask_bits(MASK_OF(behind < WAKE_OWN_SKIP_M)) << i;
    }
    segments->count = head;
    segments->own_count = lowest_bit(fresh) > 0 ? lowest_bit(fresh) - 1 : 0;
}

/* The earliest segment wins a tie. */
LANES_INLINE Nearest scan(Nearest nearest, const Segments *segments, uint32_t from, uint32_t to,
                          Lanes world_x, Lanes world_z)
{
    static const float INDICES[HSIM_TRAIL_POINTS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                     8, 9, 10, 11, 12, 13, 14, 15};
    for (uint32_t i = from; i < to; i++) {
        const Lanes x = world_x - segments->x[i];
        const Lanes z = world_z - segments->z[i];
        const Lanes share =
            lanes_clamp(x * segments->share_x[i] + z * segments->share_z[i], 0.0f, LAST_SHARE);
        const Lanes away_x = x - share * segments->run_x[i];
        const Lanes away_z = z - share * segments->run_z[i];
        const Lanes squared = away_x * away_x + away_z * away_z;
        nearest.place = lanes_select(MASK_OF(squared < nearest.distance_squared),
                                     share + INDICES[i], nearest.place);
        nearest.distance_squared = lanes_min(squared, nearest.distance_squared);
    }
    return nearest;
}

LANES_INLINE Nearest find_nearest(const Segments *segments, Lanes x, Lanes z, Mask own)
{
    const Nearest none = {lanes_of(NO_FOOT_M2), lanes_of(0.0f)};
    const Nearest old = scan(none, segments, 0, segments->own_count, x, z);
    const Nearest all = scan(old, segments, segments->own_count, segments->count, x, z);
    return (Nearest){lanes_select(own, old.distance_squared, all.distance_squared),
                     lanes_select(own, old.place, all.place)};
}

/* Where the wake has faded to nothing. It moves on as evenly as the head does. */
LANES_INLINE float tail_arc_of(const Trail *trail)
{
    const uint32_t head = trail->point_count - 1;
    return trail->arc[0] + (trail->arc[head] - trail->arc[head - 1]) -
           TRAIL_SPACING_M * (float)(int32_t)(HSIM_TRAIL_POINTS - trail->point_count);
}

static void meet_wake(Feet *feet, const Batch *batch, const SeaFrame *frame, const Wakes *wakes,
                      uint32_t wake)
{
    const Wedges *wedges = &wakes->wedges[wake / MAX_LANES];
    Hits hits;
    find_hits(&hits, batch, wedges, wake % MAX_LANES);
    if (hits.count == 0)
        return;

    const int32_t slot = wedges->slot[wake % MAX_LANES];
    const Trail *trail = &wakes->trails[slot];
    Segments segments;
    lay_out_segments(&segments, trail);
    for (uint32_t at = 0; at < hits.count; at += LANE_COUNT) {
        if (feet->count > FEET_CAPACITY - LANE_COUNT)
            flush_feet(feet, frame, wakes, &batch->points);
        const IntLanes point = ints_load(hits.point + at);
        const Mask own = MASK_OF(point < 0);
        const Nearest nearest =
            find_nearest(&segments, lanes_load(hits.x + at), lanes_load(hits.z + at), own);
        const IntLanes segment = lanes_truncate(nearest.place);
        const uint32_t end = feet->count;
        ints_store(feet->point + end, point ^ own);
        ints_store(feet->segment + end, segment + slot * TRAIL_FLOATS);
        lanes_store(feet->share + end, nearest.place - lanes_from_ints(segment));
        lanes_store(feet->distance_squared + end, nearest.distance_squared);
        lanes_store(feet->head_arc + end, lanes_of(trail->arc[segments.count]));
        lanes_store(feet->tail_arc + end, lanes_of(tail_arc_of(trail)));
        feet->count += hits.count - at < LANE_COUNT ? hits.count - at : LANE_COUNT;
    }
}

static void add_wakes(const SeaFrame *frame, const Wakes *wakes, const WaterPoints *points)
{
    Feet feet;
    feet.count = 0;
    for (size_t first = 0; first < points->count; first += BATCH_POINTS) {
        Batch batch;
        load_batch(&batch, points, first);
        for (uint32_t wake = 0; wake < wakes->count; wake += LANE_COUNT) {
            const Wedge grown =
                wedges_from(&wakes->wedges[wake / MAX_LANES], wake % MAX_LANES, batch.radius);
            uint32_t near =
                lanes_inside(&grown, lanes_of(batch.centre_x), lanes_of(batch.centre_z));
            for (near &= first_lanes(wakes->count - wake); near != 0; near &= near - 1)
                meet_wake(&feet, &batch, frame, wakes, wake + lowest_bit(near));
        }
        if (feet.count > 0)
            flush_feet(&feet, frame, wakes, &batch.points);
    }
}

#endif
