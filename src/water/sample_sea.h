/* Sampling the surface without its wakes.
 *
 * A feature is skipped for a vector only when it would add zero to every lane. That changes no bit
 * but the sign of a zero, which is lost in a sum that starts from +0. So a point gives the same
 * bits whichever other points share its vector.
 */
#ifndef HSIM_WATER_SAMPLE_SEA_H
#define HSIM_WATER_SAMPLE_SEA_H

#include "water/wakes/cap.h"
#include "water/wakes/owner_lanes.h"
#include "water/waves/ridges.h"
#include "water/waves/zones.h"

typedef struct SeaBatch {
    uint32_t count;
    WavePoints vectors[BATCH_VECTORS];
    WaveSum swells[BATCH_VECTORS];
    DualLanes others[BATCH_VECTORS]; /* The height of all but the swell. */
} SeaBatch;

static void apply_zone(SeaBatch *batch, const SeaFrame *frame, uint32_t index)
{
    const SeaZone *zone = &frame->sea->zones[index];
    uint32_t reached[BATCH_VECTORS];
    WavePoints vectors[BATCH_VECTORS];
    uint32_t count = 0;
    for (uint32_t v = 0; v < batch->count; v++) {
        if (mask_any(in_reach_of(zone, outside_zone(zone, &batch->vectors[v])))) {
            vectors[count] = batch->vectors[v];
            reached[count++] = v;
        }
    }
    if (count == 0)
        return;

    const uint32_t bank = 1 + index;
    WaveSum own[BATCH_VECTORS];
    sample_bank(own, frame, bank, vectors, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t v = reached[i];
        const DualLanes weight = zone_weight(zone, &vectors[i]);
        cross_fade(&batch->swells[v], &own[i], &frame->sea->banks[bank], weight);
        batch->others[v] =
            duals_add(batch->others[v], duals_gain(weight, frame->banks[bank].surge));
    }
}

/* The reads of the field have loops of their own, so that their misses of the cache overlap. */
static void apply_shore(SeaBatch *batch, const SeaFrame *frame)
{
    WavePoints *vectors = batch->vectors;
    DualLanes depths[BATCH_VECTORS], distances[BATCH_VECTORS];
    for (uint32_t v = 0; v < batch->count; v++)
        depths[v] = shoaling_depth(frame, vectors[v].x, vectors[v].z);
    uint32_t in_surf = 0;
    for (uint32_t v = 0; v < batch->count; v++) {
        if (mask_any(MASK_OF(duals_value(depths[v]) < SHOAL_DEPTH_M)))
            vectors[v].shoaling = shoaling_at(&frame->shore, depths[v]);
        in_surf |= (uint32_t)mask_any(MASK_OF(duals_value(depths[v]) < SURF_DEPTH_M)) << v;
    }
    for (uint32_t bits = in_surf; bits; bits &= bits - 1) {
        const uint32_t v = lowest_bit(bits);
        distances[v] = distance_from_land(&frame->sea->shore, vectors[v].x, vectors[v].z);
    }
    for (uint32_t bits = in_surf; bits; bits &= bits - 1) {
        const uint32_t v = lowest_bit(bits);
        batch->others[v] =
            duals_add(batch->others[v], breakers_at(&frame->shore, depths[v], distances[v]));
    }
}

static void apply_stamp(SeaBatch *batch, const SeaFrame *frame, const StampFrame *stamp)
{
    for (uint32_t v = 0; v < batch->count; v++)
        add_stamp(&batch->others[v], frame, stamp, &batch->vectors[v], &batch->swells[v]);
}

/* Rings are taken this many at a time, so that a word has a bit for each at each vector. */
#define RINGS_AT_ONCE 6
_Static_assert(RINGS_AT_ONCE *BATCH_VECTORS <= 64, "the bits fit");

/* Bit i BATCH_VECTORS + v says whether ring i reaches vector v. */
LANES_INLINE uint64_t find_ring_visits(const SeaBatch *batch, const RingFrame *rings, size_t count)
{
    uint64_t visits = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t reached = 0;
        for (uint32_t v = 0; v < batch->count; v++) {
            const DualLanes squared = from_ring(&rings[i], &batch->vectors[v], &batch->swells[v]);
            reached |= (uint32_t)mask_any(within_ring(&rings[i], squared)) << v;
        }
        visits |= (uint64_t)reached << i * BATCH_VECTORS;
    }
    return visits;
}

/* A ring's height is a long chain of dependent operations. The processor overlaps those of several
 * visits only if the chain is cut in two, and no branch waits for it. */
LANES_INLINE void add_rings(DualLanes *sums, const RingFrame *rings, size_t count,
                            const SeaBatch *batch, const HsimFilter *filters,
                            const WaterPoints *points, size_t first)
{
    const uint64_t visits = find_ring_visits(batch, rings, count);
    DualLanes widths[RINGS_AT_ONCE * BATCH_VECTORS];
    for (uint64_t bits = visits; bits; bits &= bits - 1) {
        const size_t visit = lowest_bit(bits), v = visit % BATCH_VECTORS;
        const RingFrame *ring = &rings[visit / BATCH_VECTORS];
        widths[visit] =
            widths_from_ring(ring, from_ring(ring, &batch->vectors[v], &batch->swells[v]));
    }
    for (uint64_t bits = visits; bits; bits &= bits - 1) {
        const size_t visit = lowest_bit(bits), v = visit % BATCH_VECTORS;
        const RingFrame *ring = &rings[visit / BATCH_VECTORS];
        DualLanes height = duals_gain(ring_shape(widths[visit]), ring->height);
        if (UNLIKELY(filters)) {
            const IntLanes owners = owners_at(points, first + v * LANE_COUNT);
            height = duals_select(owners_feel(filters, owners, ring->maker), height,
                                  duals_constant(0.0f));
        }
        sums[v] = duals_add(sums[v], height);
    }
}

