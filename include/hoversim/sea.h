/* The description of a sea. Wave phases must stay exact for months of ticks, so a def holds
 * doubles. */
#ifndef HOVERSIM_SEA_H
#define HOVERSIM_SEA_H

#include "base.h"

HSIM_BEGIN_DECLS

#define HSIM_MAX_WAVES 16
#define HSIM_MAX_ZONES 32
#define HSIM_MAX_STAMPS 32
/** The points of a trail: 15 that the bike has left behind, and the head, which follows the
 * bike. */
#define HSIM_TRAIL_POINTS 16
#define HSIM_MAX_RINGS 12
#define HSIM_MAX_BEAUFORT 12

/** One Gerstner wave. It counts as swell if its wavelength is 30 m or more, and otherwise as
 * chop. */
typedef struct HsimWave {
    double dir_x, dir_z; /**< direction, relative to the sea's bearing; not normalised */
    double amplitude;    /**< m */
    double wavelength;   /**< m */
    double speed;        /**< m/s */
    double phase;        /**< radians */
    double q_base;       /**< its share of the sea's steepness */
} HsimWave;

/** The part of a sea that a host may change while it runs. */
typedef struct HsimSeaState {
    float beaufort;    /**< 0 to 12; 4 leaves amplitudes as they are */
    float swell_scale; /**< 0 to 8 */
    float chop_scale;  /**< 0 to 6 */
    float steepness;   /**< sideways pinch of the crests, 0 to 1.5 */
} HsimSeaState;

/** A rectangle with a sea of its own, cross-faded into the one around it. */
typedef struct HsimWaveZone {
    double x, z;
    double yaw;                    /**< turns the rectangle as it would turn a bike */
    double half_width, half_depth; /**< m, along its own X and Z */
    double blend_radius;           /**< m outside the rectangle over which it fades */
    double height_mult, freq_mult;
    bool has_bearing; /**< false keeps the sea's bearing */
    double bearing;
    double surge_period, surge_amplitude; /**< s and m; an amplitude of 0 is no surge */
} HsimWaveZone;

/** A travelling ridge of water for bikes to jump from. It crosses the segment from (x0, z0) to (x1,
 * z1) once in each period. */
typedef struct HsimWaveStamp {
    double x0, z0, x1, z1;
    double amplitude, width; /**< m */
    double period;           /**< s */
    double phase;            /**< cycles */
    double speed;            /**< m/s */
    double approach;         /**< m of run-up before the segment */
} HsimWaveStamp;

/** The weather of one lap. Entry n - 1 of a sea's list begins when the leader starts lap n, except
 * that entry 0 applies from the first tick. */
typedef struct HsimLapWeather {
    bool has_beaufort; /**< false holds the current value */
    float beaufort;
    float transition; /**< s */
} HsimLapWeather;

typedef struct HsimSeaDef {
    HsimWave waves[HSIM_MAX_WAVES];
    uint32_t wave_count; /**< 0 is flat water */
    HsimSeaState state;
    double level; /**< m, of still water */
    /** A wave of direction (1, 0) travels toward (x, z) = (cos, sin) of this angle. */
    double bearing;
    double pinch_angle; /**< turns the pinch away from the travel direction, 0 to pi / 2 */
    double time_scale;  /**< water seconds per simulated second, 0 to 5 */
    double set_period, set_depth, set_phase;        /**< swell sets: s, share (0: none), radians */
    double tide_amplitude, tide_period, tide_phase; /**< m (0: none), s, cycles */
    bool shore;            /**< whether ground shoals the waves and raises surf */
    double shore_strength; /**< gain of the breakers, 0 to 2 */
    double ring_strength;  /**< gain of splash rings, 0 (none) to 1.5 */
    const HsimWaveZone *zones;
    uint32_t zone_count;
    const HsimWaveStamp *stamps;
    uint32_t stamp_count;
    const HsimLapWeather *lap_weather;
    uint32_t lap_weather_count;
    uint32_t reserved[17];
} HsimSeaDef;

typedef enum HsimSpectrumPreset {
    HSIM_SPECTRUM_MIXED_SEA,
    HSIM_SPECTRUM_OPEN_SWELL,
    HSIM_SPECTRUM_LAGOON_CHOP,
    HSIM_SPECTRUM_STORM_CROSS,
    HSIM_SPECTRUM_PRESET_COUNT
} HsimSpectrumPreset;

/** The parameters from which a set of waves is drawn, using a JONSWAP spectrum. */
typedef struct HsimSpectrumDef {
    HsimSpectrumPreset preset;
    uint32_t seed;
    uint32_t wave_count;    /**< 4 to 16 */
    double peak_wavelength; /**< m */
    double chop_spread;     /**< radians to each side of the bearing */
    double swell_bias;      /**< the swell's share of the energy, 0 to 1 */
    uint32_t reserved[8];
} HsimSpectrumDef;

/** A point on a bike's recorded path. */
typedef struct HsimTrailPoint {
    float x, z;
    float behind;   /**< m of path from here to the head */
    float age;      /**< water seconds since it was laid */
    float strength; /**< 0 to 1 */
} HsimTrailPoint;

/** Where a hull touched the water on the last tick, for spray and foam. It moves no water. */
typedef struct HsimWakeSource {
    float x, z;
    float velocity_x, velocity_z;
    float weight; /**< 0 (clear of the water) to 1 */
} HsimWakeSource;

/** The path along which a bike's wake lies. Its points are 2 m apart, and those that the bike left
 * while in the air have a strength of 0. */
typedef struct HsimTrail {
    HsimTrailPoint points[HSIM_TRAIL_POINTS]; /**< oldest first; the last in use is the head */
    uint32_t point_count;                     /**< 0 until the bike has touched water */
    HsimWakeSource source;
} HsimTrail;

/* ---- Describe and change the sea ---- */

/** Returns the default sea. It has six waves at Beaufort 4, a steepness of 0.44 and a bearing of 47
 * degrees. */
HSIM_API HsimSeaDef hsim_sea_def(void);

/** Returns the parameters of a preset wave spectrum. The seed is 1, and there are 12 waves. An
 * unknown preset gives a def that hsim_sea_set_spectrum() refuses. */
HSIM_API HsimSpectrumDef hsim_spectrum_def(HsimSpectrumPreset preset);

/** Replaces the waves in a sea's def with waves drawn from a spectrum. */
HSIM_API HsimStatus hsim_sea_set_spectrum(HsimSeaDef *sea, const HsimSpectrumDef *spectrum,
                                          HsimError *error);

HSIM_END_DECLS

#endif
