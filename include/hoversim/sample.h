/* Reading the water and the ground. Sampling never changes a world, and a point gives the same bits
 * alone as in an array. A point beyond HSIM_WORLD_LIMIT_M is refused as HSIM_ERROR_LIMIT. Arrays
 * may be NULL when `count` is 0, and results must not overlap inputs. */
#ifndef HOVERSIM_SAMPLE_H
#define HOVERSIM_SAMPLE_H

#include "base.h"
#include "footprint.h"
#include "track.h"

HSIM_BEGIN_DECLS

typedef struct HsimWaterSample {
    float height;
    HsimVec3 normal;
    float rate; /**< how fast the water rises, m per simulated second; wakes are left out */
} HsimWaterSample;

/** The higher of the water and the ground. */
typedef struct HsimSurfaceSample {
    float height;
    HsimVec3 normal; /**< pointing up */
    float rate;      /**< m/s at which it rises; 0 on fixed ground */
    float grip;
    bool ground;
} HsimSurfaceSample;

/** Where to read a footprint, for a host with physics of its own. */
typedef struct HsimFootprintQuery {
    HsimFootprint footprint;
    HsimVec3 position; /**< of the hull's centre */
    float yaw;         /**< within +-1,000 radians */
    float speed;       /**< m/s, horizontal, 0 to 1,000; sets the reach */
    /** The slopes from the previous step, within +-100, or 0 if they are unknown. They are used to
     * tell a ledge from a hill. */
    float slope_forward, slope_starboard;
    HsimBikeId bike; /**< a bike whose newest 8 m of wake is ignored, or 0 */
} HsimFootprintQuery;

typedef struct HsimRay {
    HsimVec3 origin;
    HsimVec3 direction; /**< of any length but zero */
    float max_distance; /**< m, 0 or more; may be infinite */
} HsimRay;

typedef enum HsimGroundKind {
    HSIM_GROUND_FIXED,
    HSIM_GROUND_FLOAT,
    HSIM_GROUND_PLATFORM
} HsimGroundKind;

/** All zero for a miss. */
typedef struct HsimRayHit {
    float distance; /**< m */
    HsimVec3 position;
    HsimVec3 normal; /**< of the face that the ray met */
    HsimMaterial material;
    bool hit;
    HsimVec3 velocity; /**< of the ground at that point; zero if it is fixed */
    HsimGroundKind kind;
} HsimRayHit;

#define HSIM_MAX_CAST_RADIUS_M 50.0f

/** What a cast can hit. Each is one bit. */
typedef enum HsimTarget {
    HSIM_TARGET_NONE = 0,
    HSIM_TARGET_GROUND = 1, /**< fixed and moving; both faces of a triangle count */
    HSIM_TARGET_WATER = 2,  /**< wakes included; all that lies under the surface is water */
    HSIM_TARGET_BIKES = 4,  /**< their hulls, which are the capsules that collide */
    HSIM_TARGET_ALL = 7
} HsimTarget;

/** A ray, or a sphere whose centre moves along one. */
typedef struct HsimCast {
    HsimRay ray;
    float radius;           /**< m, up to HSIM_MAX_CAST_RADIUS_M; 0 for a ray */
    uint32_t targets;       /**< one or more HsimTarget bits */
    HsimBikeId ignore_bike; /**< a bike to skip, such as the shooter; a stale id skips none */
    /** The cast hits only bikes that would interact with a bike that had this filter, so it never
     * hits a ghost. All zero stands for the default filter. */
    HsimFilter filter;
    uint32_t reserved[4];
} HsimCast;

/** The first thing that a cast touches. All zero for a miss. */
typedef struct HsimCastHit {
    HsimTarget target; /**< which one was hit */
    float distance;    /**< m along the ray */
    HsimVec3 centre;   /**< the point of the ray at that distance */
    HsimVec3 position; /**< the point of the target's surface that is touched */
    HsimVec3 normal;   /**< of that surface, on the side that the cast is on; up for water */
    HsimVec3 velocity; /**< of the ground, the water or the bike there */
    /** Whether the cast began under the water, inside a hull, or with its sphere overlapping a
     * surface. The distance is then 0, and `position` and `normal` show the way out. */
    bool started_inside;
    HsimBikeId bike;       /**< 0 unless it hit a bike */
    HsimMaterial material; /**< of the ground; HSIM_MATERIAL_WATER for the water */
    HsimGroundKind kind;   /**< of the ground */
    uint32_t index;        /**< of a float or a platform, as in HsimGroundPose */
    uint32_t reserved[4];
} HsimCastHit;

