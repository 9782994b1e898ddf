/* Finding which wakes reach which points, and summing them.
 *
 * Neighbouring points form clusters, and the cull has two stages. First each cluster's bounding
 * circle is tested against the wedges, with one wedge in each lane. Then the points of the clusters
 * that touch a wedge are tested against it, with one point in each lane. A wake is exactly zero
 * outside its wedge, so the cull changes no bit. */
#ifndef HSIM_WATER_WAKES_CULL_H
#define HSIM_WATER_WAKES_CULL_H

#include "water/wakes/owner_lanes.h"
#include "water/wakes/queue.h"

#define CLUSTER_POINTS MAX_LANES
#define MAX_CLUSTERS (CULL_POINTS / CLUSTER_POINTS)
_Static_assert(MAX_CLUSTERS <= 32, "a word has a bit for each cluster");

/* Spare lanes are put this far along x, where no wedge reaches. */
#define NOWHERE_M 1e9f

typedef struct CullBatch {
    WakePoints points;
    size_t count, cluster_count;
    /* Each cluster's bounding circle. */
    float centre_x[MAX_CLUSTERS], centre_z[MAX_CLUSTERS], radii[MAX_CLUSTERS];
} CullBatch;

typedef struct WedgeLanes {
    Lanes apex_x, apex_z, axis_x, axis_z;
    Lanes across_x, across_z; /* Scaled, so that the sides are as far across as they are along. */
    Lanes front, back;
} WedgeLanes;

/* Goes through the first point of each vector of a cluster. */
#define FOR_EACH_VECTOR_OF(cluster, at)                                                            \
    UNROLLED for (size_t at = (cluster)*CLUSTER_POINTS, left = CLUSTER_POINTS / LANE_COUNT;        \
                  left > 0; left--, (at) += LANE_COUNT)

/* Takes as many of the points from `first` on as fit, with their sums so far. */
LANES_INLINE void fill_cull_batch(CullBatch *batch, const WaterPoints *points, size_t first)
{
    const size_t count = batch->count = min_size(points->count - first, CULL_POINTS);
    batch->cluster_count = (count + CLUSTER_POINTS - 1) / CLUSTER_POINTS;
    const float *all_x = points->x + first, *all_z = points->z + first;
    for (size_t cluster = 0; cluster < batch->cluster_count; cluster++) {
        const size_t start = cluster * CLUSTER_POINTS;
        const size_t last = min_size(start + CLUSTER_POINTS, count) - 1;
        /* Points mostly come in order along a row or a curve, so this is near their middle. */
        const float centre_x = batch->centre_x[cluster] = 0.5f * (all_x[start] + all_x[last]);
        const float centre_z = batch->centre_z[cluster] = 0.5f * (all_z[start] + all_z[last]);
        Lanes farthest = lanes_of(0.0f);
        FOR_EACH_VECTOR_OF(cluster, at)
        {
            if (at >= count)
                break;
            const Lanes x = lanes_load_some(all_x + at, count - at);
            const Lanes z = lanes_load_some(all_z + at, count - at);
            farthest = lanes_max(farthest,
                                 (x - centre_x) * (x - centre_x) + (z - centre_z) * (z - centre_z));
            const Mask used = MASK_OF(ints_counting() < (int32_t)(count - at));
            lanes_store(batch->points.x + at, lanes_select(used, x, lanes_of(NOWHERE_M)));
            lanes_store(batch->points.z + at, z);
            ints_store(batch->points.owner + at, owners_at(points, first + at));
            FOR_EACH_SUM_PART(p)
            lanes_store(batch->points.sums[p] + at,
                        lanes_load_some(water_wake_sums(points, p) + first + at, count - at));
        }
        batch->radii[cluster] = sqrtf(lanes_highest(farthest)) + WEDGE_SLACK_M;
    }
}

LANES_INLINE WedgeLanes wedges_of(Lanes apex_x, Lanes apex_z, Lanes axis_x, Lanes axis_z,
                                  Lanes front, Lanes back)
{
    const float steepness = WEDGE_COS / WAKE_SPREAD;
    return (WedgeLanes){apex_x, apex_z, axis_x, axis_z, axis_z * steepness, axis_x * -steepness,
                        front,  back};
}

/* How far points are along a wedge's axis, and how far along it the wedge is wide enough. */
typedef struct WedgePlace {
    Lanes along, needed;
} WedgePlace;

LANES_INLINE WedgePlace place_in_wedge(const WedgeLanes *wedge, Lanes world_x, Lanes world_z)
{
    const Lanes x = world_x - wedge->apex_x;
    const Lanes z = world_z - wedge->apex_z;
    return (WedgePlace){x * wedge->axis_x + z * wedge->axis_z,
                        lanes_abs(x * wedge->across_x + z * wedge->across_z)};
}

LANES_INLINE IntLanes shift_in(IntLanes bits, Mask mask)
{
#if LANE_COUNT == 1
    typedef uint32_t UnsignedLanes;
#else
    typedef uint32_t UnsignedLanes __attribute__((vector_size(sizeof(IntLanes))));
#endif
    return (IntLanes)((UnsignedLanes)bits + (UnsignedLanes)bits - (UnsignedLanes)mask);
}

/* The first stage, for the vector of wakes from `first` on. For each, it gives a bit for each
 * cluster that touches its wedge. */
