/* Finding which wakes reach which points, and summing them.
 *
 * Neighbouring points form clusters, and the cull has two stages. First each cluster's bounding
 * circle is tested against the wedges, with one wedge in each lane. Then the points of the clusters
 * that touch a wedge are tested against it, with one point in each lane. A wake is exactly zero
 * outside its wedge, so the cull changes no bit. */
#ifndef HSIM_WATER_WAKES_CULL_H
#define HSIM_WATER_WAKES_CULL_H

#include "water/wakes/queue.h"

#define CLUSTER_POINTS 32
#define CLUSTERS_A_WORD 32
#define CLUSTER_WORDS (CULL_POINTS / HSIM_PROBE_COUNT / CLUSTERS_A_WORD)
#define MAX_CLUSTERS (CLUSTER_WORDS * CLUSTERS_A_WORD)

/* A run of points that have one owner, such as a bike's probes. */
typedef struct PointCluster {
    uint32_t first;
    uint32_t points; /* A bit for each, from the lowest. */
    int32_t owner;
} PointCluster;

/* The points that are culled at once. */
typedef struct CullBatch {
    _Alignas(VECTOR_BYTES) float x[CULL_POINTS + MAX_LANES]; /* Copied, to be padded. */
    float z[CULL_POINTS + MAX_LANES];
    uint32_t point_count, cluster_count;
    PointCluster clusters[MAX_CLUSTERS];
    float radii[MAX_CLUSTERS]; /* Of a circle about each cluster's first point. */
} CullBatch;

typedef struct WedgeLanes {
    Lanes apex_x, apex_z, axis_x, axis_z;
    Lanes across_x, across_z; /* Scaled, so that the sides are as far across as they are along. */
    Lanes front, back;
} WedgeLanes;

/* For each wake of a vector, a bit for each cluster that touches its wedge. */
typedef struct ClusterBits {
    uint32_t words[CLUSTER_WORDS][LANE_COUNT];
    uint32_t lanes; /* A bit for each wake that has any. */
} ClusterBits;

/* The square of the greatest distance from the first of `count` points. `room` may be read. */
LANES_INLINE float squared_radius(const float *x, const float *z, uint32_t count, size_t room)
{
    Lanes farthest = lanes_of(0.0f);
    uint32_t at = 0;
    do {
        const Lanes to_x = lanes_load_some(x + at, room - at) - x[0];
        const Lanes to_z = lanes_load_some(z + at, room - at) - z[0];
        const Mask used = MASK_OF(ints_counting() < (int32_t)(count - at));
        farthest = lanes_max(farthest, lanes_where(used, to_x * to_x + to_z * to_z));
    } while ((at += LANE_COUNT) < count);
    return lanes_highest(farthest);
}

/* How many of the first `most` points have the owner of the first. */
LANES_INLINE uint32_t count_same_owner(const int32_t *owners, uint32_t most)
{
    uint32_t count = 1;
    /* A run is mostly a footprint, and this test of that is quicker than the loop. */
    if (most >= HSIM_PROBE_COUNT &&
        memcmp(owners, owners + 1, (HSIM_PROBE_COUNT - 1) * sizeof *owners) == 0)
        count = HSIM_PROBE_COUNT;
    while (count < most && owners[count] == owners[0])
        count++;
    return count;
}

