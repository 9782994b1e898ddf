/* The queue of points that lie inside wedges. They are packed into vectors, each of which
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
#define QUEUE_FLUSH_POINTS 256
/* There is room for one more run with its padding, and for the last group's padding. */
#define QUEUE_POINTS (QUEUE_FLUSH_POINTS + CULL_POINTS + (2 + INTERLEAVED_VECTORS) * LANE_COUNT)

/* The points that are culled at once, and the sums of their wakes. */
typedef struct WakePoints {
    _Alignas(VECTOR_BYTES) float x[CULL_POINTS];
    float z[CULL_POINTS];
    int32_t owner[CULL_POINTS];
    float sums[CARRIED_SUM_PARTS][CULL_POINTS];
} WakePoints;

/* It is four bytes long, so that one store fills many. */
typedef struct QueuedVector {
    uint16_t wake;
    bool own, plain; /* The second says that CASE_PLAIN will do. */
} QueuedVector;

/* Some lanes of a vector of WakePoints, and where they lie in the queue. */
typedef struct QueuedLanes {
    uint16_t first_point, bits, place;
} QueuedLanes;

typedef struct WakeQueue {
    _Alignas(VECTOR_BYTES) union {
        struct {
            float x[QUEUE_POINTS], z[QUEUE_POINTS];
        };
        float heights[CARRIED_SUM_PARTS][QUEUE_POINTS]; /* Each takes its point's place. */
    };
    QueuedVector vectors[QUEUE_POINTS / LANE_COUNT + LANE_COUNT];
    QueuedLanes sources[QUEUE_FLUSH_POINTS + 2 * CULL_POINTS / LANE_COUNT];
} WakeQueue;

/* How full a queue is. It is kept apart, so that it can stay in registers. */
typedef struct QueueEnd {
    size_t points; /* With their padding. */
    size_t sources;
} QueueEnd;

/* Queues the points from `first` on whose bits are set. */
LANES_INLINE void queue_points(WakeQueue *queue, QueueEnd *end, const WakePoints *points,
                               size_t first, uint32_t bits)
{
    ASSERT(end->points + LANE_COUNT <= QUEUE_POINTS && end->sources < COUNT_OF(queue->sources));
    lanes_store(queue->x + end->points, lanes_compress(points->x + first, bits));
    lanes_store(queue->z + end->points, lanes_compress(points->z + first, bits));
    queue->sources[end->sources++] =
        (QueuedLanes){(uint16_t)first, (uint16_t)bits, (uint16_t)end->points};
    end->points += count_lane_bits(bits);
}

/* Spare lanes hold the origin. */
LANES_INLINE void pad_queue(WakeQueue *queue, size_t at)
{
    lanes_store(queue->x + at, lanes_of(0.0f));
    lanes_store(queue->z + at, lanes_of(0.0f));
}

/* Assigns the points from `start` on to a wake, in whole vectors. */
LANES_INLINE void close_run(WakeQueue *queue, size_t start, QueueEnd *end, QueuedVector run)
{
    pad_queue(queue, end->points);
    int32_t packed;
    _Static_assert(sizeof run == sizeof packed, "a run fills one lane");
    memcpy(&packed, &run, sizeof run);
    const size_t last = (end->points + LANE_COUNT - 1) / LANE_COUNT;
    size_t vector = start / LANE_COUNT;
    do
        ints_store(queue->vectors + vector, ints_of(packed));
    while ((vector += LANE_COUNT) < last);
    end->points = last * LANE_COUNT;
}

LANES_INLINE WakeColumn wake_of(const Wakes *wakes, QueuedVector vector, WakeCase allows)
{
    return (WakeColumn){&wakes->columns[vector.wake / MAX_LANES], vector.wake % MAX_LANES,
                        vector.own, allows};
}

/* `allows` and `one_wake` are constants. Vectors that have one wake share the loads of its terms.
 */
LANES_INLINE void shape_vectors(WakeQueue *queue, const Wakes *wakes, size_t first, WakeCase allows,
                                bool one_wake)
{
    WakeColumn wake[INTERLEAVED_VECTORS];
    WakeProjection onto[INTERLEAVED_VECTORS];
    FOR_EACH_INTERLEAVED(i)
    {
        const size_t at = (first + i) * LANE_COUNT;
        wake[i] = wake_of(wakes, queue->vectors[one_wake ? first : first + i], allows);
        onto[i] = start_projection(wake[i], lanes_load(queue->x + at), lanes_load(queue->z + at));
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
        lanes_store(queue->heights[p] + (first + i) * LANE_COUNT, height.part[p]);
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
    const bool same_ends = last->wake == group->wake && last->own == group->own;
    const bool one_wake = same_ends && DUAL_PARTS == 1;
    if (plain && one_wake)
        shape_vectors(queue, wakes, first, CASE_PLAIN, true);
    else if (plain)
        shape_vectors(queue, wakes, first, CASE_PLAIN, false);
    else if (one_wake && !group->own)
        shape_vectors(queue, wakes, first, CASE_BENT, true);
    else
        shape_vectors(queue, wakes, first, CASE_ANY, false);
}

/* Adds each queued point's wake to its sum, in the order of the queue, which must not be empty. */
static void flush_queue(WakeQueue *queue, QueueEnd end, const Wakes *wakes, WakePoints *points)
{
    const size_t count = end.points / LANE_COUNT;
    for (size_t spare = count; spare < count + INTERLEAVED_VECTORS - 1; spare++) {
        pad_queue(queue, spare * LANE_COUNT);
        queue->vectors[spare] = queue->vectors[count - 1];
    }
    for (size_t first = 0; first < count; first += INTERLEAVED_VECTORS)
        shape_group(queue, wakes, first);
    for (size_t i = 0; i < end.sources; i++) {
        const QueuedLanes source = queue->sources[i];
        FOR_EACH_SUM_PART(p)
        {
            float *sums = points->sums[p] + source.first_point;
            lanes_store(sums, lanes_load(sums) +
                                  lanes_expand(queue->heights[p] + source.place, source.bits));
        }
    }
}

#endif
