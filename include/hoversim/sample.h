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
    /** The slopes of the step before, within +-100, which tell a ledge from a hill; 0 if unknown.
     */
    float slope_forward, slope_starboard;
    HsimBikeId bike; /**< whose newest 8 m of wake to pass over, or 0 */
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
    HsimBikeId ignore_bike; /**< such as the one that fires; an id that is stale matches no bike */
    /** It hits only the bikes that a bike with this filter would notice, so never a ghost. All zero
     * stands for the default filter. */
    HsimFilter filter;
} HsimCast;

/** The first thing that a cast touches. All zero for a miss. */
typedef struct HsimCastHit {
    HsimTarget target; /**< which one was hit */
    float distance;    /**< m along the ray */
    HsimVec3 centre;   /**< the point of the ray at that distance */
    HsimVec3 position; /**< the point of the target's surface that is touched */
    HsimVec3 normal;   /**< of that surface, on the side that the cast is on; up for water */
    HsimVec3 velocity; /**< of the ground, the water or the bike there */
    /** The cast began under the water, in a hull, or with its sphere across a surface. The distance
     * is then 0, and `position` and `normal` give a way out. */
    bool started_inside;
    HsimBikeId bike;       /**< 0 unless it hit a bike */
    HsimMaterial material; /**< of the ground; HSIM_MATERIAL_WATER for the water */
    HsimGroundKind kind;   /**< of the ground */
    uint32_t index;        /**< of a float or a platform, as in HsimGroundPose */
} HsimCastHit;

/** The height of the water at (x, z), wakes included; NaN for a point that is refused. */
HSIM_API float hsim_water_height(const HsimWorld *world, float x, float z);

/** hsim_water_height() at each (x[i], z[i]). This is the fastest way to sample. */
HSIM_API HsimStatus hsim_water_heights(const HsimWorld *world, const float *x, const float *z,
                                       float *heights, size_t count, HsimError *error);

/** The water's height, normal and vertical rate at (x, z). */
HSIM_API HsimStatus hsim_water_sample(const HsimWorld *world, float x, float z,
                                      HsimWaterSample *sample);

/** hsim_water_sample() at each (x[i], z[i]). */
HSIM_API HsimStatus hsim_water_samples(const HsimWorld *world, const float *x, const float *z,
                                       HsimWaterSample *samples, size_t count, HsimError *error);

/** hsim_water_samples() at a `blend` from 0 (the tick before) to 1 (this tick, with the same bits).
 *
 * `velocities`, which may be NULL, gets the velocity in m/s of the water at the surface. A thing
 * that moves so stays with the same water. Wakes raise the water but do not carry it. */
HSIM_API HsimStatus hsim_water_blended_samples(const HsimWorld *world, float blend, const float *x,
                                               const float *z, HsimWaterSample *samples,
                                               HsimVec3 *velocities, size_t count,
                                               HsimError *error);

/** The higher of the water and the first ground at or below `point`. Water wins a tie. Start from
 * y = HSIM_WORLD_LIMIT_M for the highest surface of all. */
HSIM_API HsimStatus hsim_surface_sample(const HsimWorld *world, HsimVec3 point,
                                        HsimSurfaceSample *sample);

/** hsim_surface_sample() at each point. */
HSIM_API HsimStatus hsim_surface_samples(const HsimWorld *world, const HsimVec3 *points,
                                         HsimSurfaceSample *samples, size_t count,
                                         HsimError *error);

/** What a bike's probes would read at that pose, roofs and ledges included. */
HSIM_API HsimStatus hsim_footprint_sample(const HsimWorld *world, const HsimFootprintQuery *query,
                                          HsimFootprintSample *sample, HsimError *error);

/** hsim_footprint_sample() for each query. */
HSIM_API HsimStatus hsim_footprint_samples(const HsimWorld *world,
                                           const HsimFootprintQuery *queries,
                                           HsimFootprintSample *samples, size_t count,
                                           HsimError *error);

/** The first ground along a ray, fixed or moving. Both faces of a triangle count; water and bikes
 * do not. */
HSIM_API HsimStatus hsim_ground_ray(const HsimWorld *world, const HsimRay *ray, HsimRayHit *hit);

/** hsim_ground_ray() for each ray. Rays that point straight down are the fastest. */
HSIM_API HsimStatus hsim_ground_rays(const HsimWorld *world, const HsimRay *rays, HsimRayHit *hits,
                                     size_t count, HsimError *error);

/** Finds the first ground, water or bike that each cast touches, in the world as it is at a `blend`
 * from 0 (the tick before) to 1 (this tick). Pass 1 for the rules of a game, and the frame's blend
 * for a camera. A tie goes to a bike, and then to the ground.
 *
 * Ground and bikes are met exactly. The water is searched, so a cast may pass through the very tip
 * of a crest (docs/ground.md). There is no water beyond HSIM_WORLD_LIMIT_M in X and Z. */
HSIM_API HsimStatus hsim_world_cast(const HsimWorld *world, float blend, const HsimCast *casts,
                                    HsimCastHit *hits, size_t count, HsimError *error);

HSIM_END_DECLS

#endif
