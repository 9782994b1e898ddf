/* The queue of points that lie inside wedges. They are packed into vectors, each of which has one
 * wake, so that the shape is computed on full vectors with no gathers. */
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

typedef struct QueuedVector {
    uint8_t wake;
    bool own, plain; /* As in WakeColumn. */
    uint8_t count;   /* Of the lanes in use. */
} QueuedVector;

typedef struct WakeQueue {
    /* First the x and z of each point, which its height and slopes then replace. */
    _Alignas(VECTOR_BYTES) float values[DUAL_PARTS == 1 ? 2 : WATER_SUM_PARTS][QUEUE_POINTS];
    int32_t point[QUEUE_POINTS]; /* An index into `sums`. */
    QueuedVector vectors[QUEUE_POINTS / LANE_COUNT];
    size_t count; /* Of the points, with their padding. */
    float *sums[WATER_SUM_PARTS];
} WakeQueue;

/* Queues the lanes whose bits are set at `end`, and returns the new end. */
LANES_INLINE size_t queue_lanes(WakeQueue *queue, size_t end, uint32_t bits, Lanes x, Lanes z,
                                IntLanes first_point)
{
    ASSERT(end + LANE_COUNT <= QUEUE_POINTS);
    const IntLanes order = ints_of_set_bits(bits);
    lanes_store(queue->values[0] + end, lanes_permute(x, order));
    lanes_store(queue->values[1] + end, lanes_permute(z, order));
    ints_store(queue->point + end, order + first_point);
    return end + count_lane_bits(bits);
}

LANES_INLINE void pad_queue(WakeQueue *queue, size_t at)
{
    lanes_store(queue->values[0] + at, lanes_of(0.0f));
    lanes_store(queue->values[1] + at, lanes_of(0.0f));
}

/* Assigns the points from the queue's count up to `end` to a wake, in whole vectors. */
LANES_INLINE void close_run(WakeQueue *queue, size_t end, QueuedVector run)
{
    pad_queue(queue, end);
    size_t at = queue->count;
    for (; at < end; at += LANE_COUNT) {
        run.count = (uint8_t)min_size(end - at, LANE_COUNT);
        queue->vectors[at / LANE_COUNT] = run;
    }
    queue->count = at;
}

LANES_INLINE WakeColumn wake_of(const Wakes *wakes, QueuedVector vector, bool plain)
{
    return (WakeColumn){&wakes->columns[vector.wake / MAX_LANES], vector.wake % MAX_LANES,
                        vector.own, plain};
}

/* `plain` and `one_wake` are constants. Vectors that have one wake share the loads of its terms. */
LANES_INLINE void shape_vectors(WakeQueue *queue, const Wakes *wakes, size_t first, bool plain,
                                bool one_wake)
{
    WakeColumn wake[INTERLEAVED_VECTORS];
    WakeProjection onto[INTERLEAVED_VECTORS];
    FOR_EACH_INTERLEAVED(i)
    {
        const size_t at = (first + i) * LANE_COUNT;
        wake[i] = wake_of(wakes, queue->vectors[one_wake ? first : first + i], plain);
        onto[i] = start_projection(wake[i], lanes_load(queue->values[0] + at),
                                   lanes_load(queue->values[1] + at));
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
    {
        const DualLanes height =
            wake_height(wake_size(&place[i], &amplitude[i], gain[i]), &section[i]);
        FOR_EACH_SUM_PART(p)
        lanes_store(queue->values[p] + (first + i) * LANE_COUNT, height.part[p]);
    }
}

/* Picks the copy of shape_vectors() that does the least work. */
LANES_INLINE void shape_group(WakeQueue *queue, const Wakes *wakes, size_t first)
{
    const QueuedVector *group = &queue->vectors[first];
    bool plain = true;
    FOR_EACH_INTERLEAVED(i) plain &= group[i].plain;
    /* A wake's own points follow its others, so the two ends of the group tell. */
    const QueuedVector *last = &group[INTERLEAVED_VECTORS - 1];
    const bool same_ends = last->count > 0 && last->wake == group->wake && last->own == group->own;
    const bool one_wake = same_ends && DUAL_PARTS == 1;
    if (plain && one_wake)
        shape_vectors(queue, wakes, first, true, true);
    else if (plain)
        shape_vectors(queue, wakes, first, true, false);
    else if (one_wake)
        shape_vectors(queue, wakes, first, false, true);
    else
        shape_vectors(queue, wakes, first, false, false);
}

LANES_INLINE void add_to_sums(const WakeQueue *queue, size_t at)
{
    FOR_EACH_SUM_PART(p)
    queue->sums[p][queue->point[at]] += queue->values[p][at];
}

LANES_INLINE void scatter_vector(const WakeQueue *queue, size_t vector)
{
    const uint32_t count = queue->vectors[vector].count;
    if (count == LANE_COUNT) {
        UNROLLED
        for (uint32_t i = 0; i < LANE_COUNT; i++)
            add_to_sums(queue, vector * LANE_COUNT + i);
    } else {
        for (uint32_t i = 0; i < count; i++)
            add_to_sums(queue, vector * LANE_COUNT + i);
    }
}

/* Adds each queued point's wake to its sum, in the order of the queue, and empties the queue. */
static void flush_queue(WakeQueue *queue, const Wakes *wakes)
{
    size_t count = queue->count / LANE_COUNT;
    for (; count % INTERLEAVED_VECTORS != 0; count++) {
        pad_queue(queue, count * LANE_COUNT);
        queue->vectors[count] = (QueuedVector){.plain = true};
    }
    for (size_t first = 0; first < count; first += INTERLEAVED_VECTORS)
        shape_group(queue, wakes, first);
    for (size_t vector = 0; vector < count; vector++)
        scatter_vector(queue, vector);
    queue->count = 0;
}

#endif