/* Also stores the sum of the rings, because the wakes that are added later share their cap. */
static void apply_rings(SeaBatch *batch, const SeaFrame *frame, const WaterPoints *points,
                        size_t first)
{
    DualLanes sums[BATCH_VECTORS];
    for (uint32_t v = 0; v < batch->count; v++)
        sums[v] = duals_constant(0.0f);
    for (size_t i = 0; i < frame->ring_count; i += RINGS_AT_ONCE)
        add_rings(sums, &frame->rings[i], min_size(frame->ring_count - i, RINGS_AT_ONCE), batch,
                  frame->filters, points, first);
    for (uint32_t v = 0; v < batch->count; v++) {
        const WavePoints *vector = &batch->vectors[v];
        const size_t at = first + (size_t)v * LANE_COUNT;
        FOR_EACH_SUM_PART(p)
        lanes_store_some(water_ring_sums(points, p) + at, sums[v].part[p], points->count - at);
        batch->others[v] = duals_add(
            batch->others[v], faded_in_shallows(capped(sums[v]), frame, vector->x, vector->z));
    }
}

LANES_INLINE void load_batch(SeaBatch *batch, const WaterPoints *points, size_t first)
{
    uint32_t v = 0;
    for (size_t at = first; at < points->count && v < BATCH_VECTORS; at += LANE_COUNT, v++) {
        batch->vectors[v].x = lanes_load_some(points->x + at, points->count - at);
        batch->vectors[v].z = lanes_load_some(points->z + at, points->count - at);
        batch->vectors[v].shoaling = duals_constant(1.0f);
        batch->others[v] = duals_constant(0.0f);
    }
    batch->count = v;
}

LANES_INLINE void store_batch(const SeaBatch *batch, Dual level, const WaterPoints *points,
                              size_t first)
{
    float *const outputs[] = {[DUAL_VALUE] = points->height,
                              [DUAL_DX] = points->slope_x,
                              [DUAL_DZ] = points->slope_z,
                              [DUAL_DT] = points->rate};
    for (uint32_t v = 0; v < batch->count; v++) {
        const size_t at = first + (size_t)v * LANE_COUNT;
        const DualLanes height =
            duals_add(duals_add(batch->others[v], duals_of(level)), batch->swells[v].height);
        FOR_EACH_PART(p)
        {
            if (outputs[p])
                lanes_store_some(outputs[p] + at, height.part[p], points->count - at);
        }
    }
}

/* A particle of water keeps its rest point, which is point - shift(point, time). So its velocity v
 * solves (I - gradient of shift) v = rate of shift. A zone's narrow rim can make that singular, and
 * the velocity then fades. */
static void store_flow(const SeaBatch *batch, const WaterPoints *points, size_t first)
{
    for (uint32_t v = 0; v < batch->count; v++) {
        const DualLanes x = batch->swells[v].shift_x, z = batch->swells[v].shift_z;
        const Lanes xx = 1.0f - duals_part(x, DUAL_DX), xz = duals_part(x, DUAL_DZ);
        const Lanes zx = duals_part(z, DUAL_DX), zz = 1.0f - duals_part(z, DUAL_DZ);
        const Lanes det = xx * zz - xz * zx;
        const Lanes inverse_det = det / lanes_at_least(det * det, MIN_JACOBIAN * MIN_JACOBIAN);
        const Lanes rate_x = duals_part(x, DUAL_DT), rate_z = duals_part(z, DUAL_DT);
        const size_t at = first + (size_t)v * LANE_COUNT;
        lanes_store_some(points->flow_x + at, (zz * rate_x + xz * rate_z) * inverse_det,
                         points->count - at);
        lanes_store_some(points->flow_z + at, (zx * rate_x + xx * rate_z) * inverse_det,
                         points->count - at);
    }
}

static void sample_sea(const SeaFrame *frame, const WaterPoints *points)
{
    const Sea *sea = frame->sea;
    for (size_t first = 0; first < points->count; first += (size_t)BATCH_VECTORS * LANE_COUNT) {
        SeaBatch batch;
        load_batch(&batch, points, first);
        if (sea->shore.depth)
            apply_shore(&batch, frame);
        /* One vector alone is bound by latency, so it gets an inlined copy that uses registers. */
        InverseMap only;
        if (batch.count == 1)
            sample_bank_inline(batch.swells, &only, frame, 0, batch.vectors, 1);
        else
            sample_bank(batch.swells, frame, 0, batch.vectors, batch.count);
        for (uint32_t i = 0; i < sea->def.zone_count; i++)
            apply_zone(&batch, frame, i);
        for (uint32_t i = 0; i < frame->stamp_count; i++)
            apply_stamp(&batch, frame, &frame->stamps[i]);
        if (frame->ring_count > 0)
            apply_rings(&batch, frame, points, first);
        store_batch(&batch, frame->level, points, first);
        if (DUAL_PARTS > DUAL_DZ && points->flow_x)
            store_flow(&batch, points, first);
    }
}

#endif
