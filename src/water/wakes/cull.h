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

/* A run of points that have one owner, such as a bike's probes. */
typedef struct PointCluster {
    uint32_t first;
    uint32_t points; /* A bit for each, from the lowest. */
    int32_t owner;
    float radius; /* Of a circle about the first point. */
} PointCluster;

/* The points that are culled at once. */
typedef struct CullBatch {
    _Alignas(VECTOR_BYTES) float x[CULL_POINTS + MAX_LANES]; /* Copied, to be padded. */
    float z[CULL_POINTS + MAX_LANES];
    uint32_t point_count, cluster_count;
    PointCluster clusters[CLUSTER_WORDS * CLUSTERS_A_WORD];
} CullBatch;

typedef struct WedgeLanes {
    Lanes apex_x, apex_z, axis_x, axis_z;
    Lanes front, back;
} WedgeLanes;

/* For each wake of a vector, a bit for each cluster that touches its wedge. */
typedef struct ClusterBits {
    uint32_t words[CLUSTER_WORDS][LANE_COUNT];
    uint32_t lanes; /* A bit for each wake that has any. */
} ClusterBits;

/* Adds the cluster that starts at the point `from`. */
LANES_INLINE void add_cluster(CullBatch *batch, const WaterPoints *points, size_t from)
{
    const uint32_t first = batch->point_count;
    const size_t left = points->count - from;
    const uint32_t most = (uint32_t)min_size(min_size(left, CULL_POINTS - first), CLUSTER_POINTS);
    const int32_t owner = points->owner ? points->owner[from] : NO_OWNER;
    uint32_t count = points->owner ? 1 : most;
    while (count < most && points->owner[from + count] == owner)
        count++;

    Lanes farthest = lanes_of(0.0f);
    for (uint32_t at = 0; at < count; at += LANE_COUNT) {
        Lanes x = lanes_load_some(points->x + from + at, left - at);
        Lanes z = lanes_load_some(points->z + from + at, left - at);
        lanes_store(batch->x + first + at, x);
        lanes_store(batch->z + first + at, z);
        x -= points->x[from];
        z -= points->z[from];
        const Mask used = MASK_OF(ints_counting() < (int32_t)(count - at));
        farthest = lanes_max(farthest, lanes_where(used, x * x + z * z));
    }
    batch->clusters[batch->cluster_count++] =
        (PointCluster){first, UINT32_MAX >> (CLUSTER_POINTS - count), owner,
                       sqrtf(lanes_highest(farthest)) + WEDGE_SLACK_M};
    batch->point_count += count;
}

/* Takes as many of the points from `first` on as fit. */
LANES_INLINE void fill_cull_batch(CullBatch *batch, const WaterPoints *points, size_t first)
{
    batch->point_count = batch->cluster_count = 0;
    while (batch->point_count < min_size(points->count - first, CULL_POINTS) &&
           batch->cluster_count < COUNT_OF(batch->clusters))
        add_cluster(batch, points, first + batch->point_count);
}

/* How far points are along a wedge's axis, and how far along it the wedge is wide enough. */
typedef struct WedgePlace {
    Lanes along, needed;
} WedgePlace;

LANES_INLINE WedgePlace place_in_wedge(const WedgeLanes *wedge, Lanes world_x, Lanes world_z)
{
    const Lanes x = world_x - wedge->apex_x;
    const Lanes z = world_z - wedge->apex_z;
    const float steepness = WEDGE_COS / WAKE_SPREAD;
    return (WedgePlace){
        x * wedge->axis_x + z * wedge->axis_z,
        lanes_abs(x * (wedge->axis_z * steepness) - z * (wedge->axis_x * steepness))};
}