/* ---- Sample the water and the ground ---- */

/** Returns the height of the water at (x, z), wakes included. A point that is refused gives NaN. */
HSIM_API float hsim_water_height(const HsimWorld *world, float x, float z);

/** Gets the height of the water at many points, which is the fastest way to sample it. Each is as
 * hsim_water_height() gives at (x[i], z[i]). */
HSIM_API HsimStatus hsim_water_heights(const HsimWorld *world, const float *x, const float *z,
                                       float *heights, size_t count, HsimError *error);

/** Gets the water's height, normal and vertical speed at (x, z). */
HSIM_API HsimStatus hsim_water_sample(const HsimWorld *world, float x, float z,
                                      HsimWaterSample *sample);

/** Gets the water's height, normal and vertical speed at many points. Each is as
 * hsim_water_sample() gives at (x[i], z[i]). */
HSIM_API HsimStatus hsim_water_samples(const HsimWorld *world, const float *x, const float *z,
                                       HsimWaterSample *samples, size_t count, HsimError *error);

/** Samples the water at many points at a time between two ticks, and can also give its velocity.
 * `blend` runs from 0 (the tick before) to 1 (this tick, with the same bits as
 * hsim_water_samples()).
 *
 * `velocities`, which may be NULL, gets the velocity in m/s of the water at the surface. An object
 * that moves at that velocity drifts with the water. Wakes raise the water but do not carry it
 * along. */
HSIM_API HsimStatus hsim_water_blended_samples(const HsimWorld *world, float blend, const float *x,
                                               const float *z, HsimWaterSample *samples,
                                               HsimVec3 *velocities, size_t count,
                                               HsimError *error);

/** Samples the surface under a point, whether that is water or ground. It is the higher of the
 * water and the first ground at or below `point`, and water wins a tie. Start from y =
 * HSIM_WORLD_LIMIT_M to find the highest surface of all. */
HSIM_API HsimStatus hsim_surface_sample(const HsimWorld *world, HsimVec3 point,
                                        HsimSurfaceSample *sample);

/** Samples the surface under many points, as hsim_surface_sample() does for one. */
HSIM_API HsimStatus hsim_surface_samples(const HsimWorld *world, const HsimVec3 *points,
                                         HsimSurfaceSample *samples, size_t count,
                                         HsimError *error);

/** Gets what a bike's probes would read at a given pose. It follows the same rules for roofs and
 * ledges as a bike does. */
HSIM_API HsimStatus hsim_footprint_sample(const HsimWorld *world, const HsimFootprintQuery *query,
                                          HsimFootprintSample *sample, HsimError *error);

/** Reads many footprints, as hsim_footprint_sample() does for one. */
HSIM_API HsimStatus hsim_footprint_samples(const HsimWorld *world,
                                           const HsimFootprintQuery *queries,
                                           HsimFootprintSample *samples, size_t count,
                                           HsimError *error);

/* ---- Cast rays and spheres ---- */

/** Casts a ray, and finds the first fixed or moving ground that it hits. Both faces of a triangle
 * count. Water and bikes are ignored. */
HSIM_API HsimStatus hsim_ground_ray(const HsimWorld *world, const HsimRay *ray, HsimRayHit *hit);

/** Casts many rays at the ground, as hsim_ground_ray() does for one. Rays that point straight down
 * are the fastest. */
HSIM_API HsimStatus hsim_ground_rays(const HsimWorld *world, const HsimRay *rays, HsimRayHit *hits,
                                     size_t count, HsimError *error);

/** Casts rays or spheres, and finds the first ground, water or bike that each one touches. It sees
 * the world at a `blend` from 0 (the tick before) to 1 (this tick). Pass 1 for the rules of a game,
 * and the frame's blend for a camera. A tie goes to a bike, and then to the ground.
 *
 * Hits on ground and bikes are exact. Hits on water are found by a numerical search, so a cast may
 * pass through the very tip of a crest (docs/ground.md). There is no water beyond
 * HSIM_WORLD_LIMIT_M in X and Z. */
HSIM_API HsimStatus hsim_world_cast(const HsimWorld *world, float blend, const HsimCast *casts,
                                    HsimCastHit *hits, size_t count, HsimError *error);

HSIM_END_DECLS

#endif
