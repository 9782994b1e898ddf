/* The kernel of the wakeless surface.
 *
 * A feature is skipped for a vector only when it would add zero to every lane. That changes no bit
 * but the sign of a zero, which is lost in a sum that starts from +0. So a point never depends on
 * its company.
 */
#ifndef HSIM_WATER_SAMPLE_SEA_H
#define HSIM_WATER_SAMPLE_SEA_H

#include "water/kernels.h"
#include "water/sample_ridges.h"

typedef struct Block {
    uint32_t count;
    Spot spots[BLOCK_VECTORS];
    Swell swells[BLOCK_VECTORS];
    Dual others[BLOCK_VECTORS]; /* The height of all but the swell. */
} Block;

/* How far past the sides of a zone's rectangle, squared. */
LANES_INLINE Dual outside_zone(const Zone *zone, const Spot *spot)
{
    const Dual x = dual_plane(spot->x - zone->x, 1.0f, 0.0f, 0.0f);
    const Dual z = dual_plane(spot->z - zone->z, 0.0f, 1.0f, 0.0f);
    const Dual across = dual_abs(dual_dot(x, z, zone->yaw_cos, -zone->yaw_sin));
    const Dual along = dual_abs(dual_dot(x, z, zone->yaw_sin, zone->yaw_cos));
    return dual_length_squared(dual_positive(dual_offset(across, lanes_of(-zone->half_width))),
                               dual_positive(dual_offset(along, lanes_of(-zone->half_depth))));
}

LANES_INLINE Mask in_reach_of(const Zone *zone, Dual outside_squared)
{
    return MASK_OF(value_of(outside_squared) < zone->blend_radius * zone->blend_radius);
}

LANES_INLINE Dual zone_weight(const Zone *zone, const Spot *spot)
{
    const Dual outside = outside_zone(zone, spot);
    const Dual inward = dual_linear(dual_sqrt(outside), -1.0f / zone->blend_radius, 1.0f);
    return dual_smoothstep(dual_select(in_reach_of(zone, outside), inward, dual_constant(0.0f)));
}

LANES_INLINE void cross_fade(Swell *swell, const Swell *own, const Bank *bank, Dual weight)
{
    const float cos = bank->turn_cos / bank->freq_mult;
    const float sin = bank->turn_sin / bank->freq_mult;
    const Dual shift_x = dual_dot(own->shift_x, own->shift_z, cos, -sin);
    const Dual shift_z = dual_dot(own->shift_x, own->shift_z, sin, cos);
    swell->height = dual_lerp(swell->height, dual_scale(own->height, bank->height_mult), weight);
    swell->shift_x = dual_lerp(swell->shift_x, shift_x, weight);
    swell->shift_z = dual_lerp(swell->shift_z, shift_z, weight);
}

static void apply_zone(Block *block, const SeaFrame *frame, uint32_t index)
{
    const Zone *zone = &frame->sea->zones[index];
    uint32_t reached[BLOCK_VECTORS];
    Spot spots[BLOCK_VECTORS];
    uint32_t count = 0;
    for (uint32_t v = 0; v < block->count; v++) {
        if (any(in_reach_of(zone, outside_zone(zone, &block->spots[v])))) {
            spots[count] = block->spots[v];
            reached[count++] = v;
        }
    }
    if (count == 0)
        return;

    const uint32_t bank = 1 + index;
    Swell own[BLOCK_VECTORS];
    sample_bank(own, frame, bank, spots, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t v = reached[i];
        const Dual weight = zone_weight(zone, &spots[i]);
        cross_fade(&block->swells[v], &own[i], &frame->sea->banks[bank], weight);
        block->others[v] = dual_add(block->others[v], dual_gain(weight, frame->banks[bank].surge));
    }
}

static void apply_shore(Block *block, const SeaFrame *frame)
{
    for (uint32_t v = 0; v < block->count; v++) {
        Spot *spot = &block->spots[v];
        spot->shoaling = sample_shore(&block->others[v], frame, spot->x, spot->z);
    }
}

static void apply_stamp(Block *block, const SeaFrame *frame, const StampFrame *stamp)
{
    for (uint32_t v = 0; v < block->count; v++)
        add_stamp(&block->others[v], frame, stamp, &block->spots[v], &block->swells[v]);
}

static void apply_ring(Block *block, const RingFrame *ring)
{
    for (uint32_t v = 0; v < block->count; v++)
        add_ring(&block->others[v], ring, &block->spots[v], &block->swells[v]);
}

LANES_INLINE void load_block(Block *block, const WaterPoints *points, size_t first)
{
    uint32_t v = 0;
    for (size_t at = first; at < points->count && v < BLOCK_VECTORS; at += LANE_COUNT, v++) {
        block->spots[v].x = lanes_load_some(points->x + at, points->count - at);
        block->spots[v].z = lanes_load_some(points->z + at, points->count - at);
        block->spots[v].shoaling = dual_constant(1.0f);
        block->others[v] = dual_constant(0.0f);
    }
    block->count = v;
}

LANES_INLINE void store_block(const Block *block, Changing level, const WaterPoints *points,
                              size_t first)
{
    float *const outputs[] = {points->height, points->slope_x, points->slope_z, points->rate};
    for (uint32_t v = 0; v < block->count; v++) {
        const size_t at = first + (size_t)v * LANE_COUNT;
        const Dual height =
            dual_add(dual_add(block->others[v], dual_of(level)), block->swells[v].height);
        FOR_EACH_PART(p)
        {
            if (outputs[p])
                lanes_store_some(outputs[p] + at, height.part[p], points->count - at);
        }
    }
}

static void sample_sea(const SeaFrame *frame, const WaterPoints *points)
{
    const Sea *sea = frame->sea;
    for (size_t first = 0; first < points->count; first += (size_t)BLOCK_VECTORS * LANE_COUNT) {
        Block block;
        load_block(&block, points, first);
        if (sea->shore.depth)
            apply_shore(&block, frame);
        /* A lone vector waits on each step in turn, so it gets a copy that stays in registers. */
        if (block.count == 1)
            sample_spots(block.swells, frame, 0, block.spots, 1);
        else
            sample_bank(block.swells, frame, 0, block.spots, block.count);
        for (uint32_t i = 0; i < sea->def.zone_count; i++)
            apply_zone(&block, frame, i);
        for (uint32_t i = 0; i < frame->stamp_count; i++)
            apply_stamp(&block, frame, &frame->stamps[i]);
        for (uint32_t i = 0; i < frame->ring_count; i++)
            apply_ring(&block, &frame->rings[i]);
        store_block(&block, frame->level, points, first);
    }
}

#endif
