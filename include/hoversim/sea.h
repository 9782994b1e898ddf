/* What a sea is made of. Phases must stay exact for months of ticks, so a def holds doubles. */
#ifndef HOVERSIM_SEA_H
#define HOVERSIM_SEA_H

#include "base.h"

HSIM_BEGIN_DECLS

#define HSIM_MAX_WAVES 16
#define HSIM_MAX_ZONES 32
#define HSIM_MAX_STAMPS 32
/** A trail's 15 crumbs and its head. */
#define HSIM_TRAIL_POINTS 16
#define HSIM_MAX_RINGS 12
#define HSIM_MAX_BEAUFORT 12

/** One Gerstner wave. From 30 m of wavelength it counts as swell, and below that as chop. */
typedef struct HsimWave {
    double dir_x, dir_z; /**< travel, relative to the sea's bearing; used without normalising */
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

/** A ridge that crosses the segment (x0, z0) to (x1, z1) once a period, to jump from. */
typedef struct HsimWaveStamp {
    double x0, z0, x1, z1;
    double amplitude, width; /**< m */
    double period;           /**< s */
    double phase;            /**< cycles */
    double speed;            /**< m/s */
    double approach;         /**< m of run-up before the segment */
} HsimWaveStamp;

/** Entry n - 1 begins when the leader starts lap n. Entry 0 holds from the first tick. */
typedef struct HsimLapWeather {
    bool has_beaufort; /**< false holds the current value */
    float beaufort;
    float transition; /**< s */
} HsimLapWeather;

typedef struct HsimSeaDef {
    HsimWave waves[HSIM_MAX_WAVES];
    uint32_t wave_count; /**< 0 is flat water */
    HsimSeaState state;
    double level;       /**< m, of still water */
    double bearing;     /**< direction (1, 0) travels toward (x, z) = (cos, sin) of this */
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
} HsimSeaDef;

typedef enum HsimSpectrumPreset {
    HSIM_SPECTRUM_MIXED_SEA,
    HSIM_SPECTRUM_OPEN_SWELL,
    HSIM_SPECTRUM_LAGOON_CHOP,
    HSIM_SPECTRUM_STORM_CROSS,
    HSIM_SPECTRUM_PRESET_COUNT
} HsimSpectrumPreset;

/** A recipe for a bank of waves drawn from a JONSWAP spectrum. */
typedef struct HsimSpectrumDef {
    HsimSpectrumPreset preset;
    uint32_t seed;
    uint32_t wave_count;    /**< 4 to 16 */
    double peak_wavelength; /**< m */
    double chop_spread;     /**< radians to each side of the bearing */
    double swell_bias;      /**< the swell's share of the energy, 0 to 1 */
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

/** The path along which a bike's wake lies. Its crumbs are 2 m apart, and those that were dropped
 * in the air have no strength. */
typedef struct HsimTrail {
    HsimTrailPoint points[HSIM_TRAIL_POINTS]; /**< oldest first; the last in use is the head */
    uint32_t point_count;                     /**< 0 until the bike has touched water */
    HsimWakeSource source;
} HsimTrail;

/** The default sea: six waves at Beaufort 4, steepness 0.44 and a bearing of 47 degrees. */
HSIM_API HsimSeaDef hsim_sea_def(void);

/** A preset's own values, with seed 1 and 12 waves. An unknown preset is refused when used. */
HSIM_API HsimSpectrumDef hsim_spectrum_def(HsimSpectrumPreset preset);

/** Replaces the waves of `sea` with a bank drawn from `spectrum`. */
HSIM_API HsimStatus hsim_sea_set_spectrum(HsimSeaDef *sea, const HsimSpectrumDef *spectrum,
                                          HsimError *error);

HSIM_END_DECLS

#endif