/* The first stage, for the vector of wakes from `first` on. */
LANES_INLINE void cull_clusters(ClusterBits *others, ClusterBits *own, const CullBatch *batch,
                                const Wakes *wakes, uint32_t first)
{
    const WakeColumns *columns = &wakes->columns[first / MAX_LANES];
    const uint32_t lane = first % MAX_LANES;
    const WedgeLanes wedges = {
        lanes_load(columns->apex_x + lane), lanes_load(columns->apex_z + lane),
        lanes_load(columns->axis_x + lane), lanes_load(columns->axis_z + lane),
        lanes_load(columns->front + lane),  lanes_load(columns->back + lane),
    };
    const Mask exists = MASK_OF(ints_counting() < (int32_t)(wakes->count - first));
    others->lanes = own->lanes = 0;
    for (uint32_t word = 0; word * CLUSTERS_A_WORD < batch->cluster_count; word++) {
        const uint32_t start = word * CLUSTERS_A_WORD;
        IntLanes touching = ints_of(0), owning = ints_of(0);
        for (uint32_t i = start; i < min_size(batch->cluster_count, start + CLUSTERS_A_WORD); i++) {
            const PointCluster *cluster = &batch->clusters[i];
            const WedgePlace place = place_in_wedge(&wedges, lanes_of(batch->x[cluster->first]),
                                                    lanes_of(batch->z[cluster->first]));
            const Mask is_own = MASK_OF(ints_load(columns->slot + lane) == cluster->owner);
            const Lanes front =
                lanes_select(is_own, lanes_load(columns->own_front + lane), wedges.front);
            const Lanes ends = lanes_max(front - place.along, place.along - wedges.back);
            const Lanes outside = lanes_max((place.needed - place.along) * WAKE_SPREAD, ends);
            const int32_t bit = (int32_t)(1u << (i - start));
            touching |= MASK_OF(outside < cluster->radius) & bit;
            owning |= is_own & bit;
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
    const WedgeLanes wedge = {
        lanes_of(columns->apex_x[lane]),
        lanes_of(columns->apex_z[lane]),
        lanes_of(columns->axis_x[lane]),
        lanes_of(columns->axis_z[lane]),
        lanes_of((own ? columns->own_front : columns->front)[lane]),
        lanes_of(columns->back[lane]),
    };

    size_t end = queue->count;
    for (uint32_t word = 0; word * CLUSTERS_A_WORD < batch->cluster_count; word++) {
        for (uint32_t bits = touching->words[word][wake % LANE_COUNT]; bits; bits &= bits - 1) {
            const PointCluster *cluster =
                &batch->clusters[word * CLUSTERS_A_WORD + lowest_bit(bits)];
            size_t at = cluster->first;
            IntLanes first = ints_of((int32_t)cluster->first);
            for (uint32_t used = cluster->points; used;
                 used >>= LANE_COUNT, at += LANE_COUNT, first += LANE_COUNT) {
                const Lanes x = lanes_load(batch->x + at);
                const Lanes z = lanes_load(batch->z + at);
                const WedgePlace place = place_in_wedge(&wedge, x, z);
                const Mask inside = MASK_OF(place.along > lanes_max(place.needed, wedge.front)) &
                                    MASK_OF(place.along < wedge.back);
                end = queue_lanes(queue, end, mask_bits(inside) & used, x, z, first);
            }
        }
    }
    const bool plain = !own && columns->bend[lane] == 0.0f;
    close_run(queue, end, (QueuedVector){(uint8_t)wake, own, plain, 0});
}

/* Returns whether any point lay in a wedge. */
LANES_INLINE bool sum_batch(WakeQueue *queue, const CullBatch *batch, const Wakes *wakes)
{
    bool reached = false;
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

static bool sum_wakes(const Wakes *wakes, const WaterPoints *points)
{
    bool reached = false;
    WakeQueue queue;
    queue.count = 0;
    CullBatch batch;
    for (size_t first = 0; first < points->count; first += batch.point_count) {
        fill_cull_batch(&batch, points, first);
        FOR_EACH_SUM_PART(p)
        queue.sums[p] = water_wake_sums(points, p) + first;
        reached |= sum_batch(&queue, &batch, wakes);
    }
    return reached;
}

#endif
