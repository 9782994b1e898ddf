/* A generated track before it is printed. Each part is drawn from a sequence of its own, in the
 * order of the functions below, and sees only the parts before it. */
#ifndef HSIM_GENERATE_PLAN_H
#define HSIM_GENERATE_PLAN_H

#include "generate/centre_line.h"

enum {
    MAX_FEATURES = 160,
    MAX_ISLANDS = 32,
    COAST_HARMONICS = 3,
    /* An island's heights are a grid with at most this many rows, and as many columns. */
    MAX_ISLAND_ROWS = 15
};

typedef enum FeatureKind {
    FEATURE_GATE,    /* Its size is its half-width. */
    FEATURE_RAMP,    /* Its size is the height of its lip. */
    FEATURE_SANDBAR, /* Its size is its radius. */
    FEATURE_PAD,     /* Its size is its strength. */
    FEATURE_ROCK,    /* Its size is its radius. */
    FEATURE_LOGS,    /* Its size is the length of their row. */
    FEATURE_RIDGE,   /* A wave stamp. Its size is its amplitude. */
    FEATURE_BRIDGE,  /* Its size is the height of its deck. */
    FEATURE_PICKUPS, /* Its size is the space between them. */
    FEATURE_KIND_COUNT
} FeatureKind;

/* Something that stands on the course. */
typedef struct Feature {
    FeatureKind kind;
    float distance; /* From the lap line. */
    float offset;   /* To starboard of the centre line. */
    float size;
} Feature;

/* At a bearing b, the coast lies radius * (1 + the sum of amplitude * cos(n * (b - phase))) from
 * the centre, where n counts the harmonics from 2. */
typedef struct IslandPlan {
    Vec2 centre;
    float radius;
    float amplitudes[COAST_HARMONICS], phases[COAST_HARMONICS];
    float peak; /* The height of its hill. It is 0 for a sandbar, which the course crosses. */
    uint64_t roughness_seed;
} IslandPlan;

typedef struct IslandGrid {
    Vec2 origin;
    float cell;
    uint32_t rows, columns;
    float heights[MAX_ISLAND_ROWS][MAX_ISLAND_ROWS];
} IslandGrid;

typedef struct SeaPlan {
    float beaufort, bearing_deg;
    const char *preset;
    uint32_t spectrum_seed;
    float set_period, set_depth; /* The depth is 0 if there are no swell sets. */
} SeaPlan;

typedef struct TrackPlan {
    HsimGenerateDef def;
    CentreLine line;
    float lane_half_width;
    Feature features[MAX_FEATURES]; /* The gates come first, in race order. */
    uint32_t feature_count;
    IslandPlan islands[MAX_ISLANDS];
    uint32_t island_count;
    const char *land_surface;
    SeaPlan sea;
} TrackPlan;

static inline LinePose feature_pose(const TrackPlan *plan, const Feature *feature)
{
    const LinePose pose = hsim_centre_line_pose(&plan->line, feature->distance);
    return (LinePose){beside_pose(pose, feature->offset), pose.yaw};
}

void hsim_plan_features(TrackPlan *plan, Draws draws);
void hsim_plan_islands(TrackPlan *plan, Draws draws);
void hsim_plan_sea(TrackPlan *plan, Draws draws);

void hsim_island_grid(const TrackPlan *plan, const IslandPlan *island, IslandGrid *grid);

/* Prints the track's JSON in the manner of snprintf(), and returns its length. */
size_t hsim_plan_print(const TrackPlan *plan, char *text, size_t capacity);

#endif
