/* The queue of points that lie inside wedges. Their indices are packed into vectors, each of which
 * has one wake, so that the shape is computed on full vectors with no gather of a wake's terms. */
#ifndef HSIM_WATER_WAKES_QUEUE_H
#define HSIM_WATER_WAKES_QUEUE_H

#include "water/kernels.h"
#include "water/wakes/shape.h"

/* The shape is one long chain of dependent operations, so this many vectors are interleaved.
 * Derivatives bring independent work of their own. */
#define INTERLEAVED_VECTORS (DUAL_PARTS == 1 ? 4 : 2)
#define FOR_EACH_INTERLEAVED(i) UNROLLED for (uint32_t i = 0; (i) < INTERLEAVED_VECTORS; (i)++)

/* The queue is emptied between runs, once it is this long. */
#define QUEUE_FLUSH_POINTS 512
/* There is room for one more run with its padding, and for the last group's padding. */
#define QUEUE_POINTS (QUEUE_FLUSH_POINTS + CULL_POINTS + (2 + INTERLEAVED_VECTORS) * LANE_COUNT)

/* Past the points that are culled come spare ones, which fill the unused lanes of a vector. */
#define SPARE_POINT CULL_POINTS
#define POINTS_WITH_SPARES (CULL_POINTS + LANE_COUNT)

/* It is four bytes long, so that one store fills many. */
typedef struct QueuedVector {
    uint16_t wake;
    bool own, plain; /* The second says that CASE_PLAIN will do. */
} QueuedVector;

typedef struct WakeQueue {
    _Alignas(VECTOR_BYTES) uint32_t points[QUEUE_POINTS]; /* Indices into the next two arrays. */
    float places[POINTS_WITH_SPARES][2];                  /* x and z */
    float sums[CARRIED_SUM_PARTS][POINTS_WITH_SPARES];
    QueuedVector vectors[QUEUE_POINTS / LANE_COUNT + LANE_COUNT];
    size_t count; /* Of the points, with their padding. */
} WakeQueue;

/* Queues at `end` the points from `first` on whose bits are set, and returns the new end. */
LANES_INLINE size_t queue_points(WakeQueue *queue, size_t end, uint32_t bits, int32_t first)
{
    ASSERT(end + LANE_COUNT <= QUEUE_POINTS);
    ints_store(queue->points + end, ints_of_set_bits(bits) + first);
    return end + count_lane_bits(bits);
}

LANES_INLINE void pad_queue(WakeQueue *queue, size_t at)
{
    ints_store(queue->points + at, ints_counting() + SPARE_POINT);
}

/* Assigns the points from the queue's count up to `end` to a wake, in whole vectors. */
LANES_INLINE void close_run(WakeQueue *queue, size_t end, QueuedVector run)
{
    pad_queue(queue, end);
    int32_t packed;
    _Static_assert(sizeof run == sizeof packed, "a run fills one lane");
    memcpy(&packed, &run, sizeof run);
    const size_t last = (end + LANE_COUNT - 1) / LANE_COUNT;
    size_t vector = queue->count / LANE_COUNT;
    do
        ints_store(queue->vectors + vector, ints_of(packed));
    while ((vector += LANE_COUNT) < last);
    queue->count = last * LANE_COUNT;
}

LANES_INLINE WakeColumn wake_of(const Wakes *wakes, QueuedVector vector, WakeCase allows)
{
    return (WakeColumn){&wakes->columns[vector.wake / MAX_LANES], vector.wake % MAX_LANES,
                        vector.own, allows};
}

/* `allows` and `one_wake` are constants. Vectors that have one wake share the loads of its terms.
 */
