/* The water as a block of numbers for the shader. */
#include "render/water_view.h"

_Static_assert(HSIM_SHORE_TEXTURE_WIDTH == SHORE_CELLS &&
                   HSIM_SHORE_TEXTURE_HEIGHT == 2 * SHORE_CELLS,
               "the texture is the shore's two fields, one after the other");

static HsimBlockWave block_wave(const WaveNumber *number, const WaveFrame *wave)
{
    return (HsimBlockWave){
        number->x,           number->z,           number->cell_x,        number->cell_z,
        wave->pinch_x.value, wave->pinch_z.value, wave->amplitude.value, 0.0f};
}

static double turns_along(float distance, float per_metre, float per_cell)
{
    const float cells = round_f(distance / PHASE_CELL_M);
    return (double)cells * (double)per_cell +
           (double)(distance - cells * PHASE_CELL_M) * (double)per_metre;
}

/* A zone's phases are given at its centre, so that the shader can turn small offsets from there. */
static HsimBlockBank block_bank(const SeaFrame *frame, uint32_t index)
{
    const SeaZone zone = index > 0 ? frame->sea->zones[index - 1] : (SeaZone){0};
    const WaveBank *bank = &frame->sea->banks[index];
    HsimBlockBank made = {
        .x = zone.x,
        .z = zone.z,
        .yaw_cos = zone.yaw_cos,
        .yaw_sin = zone.yaw_sin,
        .half_width = zone.half_width,
        .half_depth = zone.half_depth,
        .blend_radius = zone.blend_radius,
        .surge = frame->banks[index].surge.value,
        .turn_cos = bank->turn_cos * bank->freq_mult,
        .turn_sin = bank->turn_sin * bank->freq_mult,
        .height_mult = bank->height_mult,
        .steepness = frame->banks[index].pinch.value,
    };
    for (uint32_t i = 0; i < frame->sea->def.wave_count; i++) {
        const WaveNumber *k = &bank->numbers[i];
        made.phases[i] = (float)wrap_turns((double)frame->banks[index].phases[i] +
                                           turns_along(zone.x, k->x, k->cell_x) +
                                           turns_along(zone.z, k->z, k->cell_z));
    }
    return made;
}

static HsimBlockStamp block_stamp(const Sea *sea, const StampFrame *pulse)
{
    const SeaStamp *stamp = &sea->stamps[pulse->index];
    return (HsimBlockStamp){stamp->x,          stamp->z,     stamp->along_x,   stamp->along_z,
                            stamp->length,     stamp->width, stamp->amplitude, pulse->crest.value,
                            pulse->life.value, {0}};
}

static void fill_shore(HsimWaterBlock *block, const Shore *shore, const ShoreFrame *frame)
{
    block->has_shore = 1;
    block->shore_x = shore->origin_x;
    block->shore_z = shore->origin_z;
    block->shore_cell_x = shore->cell_x;
    block->shore_cell_z = shore->cell_z;
    block->tide = frame->tide.value;
    block->breaking_gain = frame->gain_per_m.value;
    block->surf_amplitude = frame->surf_amplitude.value;
    block->surf_phase = frame->surf_phase.value;
    block->surf_strength = frame->surf_strength;
}

/* The box around the discs that hold a wake, however its trail bends (wakes/layout_kernel.c). */
static void fit_box(HsimBlockTrail *made, const Trail *trail)
{
    made->min_x = made->max_x = trail->x[0];
    made->min_z = made->max_z = trail->z[0];
    for (uint32_t i = 0; i < HSIM_TRAIL_POINTS; i++) {
        const float radius = hypot_f(wake_reach(TRAIL_SPACING_M * (float)i), WAKE_NODE_SPACING_M);
        made->min_x = min_f(made->min_x, trail->x[i] - radius);
        made->min_z = min_f(made->min_z, trail->z[i] - radius);
        made->max_x = max_f(made->max_x, trail->x[i] + radius);
        made->max_z = max_f(made->max_z, trail->z[i] + radius);
    }
}

static void fill_trail(HsimBlockTrail *made, const Trail *trail, const LayoutKernels *layout)
{
    HsimTrail seen;
    hsim_trail_describe(trail, &seen);
    *made = (HsimBlockTrail){.source_x = seen.source.x,
                             .source_z = seen.source.z,
                             .velocity_x = seen.source.velocity_x,
                             .velocity_z = seen.source.velocity_z,
                             .weight = seen.source.weight,
                             .point_count = seen.point_count};
    for (uint32_t i = 0; i < seen.point_count; i++) {
        const HsimTrailPoint *point = &seen.points[i];
        made->points[i] = (HsimBlockTrailPoint){point->x, point->z, point->behind, point->age};
        made->strengths[i] = point->strength;
    }
    if (layout->has_gain(trail))
        made->tail = min_f(seen.points[0].behind, WAKE_LENGTH_M);
    if (trail_is_laid(trail))
        fit_box(made, trail);
}

void hsim_view_fill_block(const WaterView *view, HsimWaterBlock *block)
{
    const SeaFrame *frame = &view->water.frame;
    const Sea *sea = frame->sea;
    memset(block, 0, offsetof(HsimWaterBlock, trails));
    block->wave_count = sea->def.wave_count;
    block->zone_count = sea->def.zone_count;
    block->stamp_count = frame->stamp_count;
    block->trail_count = view->live->count;
    block->level = frame->level.value;
    block->scallop_phase = frame->scallop_phase;
    if (sea->shore.depth)
        fill_shore(block, &sea->shore, &frame->shore);
    for (uint32_t i = 0; i < block->wave_count; i++)
        block->waves[i] = block_wave(&sea->banks[0].numbers[i], &frame->waves[i]);
    for (uint32_t i = 0; i <= block->zone_count; i++)
        block->banks[i] = block_bank(frame, i);
    for (uint32_t i = 0; i < block->stamp_count; i++)
        block->stamps[i] = block_stamp(sea, &frame->stamps[i]);
    for (uint32_t i = 0; i < frame->ring_count; i++) {
        const RingFrame *ring = &frame->rings[i];
        if (maker_is_visible(frame->filters, ring->maker))
            block->rings[block->ring_count++] =
                (HsimBlockRing){ring->x, ring->z, ring->radius.value, ring->height.value};
    }
    for (uint32_t i = 0; i < block->trail_count; i++) {
        const Trail trail = view_trail(view, i);
        fill_trail(&block->trails[i], &trail, view->water.layout);
    }
}
