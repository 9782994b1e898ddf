/* The probes that a bike rides on, and what they read. */
#ifndef HOVERSIM_FOOTPRINT_H
#define HOVERSIM_FOOTPRINT_H

#include "base.h"
#include "track.h"

HSIM_BEGIN_DECLS

typedef enum HsimFootprintMode {
    HSIM_FOOTPRINT_FOUR_PROBES,
    HSIM_FOOTPRINT_CENTRE_ONLY /**< for comparison: one point and its normal, unfiltered */
} HsimFootprintMode;

/** Where the probes sit, and how their slopes are smoothed. */
typedef struct HsimFootprint {
    float half_length; /**< m from the centre to bow and stern at rest, 0.05 to 10 */
    float half_width;  /**< m from the centre to each side, 0.05 to 10 */
    float reach_time;  /**< s of travel added to half_length, 0 to 1 */
    float reach_max;   /**< m that speed may add at most, 0 to 10 */
    float filter_time; /**< s, the slope filter's time constant, 0 (none) to 10 */
    HsimFootprintMode mode;
} HsimFootprint;

typedef enum HsimProbeIndex {
    HSIM_PROBE_CENTRE,
    HSIM_PROBE_BOW,
    HSIM_PROBE_STERN,
    HSIM_PROBE_STARBOARD,
    HSIM_PROBE_PORT,
    HSIM_PROBE_COUNT
} HsimProbeIndex;

typedef enum HsimProbeSource {
    HSIM_SOURCE_NONE, /**< not read: a new bike, or an outer probe in centre-only mode */
    HSIM_SOURCE_WATER,
    HSIM_SOURCE_GROUND,
    HSIM_SOURCE_LEDGE /**< over a ledge or against a wall, so its height is extrapolated */
} HsimProbeSource;

typedef struct HsimProbe {
    float x, z;
    float height; /**< of the surface, m */
    float rate;   /**< how fast the surface rises there, m/s */
    HsimProbeSource source;
} HsimProbe;

/** One reading of a whole footprint. */
typedef struct HsimFootprintSample {
    HsimProbe probes[HSIM_PROBE_COUNT];
    float reach;           /**< m from the centre to the bow probe */
    float height;          /**< mean of the four outer probes; the centre's in centre-only mode */
    float rate;            /**< likewise */
    float slope_forward;   /**< rise toward the bow per metre, unfiltered */
    float slope_starboard; /**< rise toward starboard per metre, unfiltered */
    float grip;            /**< of the surface under the centre: water 1.4, asphalt 1, ice 0.35 */
    HsimMaterial material; /**< of that surface; the sea is HSIM_MATERIAL_WATER */
} HsimFootprintSample;

/* ---- Sample the water and the ground ---- */

/** Returns the default footprint, which has four probes spanning 1.6 by 0.8 m. Its reach grows by
 * 0.05 s of travel, up to 1.4 m, and its filter's time constant is 0.05 s. */
HSIM_API HsimFootprint hsim_footprint(void);

HSIM_END_DECLS

#endif