LANES_INLINE void shape_vectors(DualLanes *heights, const WakeQueue *queue, const Wakes *wakes,
                                size_t first, WakeCase allows, bool one_wake)
{
    WakeColumn wake[INTERLEAVED_VECTORS];
    WakeProjection onto[INTERLEAVED_VECTORS];
    FOR_EACH_INTERLEAVED(i)
    {
        const LanePairs at =
            lanes_load_pairs(queue->places[0], queue->points + (first + i) * LANE_COUNT, 2);
        wake[i] = wake_of(wakes, queue->vectors[one_wake ? first : first + i], allows);
        onto[i] = start_projection(wake[i], at.first, at.second);
    }
    UNROLLED
    for (uint32_t node = 1; node < WAKE_NODES; node++) {
        FOR_EACH_INTERLEAVED(i) blend_node(&onto[i], wake[i], node);
    }
    const AmplitudeTable *table = &wakes->amplitude;
    WakePlace place[INTERLEAVED_VECTORS];
    AmplitudeSum amplitude[INTERLEAVED_VECTORS];
    SectionPlace section[INTERLEAVED_VECTORS];
    DualLanes gain[INTERLEAVED_VECTORS];
    FOR_EACH_INTERLEAVED(i) place[i] = finish_projection(&onto[i], wake[i]);
    FOR_EACH_INTERLEAVED(i) amplitude[i] = start_amplitude(table, place[i].behind);
    FOR_EACH_INTERLEAVED(i) section[i] = place_in_section(place[i].behind, place[i].distance);
    UNROLLED
    for (uint32_t term = AMPLITUDE_TERMS - 1; term-- > 0;) {
        FOR_EACH_INTERLEAVED(i) add_amplitude_term(&amplitude[i], table, term);
    }
    FOR_EACH_INTERLEAVED(i) gain[i] = gain_at(wake[i], place[i].behind);
    FOR_EACH_INTERLEAVED(i)
    heights[i] = wake_height(wake_size(&place[i], &amplitude[i], gain[i]), &section[i]);
}

/* Picks the copy of shape_vectors() that does the least work. */
LANES_INLINE void shape_group(DualLanes *heights, const WakeQueue *queue, const Wakes *wakes,
                              size_t first)
{
    const QueuedVector *group = &queue->vectors[first];
    bool plain = true;
    FOR_EACH_INTERLEAVED(i) plain &= group[i].plain;
    /* A wake's own points follow its others, so the two ends of the group tell. */
    const QueuedVector *last = &group[INTERLEAVED_VECTORS - 1];
    const bool same_ends = last->wake == group->wake && last->own == group->own;
    const bool one_wake = same_ends && DUAL_PARTS == 1;
    if (plain && one_wake)
        shape_vectors(heights, queue, wakes, first, CASE_PLAIN, true);
    else if (plain)
        shape_vectors(heights, queue, wakes, first, CASE_PLAIN, false);
    else if (one_wake && !group->own)
        shape_vectors(heights, queue, wakes, first, CASE_BENT, true);
    else
        shape_vectors(heights, queue, wakes, first, CASE_ANY, false);
}

LANES_INLINE void add_to_sums(WakeQueue *queue, size_t vector, const DualLanes *heights)
{
    UNROLLED
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        const uint32_t point = queue->points[vector * LANE_COUNT + lane];
        FOR_EACH_SUM_PART(p) queue->sums[p][point] += in_lane(&heights->part[p], lane);
    }
}

/* Adds each queued point's wake to its sum, in the order of the queue, and empties the queue. It
 * must not be empty already. */
static void flush_queue(WakeQueue *queue, const Wakes *wakes)
{
    const size_t count = queue->count / LANE_COUNT;
    for (size_t spare = count; spare < count + INTERLEAVED_VECTORS - 1; spare++) {
        pad_queue(queue, spare * LANE_COUNT);
        queue->vectors[spare] = queue->vectors[count - 1];
    }
    for (size_t first = 0; first < count; first += INTERLEAVED_VECTORS) {
        DualLanes heights[INTERLEAVED_VECTORS];
        shape_group(heights, queue, wakes, first);
        for (size_t i = 0; i < min_size(count - first, INTERLEAVED_VECTORS); i++)
            add_to_sums(queue, first + i, &heights[i]);
    }
    queue->count = 0;
}

#endif