LANES_INLINE IntLanes cull_clusters(const CullBatch *batch, const Wakes *wakes, uint32_t first)
{
    const WakeColumns *columns = &wakes->columns[first / MAX_LANES];
    const uint32_t lane = first % MAX_LANES;
    const WedgeLanes wedges =
        wedges_of(lanes_load(columns->apex_x + lane), lanes_load(columns->apex_z + lane),
                  lanes_load(columns->axis_x + lane), lanes_load(columns->axis_z + lane),
                  lanes_load(columns->front + lane), lanes_load(columns->back + lane));
    IntLanes touching = ints_of(0);
    /* From the last to the first, so that each one's bit is shifted in at the bottom. */
    for (size_t i = batch->cluster_count; i-- > 0;) {
        const WedgePlace place =
            place_in_wedge(&wedges, lanes_of(batch->centre_x[i]), lanes_of(batch->centre_z[i]));
        const Lanes ends = lanes_max(wedges.front - place.along, place.along - wedges.back);
        const Lanes outside = lanes_max((place.needed - place.along) * WAKE_SPREAD, ends);
        touching = shift_in(touching, MASK_OF(outside < batch->radii[i]));
    }
    return ints_select(MASK_OF(ints_counting() < (int32_t)(wakes->count - first)), touching,
                       ints_of(0));
}

typedef enum CulledPoints {
    CULL_OWN,            /* Those of the bike that makes the wake. */
    CULL_OTHERS,         /* All the rest. */
    CULL_FILTERED_OTHERS /* Those of the rest whose filters let them feel it. */
} CulledPoints;

/* The second stage, for one wake. `which` is a constant. It returns whether any point of the
 * wake's own bike may be far enough back to be in the wedge. */
LANES_INLINE bool cull_points(WakeQueue *queue, QueueEnd *end, const CullBatch *batch,
                              uint32_t clusters, const Wakes *wakes, uint32_t wake,
                              CulledPoints which)
{
    const bool own = which == CULL_OWN;
    const WakeColumns *columns = &wakes->columns[wake / MAX_LANES];
    const uint32_t lane = wake % MAX_LANES;
    const WedgeLanes wedge = wedges_of(
        lanes_of(columns->apex_x[lane]), lanes_of(columns->apex_z[lane]),
        lanes_of(columns->axis_x[lane]), lanes_of(columns->axis_z[lane]),
        lanes_of((own ? columns->own_front : columns->front)[lane]), lanes_of(columns->back[lane]));
    const int32_t maker = columns->slot[lane];
    const WakePoints *points = &batch->points;
    const size_t start = end->points;
    Lanes own_along = lanes_of(0.0f);
    for (; clusters; clusters &= clusters - 1) {
        FOR_EACH_VECTOR_OF(lowest_bit(clusters), at)
        {
            if (LANE_COUNT < CLUSTER_POINTS && at >= batch->count)
                break;
            const WedgePlace place =
                place_in_wedge(&wedge, lanes_load(points->x + at), lanes_load(points->z + at));
            const IntLanes owners = ints_load(points->owner + at);
            const Mask is_own = MASK_OF(owners == maker);
            own_along = lanes_max(own_along, lanes_where(is_own, place.along));
            const Lanes along = lanes_where(
                (own ? is_own : ~is_own) & MASK_OF(place.along < wedge.back), place.along);
            uint32_t bits = bits_less(lanes_max(place.needed, wedge.front), along);
            if (which == CULL_FILTERED_OTHERS && bits)
                bits &= mask_bits(owners_feel(wakes->filters, owners, maker));
            if (bits)
                queue_points(queue, end, points, at, bits);
        }
    }
    const bool plain = !own && columns->bend[lane] == 0.0f;
    close_run(queue, start, end, (QueuedVector){(uint16_t)wake, own, plain});
    return bits_less(lanes_of(columns->own_front[lane]), own_along) != 0;
}

LANES_INLINE void cull_wake(WakeQueue *queue, QueueEnd *end, const CullBatch *batch,
                            uint32_t clusters, const Wakes *wakes, uint32_t wake)
{
    bool may_reach_own;
    if (UNLIKELY(wakes->filters))
        may_reach_own = cull_points(queue, end, batch, clusters, wakes, wake, CULL_FILTERED_OTHERS);
    else
        may_reach_own = cull_points(queue, end, batch, clusters, wakes, wake, CULL_OTHERS);
    if (may_reach_own)
        cull_points(queue, end, batch, clusters, wakes, wake, CULL_OWN);
}

/* Returns whether any point lay in a wedge. */
LANES_INLINE bool sum_batch(WakeQueue *queue, CullBatch *batch, const Wakes *wakes)
{
    bool reached = false;
    QueueEnd end = {0};
    for (uint32_t first = 0; first < wakes->count; first += LANE_COUNT) {
        uint32_t clusters[LANE_COUNT];
        const IntLanes touching = cull_clusters(batch, wakes, first);
        ints_store(clusters, touching);
        for (uint32_t lanes = mask_bits(MASK_OF(touching != 0)); lanes; lanes &= lanes - 1) {
            const uint32_t lane = lowest_bit(lanes);
            cull_wake(queue, &end, batch, clusters[lane], wakes, first + lane);
            reached |= end.points > 0;
            if (end.points >= QUEUE_FLUSH_POINTS) {
                flush_queue(queue, end, wakes, &batch->points);
                end = (QueueEnd){0};
            }
        }
    }
    if (end.points > 0)
        flush_queue(queue, end, wakes, &batch->points);
    return reached;
}

static bool sum_wakes(const Wakes *wakes, const WaterPoints *points)
{
    bool reached = false;
    WakeQueue queue;
    CullBatch batch;
    for (size_t first = 0; first < points->count; first += CULL_POINTS) {
        fill_cull_batch(&batch, points, first);
        if (!sum_batch(&queue, &batch, wakes))
            continue;
        reached = true;
        for (size_t at = 0; at < batch.count; at += LANE_COUNT) {
            FOR_EACH_SUM_PART(p)
            lanes_store_some(water_wake_sums(points, p) + first + at,
                             lanes_load(batch.points.sums[p] + at), batch.count - at);
        }
    }
    return reached;
}

#endif
