/* What a host's renderer needs to draw, at any frame rate, the very water that the bikes feel.
 *
 * A `blend` is a time between two ticks, from 0 (the tick before) to 1 (the world as it is).
 * Nothing here changes a world. */
#ifndef HOVERSIM_RENDER_H
#define HOVERSIM_RENDER_H

#include "base.h"
#include "sea.h"

HSIM_BEGIN_DECLS

/** Turns frame times into whole ticks and a blend. */
typedef struct HsimClock {
    uint32_t tick_rate;
    /** The most ticks for one frame, a quarter of a second's by default. Time beyond that is
     * dropped, so a stall is not followed by a spiral of catching up. */
    uint32_t max_ticks;
    double pending; /**< the part of a tick that is left over */
    float blend;    /**< at which to draw this frame */
} HsimClock;

/** A clock for a world of that tick rate. */
HSIM_API HsimClock hsim_clock(uint32_t tick_rate);

/** Takes in the seconds since the last frame, sets `blend`, and returns the ticks to run. A time
 * that is negative or NaN counts as 0. */
HSIM_API uint32_t hsim_clock_advance(HsimClock *clock, double frame_time);

/** A bike's pose at `blend`. A teleport or a respawn is not smeared across the tick. */
HSIM_API HsimStatus hsim_bike_get_blended_pose(const HsimWorld *world, HsimBikeId bike, float blend,
                                               HsimPose *pose);

/** Points at (origin_x + column * step_x, origin_z + row * step_z). */
typedef struct HsimGrid {
    float origin_x, origin_z;
    float step_x, step_z;
    uint32_t columns, rows;
} HsimGrid;

/** Samples the water, wakes included, at each point of a grid, into [row * columns + column].
 * `normals` may be NULL, which is quicker. At a blend of 1 the bits are hsim_water_samples()'s.
 *
 * @return HSIM_ERROR_LIMIT if the grid reaches beyond HSIM_WORLD_LIMIT_M.
 */
HSIM_API HsimStatus hsim_water_fill_grid(const HsimWorld *world, float blend, const HsimGrid *grid,
                                         float *heights, HsimVec3 *normals, HsimError *error);

/* The water block. Each line of members below is 16 bytes, so the layout is the same in C, std140
 * and std430. hoversim_water.glsl declares it for a shader. Phases are in turns. */

/** One wave of the open sea. */
typedef struct HsimBlockWave {
    float number_x, number_z, cell_x, cell_z; /**< turns per metre, and per 512 m less whole ones */
    float pinch_x, pinch_z, amplitude, unused; /**< m */
} HsimBlockWave;

/** The waves as they run in the open or in a zone: the same ones, turned and scaled. */
typedef struct HsimBlockBank {
    float x, z, yaw_cos, yaw_sin;                      /**< the zone's place */
    float half_width, half_depth, blend_radius, surge; /**< m */
    float turn_cos, turn_sin, height_mult, steepness;  /**< the turn is times the freq_mult */
    float phases[HSIM_MAX_WAVES];                      /**< at (x, z) */
} HsimBlockBank;

typedef struct HsimBlockStamp {
    float x, z, along_x, along_z;          /**< the start of its segment, and a unit vector */
    float length, width, amplitude, crest; /**< m; the crest is so far past the segment */
    float life, unused[3];                 /**< 0 to 1 */
} HsimBlockStamp;

typedef struct HsimBlockRing {
    float x, z, radius, height;
} HsimBlockRing;

typedef struct HsimBlockTrailPoint {
    float x, z, behind, age; /**< as in HsimTrailPoint */
} HsimBlockTrailPoint;

typedef struct HsimBlockTrail {
    float source_x, source_z, velocity_x, velocity_z; /**< as in HsimWakeSource */
    float weight;                                     /**< likewise */
    float tail; /**< m behind the head at which the wake ends; 0 once it has dissolved */
    uint32_t point_count;
    HsimBikeId bike;
    float min_x, min_z, max_x, max_z; /**< a box that holds the whole wake */
    HsimBlockTrailPoint points[HSIM_TRAIL_POINTS];
    float strengths[HSIM_TRAIL_POINTS];
} HsimBlockTrail;

typedef struct HsimWaterBlock {
    uint32_t wave_count, zone_count, stamp_count, ring_count;
    uint32_t trail_count, has_shore;
    float level, scallop_phase; /**< m, with the tide; of the ripples across each wake */
    float shore_x, shore_z, shore_cell_x, shore_cell_z; /**< the first texel's centre, and size */
    float tide, breaking_gain, surf_amplitude, surf_phase; /**< m, 1/m, m, turns */
    float surf_strength, unused[3];
    HsimBlockWave waves[HSIM_MAX_WAVES];
    HsimBlockBank banks[1 + HSIM_MAX_ZONES]; /**< the open sea, then each zone */
    HsimBlockStamp stamps[HSIM_MAX_STAMPS];  /**< those that have a crest at the moment */
    HsimBlockRing rings[HSIM_MAX_RINGS];
    HsimBlockTrail trails[HSIM_MAX_BIKES]; /**< one for each bike, in slot order */
} HsimWaterBlock;

/** The bytes at the start of a block that this world fills, and so those to upload: all but the
 * trails beyond its max_bikes. Under 16 KB for up to 28 bikes. 0 for NULL. */
HSIM_API size_t hsim_water_block_size(const HsimWorld *world);

/** Writes the first hsim_water_block_size() bytes of `block`, with the water at `blend`. */
HSIM_API HsimStatus hsim_water_fill_block(const HsimWorld *world, float blend,
                                          HsimWaterBlock *block, HsimError *error);

/** Drops all but the `max_trails` trails of a filled block that are nearest to (x, z), so that a
 * uniform buffer of one size serves any world. The water is exact wherever no dropped wake lies.
 *
 * @return the bytes at the start of the block to upload; 0 for NULL.
 */
HSIM_API size_t hsim_water_block_trim(HsimWaterBlock *block, float x, float z, uint32_t max_trails);

#define HSIM_SHORE_TEXTURE_WIDTH 512
#define HSIM_SHORE_TEXTURE_HEIGHT 1024

/** The shore field, as a texture of one float a texel, for as long as the track lives; NULL if the
 * track has no shore. The first 512 rows hold the depth of still water and the rest the distance
 * from land, in metres, with columns along X and rows along Z. */
HSIM_API const float *hsim_track_shore_texture(const HsimTrack *track);

HSIM_END_DECLS

#endif
