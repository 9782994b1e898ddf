/* What a host's renderer needs to draw, at any frame rate, the very water that the bikes feel.
 *
 * A `blend` is a time between two ticks, from 0 (the tick before) to 1 (the world as it is).
 * Nothing here changes a world. */
#ifndef HOVERSIM_RENDER_H
#define HOVERSIM_RENDER_H

#include "base.h"
#include "sea.h"

HSIM_BEGIN_DECLS

/** A fixed-timestep accumulator, which turns frame times into whole ticks and a blend. */
typedef struct HsimClock {
    uint32_t tick_rate;
    /** The most ticks to run for one frame, which is a quarter of a second by default. Time beyond
     * that is dropped, so that after a stall the host does not fall ever further behind. */
    uint32_t max_ticks;
    double pending; /**< the part of a tick that is left over */
    float blend;    /**< the blend at which to draw this frame */
} HsimClock;

/* ---- Draw a frame ---- */

/** Returns a fixed-timestep clock for a world with the given tick rate. */
HSIM_API HsimClock hsim_clock(uint32_t tick_rate);

/** Adds a frame's time to a clock, and returns the number of ticks to run. It also sets the clock's
 * `blend`. `frame_time` is in seconds, and counts as 0 if it is negative or NaN. */
HSIM_API uint32_t hsim_clock_advance(HsimClock *clock, double frame_time);

/** Gets a bike's pose, interpolated between the last two ticks. A teleport or a respawn is not
 * interpolated. */
HSIM_API HsimStatus hsim_bike_get_blended_pose(const HsimWorld *world, HsimBikeId bike, float blend,
                                               HsimPose *pose);

/** Points at (origin_x + column * step_x, origin_z + row * step_z). */
typedef struct HsimGrid {
    float origin_x, origin_z;
    float step_x, step_z;
    uint32_t columns, rows;
} HsimGrid;

/** Samples the water's height and normal at each point of a grid, wakes included. The results go to
 * [row * columns + column]. `normals` may be NULL, which is quicker. At a blend of 1 they equal
 * those of hsim_water_samples(), bit for bit.
 *
 * @return HSIM_ERROR_LIMIT if the grid reaches beyond HSIM_WORLD_LIMIT_M.
 */
HSIM_API HsimStatus hsim_water_fill_grid(const HsimWorld *world, float blend, const HsimGrid *grid,
                                         float *heights, HsimVec3 *normals, HsimError *error);

/* The water block. Each line of members below is 16 bytes, so the layout is the same in C, std140
 * and std430. hoversim_water.glsl declares it for a shader. Phases are in turns. */

/** One wave of the open sea. */
typedef struct HsimBlockWave {
    /** Turns per metre, and the fractional part of the turns per 512 m. */
    float number_x, number_z, cell_x, cell_z;
    float pinch_x, pinch_z, amplitude, unused; /**< m */
} HsimBlockWave;

/** The waves as they run in the open or in a zone: the same ones, turned and scaled. */
typedef struct HsimBlockBank {
    float x, z, yaw_cos, yaw_sin;                      /**< the zone's place */
    float half_width, half_depth, blend_radius, surge; /**< m */
    /** The cosine and sine are multiplied by freq_mult. */
    float turn_cos, turn_sin, height_mult, steepness;
    float phases[HSIM_MAX_WAVES]; /**< at (x, z) */
} HsimBlockBank;

typedef struct HsimBlockStamp {
    float x, z, along_x, along_z;          /**< the start of its segment, and a unit vector */
    float length, width, amplitude, crest; /**< m; `crest` is its distance past the segment */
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

/** Returns how many bytes of a water block a world fills, which are the ones to upload to the GPU.
 * They are all but the trails beyond the world's max_bikes, and take under 16 KB for up to 28
 * bikes. NULL gives 0. */
HSIM_API size_t hsim_water_block_size(const HsimWorld *world);

/** Fills the block of data from which the water shader draws the sea and the wakes. It writes the
 * first hsim_water_block_size() bytes of `block`, with the water at `blend`. */
HSIM_API HsimStatus hsim_water_fill_block(const HsimWorld *world, float blend,
                                          HsimWaterBlock *block, HsimError *error);

/** Keeps only the wakes nearest to a point in a filled water block, so that it fits a buffer of
 * fixed size. It keeps the `max_trails` trails nearest to (x, z). The water is still exact wherever
 * no dropped wake lies.
 *
 * @return the bytes at the start of the block to upload; 0 for NULL.
 */
HSIM_API size_t hsim_water_block_trim(HsimWaterBlock *block, float x, float z, uint32_t max_trails);

#define HSIM_SHORE_TEXTURE_WIDTH 512
#define HSIM_SHORE_TEXTURE_HEIGHT 1024

/** Returns a track's shore field, as a texture for the water shader. The result is NULL if the
 * track has no shore, and is valid until the track is destroyed. Each texel is one float, in
 * metres, with columns along X and rows along Z. The first 512 rows hold the depth of still water,
 * and the rest hold the distance from land. */
HSIM_API const float *hsim_track_shore_texture(const HsimTrack *track);

HSIM_END_DECLS

#endif
