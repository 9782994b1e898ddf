#include "baselines.h"

#include <stdlib.h>

#include "reference/baseline.h"

/* Copies the scene's waves and wakes into the form that `baseline` reads. */
static BaselineWater *scene_water(const BenchScene *scene, const Baseline *baseline)
{
    HsimTrail *trails = allocate(scene->setup.bikes, sizeof *trails);
    for (uint32_t i = 0; i < scene->setup.bikes; i++) {
        MUST(hsim_bike_get_trail(scene->world, scene->bikes[i], &trails[i]));
    }
    BaselineWater *water = baseline->create(&(RefSea){
        .def = &hsim_track_info(scene->track)->def.sea,
        .seconds = (double)hsim_world_tick(scene->world) / scene->def.tick_rate,
        .trails = trails,
        .trail_count = scene->setup.bikes,
    });
    free(trails);
    return water;
}

static const BaselineWater *water_for(BenchScene *scene, const Baseline *baseline)
{
    BaselineWater **water = baseline == &plain_baseline ? &scene->plain : &scene->fastmath;
    if (!*water) {
        *water = scene_water(scene, baseline);
    }
    return *water;
}

static size_t baseline_heights(BenchScene *scene, const Baseline *baseline)
{
    const size_t count = scene->setup.points;
    baseline->heights(water_for(scene, baseline), scene->x, scene->z, scene->heights, count);
    return count;
}

size_t plain_heights(BenchScene *scene)
{
    return baseline_heights(scene, &plain_baseline);
}

size_t fastmath_heights(BenchScene *scene)
{
    return baseline_heights(scene, &fastmath_baseline);
}

size_t fastmath_footprints(BenchScene *scene)
{
    if (!scene->ref_footprints) {
        scene->ref_footprints = allocate(scene->setup.points, sizeof *scene->ref_footprints);
    }
    fastmath_baseline.footprints(water_for(scene, &fastmath_baseline), scene->queries,
                                 scene->ref_footprints, scene->setup.points);
    return scene->setup.points;
}

float ref_probe(const BenchScene *scene, size_t index)
{
    return (float)scene->ref_footprints[index / HSIM_PROBE_COUNT].heights[index % HSIM_PROBE_COUNT];
}