/* Takes as many of the points from `first` on as fit. */
LANES_INLINE void fill_cull_batch(CullBatch *batch, const WaterPoints *points, size_t first)
{
    const uint32_t room = (uint32_t)min_size(points->count - first, CULL_POINTS);
    const float *x = points->x + first, *z = points->z + first;
    const int32_t *owners = points->owner ? points->owner + first : NULL;
    for (uint32_t at = 0; at < room; at += LANE_COUNT) {
        lanes_store(batch->x + at, lanes_load_some(x + at, room - at));
        lanes_store(batch->z + at, lanes_load_some(z + at, room - at));
    }
    lanes_store(batch->x + room, lanes_of(0.0f));
    lanes_store(batch->z + room, lanes_of(0.0f));

    const uint32_t longest = points->run_length ? points->run_length : CLUSTER_POINTS;
    ASSERT(longest <= CLUSTER_POINTS);
    uint32_t taken = 0, clusters = 0;
    for (; taken < room && clusters < MAX_CLUSTERS; clusters++) {
        const uint32_t most = (uint32_t)min_size(room - taken, longest);
        const uint32_t count = owners ? count_same_owner(owners + taken, most) : most;
        batch->clusters[clusters] = (PointCluster){taken, UINT32_MAX >> (CLUSTER_POINTS - count),
                                                   owners ? owners[taken] : NO_OWNER};
        batch->radii[clusters] = squared_radius(x + taken, z + taken, count, room - taken);
        taken += count;
    }
    for (uint32_t i = 0; i < clusters; i++)
        batch->radii[i] = sqrtf(batch->radii[i]) + WEDGE_SLACK_M;
    batch->point_count = taken;
    batch->cluster_count = clusters;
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

/* The first stage, for the vector of wakes from `first` on. */
LANES_INLINE void cull_clusters(ClusterBits *others, ClusterBits *own, const CullBatch *batch,
                                const Wakes *wakes, uint32_t first)
{
    const WakeColumns *columns = &wakes->columns[first / MAX_LANES];
    const uint32_t lane = first % MAX_LANES;
    const WedgeLanes wedges =
        wedges_of(lanes_load(columns->apex_x + lane), lanes_load(columns->apex_z + lane),
                  lanes_load(columns->axis_x + lane), lanes_load(columns->axis_z + lane),
                  lanes_load(columns->front + lane), lanes_load(columns->back + lane));
    const IntLanes slots = ints_load(columns->slot + lane);
    const Lanes own_front = lanes_load(columns->own_front + lane);
    const Mask exists = MASK_OF(ints_counting() < (int32_t)(wakes->count - first));
    others->lanes = own->lanes = 0;
    for (uint32_t word = 0; word * CLUSTERS_A_WORD < batch->cluster_count; word++) {
        const uint32_t start = word * CLUSTERS_A_WORD;
        IntLanes touching = ints_of(0), owning = ints_of(0);
        /* From the last to the first, so that each one's bit is shifted in at the bottom. */
        for (size_t i = min_size(batch->cluster_count, start + CLUSTERS_A_WORD); i-- > start;) {
            const PointCluster *cluster = &batch->clusters[i];
            const WedgePlace place = place_in_wedge(&wedges, lanes_of(batch->x[cluster->first]),
                                                    lanes_of(batch->z[cluster->first]));
            const Mask is_own = MASK_OF(slots == cluster->owner);
            const Lanes front = lanes_select(is_own, own_front, wedges.front);
            const Lanes ends = lanes_max(front - place.along, place.along - wedges.back);
            const Lanes outside = lanes_max((place.needed - place.along) * WAKE_SPREAD, ends);
            touching = shift_in(touching, MASK_OF(outside < batch->radii[i]));
            owning = shift_in(owning, is_own);
        }
        ints_store(others->words[word], touching & ~owning);
        ints_store(own->words[word], touching & owning);
        others->lanes |= mask_bits(exists & MASK_OF((touching & ~owning) != 0));
        own->lanes |= mask_bits(exists & MASK_OF((touching & owning) != 0));
    }
}

/* Between the stages, takes out each cluster whose owner does not feel the wake that it touches. */
static void filter_clusters(ClusterBits *touching, const CullBatch *batch, const Wakes *wakes,
                            uint32_t first)
{
    const int32_t *makers = wakes->columns[first / MAX_LANES].slot + first % MAX_LANES;
    for (uint32_t lanes = touching->lanes; lanes; lanes &= lanes - 1) {
        const uint32_t lane = lowest_bit(lanes);
        for (uint32_t word = 0; word * CLUSTERS_A_WORD < batch->cluster_count; word++) {
            for (uint32_t bits = touching->words[word][lane]; bits; bits &= bits - 1) {
                const uint32_t bit = lowest_bit(bits);
                const int32_t owner = batch->clusters[word * CLUSTERS_A_WORD + bit].owner;
                if (!owner_feels(wakes->filters, owner, makers[lane]))
                    touching->words[word][lane] &= ~(1u << bit);
            }
        }
    }
}

/* The second stage, for one wake and the clusters in its lane of `touching`. */
LANES_INLINE void cull_points(WakeQueue *queue, const CullBatch *batch, const ClusterBits *touching,
                              const Wakes *wakes, uint32_t wake, bool own)
{
    const WakeColumns *columns = &wakes->columns[wake / MAX_LANES];
    const uint32_t lane = wake % MAX_LANES;
    const WedgeLanes wedge = wedges_of(
        lanes_of(columns->apex_x[lane]), lanes_of(columns->apex_z[lane]),
        lanes_of(columns->axis_x[lane]), lanes_of(columns->axis_z[lane]),
        lanes_of((own ? columns->own_front : columns->front)[lane]), lanes_of(columns->back[lane]));

    size_t end = queue->count;
    for (size_t word = 0; word * CLUSTERS_A_WORD < batch->cluster_count; word++) {
        const PointCluster *clusters = &batch->clusters[word * CLUSTERS_A_WORD];
        for (uint32_t bits = touching->words[word][wake % LANE_COUNT]; bits; bits &= bits - 1) {
            size_t at = clusters[lowest_bit(bits)].first;
            uint32_t used = clusters[lowest_bit(bits)].points;
            do {
                const WedgePlace place =
                    place_in_wedge(&wedge, lanes_load(batch->x + at), lanes_load(batch->z + at));
                const Mask inside = MASK_OF(place.along > lanes_max(place.needed, wedge.front)) &
                                    MASK_OF(place.along < wedge.back);
                end = queue_points(queue, end, mask_bits(inside) & used, (int32_t)at);
                at += LANE_COUNT;
            } while (used >>= LANE_COUNT);
        }
    }
    const bool plain = !own && columns->bend[lane] == 0.0f;
    close_run(queue, end, (QueuedVector){(uint16_t)wake, own, plain});
}

/* Returns whether any point lay in a wedge. */
LANES_INLINE bool sum_batch(WakeQueue *queue, const CullBatch *batch, const Wakes *wakes)
{
    bool reached = false;
    queue->count = 0;
    for (uint32_t first = 0; first < wakes->count; first += LANE_COUNT) {
        ClusterBits others, own;
        cull_clusters(&others, &own, batch, wakes, first);
        if (wakes->filters)
            filter_clusters(&others, batch, wakes, first);
        for (uint32_t lanes = others.lanes | own.lanes; lanes; lanes &= lanes - 1) {
            const uint32_t lane = lowest_bit(lanes);
            if (others.lanes >> lane & 1)
                cull_points(queue, batch, &others, wakes, first + lane, false);
            if (own.lanes >> lane & 1)
                cull_points(queue, batch, &own, wakes, first + lane, true);
            reached |= queue->count > 0;
            if (queue->count >= QUEUE_FLUSH_POINTS)
                flush_queue(queue, wakes);
        }
    }
    if (queue->count > 0)
        flush_queue(queue, wakes);
    return reached;
}

/* Gives the queue the batch's points, and their sums so far. The spare points are at the origin. */
LANES_INLINE void fill_places(WakeQueue *queue, const CullBatch *batch, const WaterPoints *points,
                              size_t first)
{
    for (size_t at = 0; at < batch->point_count; at += LANE_COUNT) {
        for (size_t i = 0; i < LANE_COUNT; i++) {
            queue->places[at + i][0] = batch->x[at + i];
            queue->places[at + i][1] = batch->z[at + i];
        }
        FOR_EACH_SUM_PART(p)
        lanes_store(queue->sums[p] + at, lanes_load_some(water_wake_sums(points, p) + first + at,
                                                         batch->point_count - at));
    }
    memset(queue->places[SPARE_POINT], 0, LANE_COUNT * sizeof *queue->places);
    FOR_EACH_SUM_PART(p) lanes_store(queue->sums[p] + SPARE_POINT, lanes_of(0.0f));
}

static bool sum_wakes(const Wakes *wakes, const WaterPoints *points)
{
    bool reached = false;
    WakeQueue queue;
    CullBatch batch;
    for (size_t first = 0; first < points->count; first += batch.point_count) {
        fill_cull_batch(&batch, points, first);
        fill_places(&queue, &batch, points, first);
        if (!sum_batch(&queue, &batch, wakes))
            continue;
        reached = true;
        for (size_t at = 0; at < batch.point_count; at += LANE_COUNT) {
            FOR_EACH_SUM_PART(p)
            lanes_store_some(water_wake_sums(points, p) + first + at,
                             lanes_load(queue.sums[p] + at), batch.point_count - at);
        }
    }
    return reached;
}

#endif
