#include "work.h"

#include <pthread.h>

#define ROLLBACK_TICKS 8
#define RACES_A_THREAD 4
#define MOMENT_TICKS 300

size_t sample_heights(BenchScene *scene)
{
    const size_t count = scene->setup.points;
    MUST(hsim_water_heights(scene->world, scene->x, scene->z, scene->heights, count, NULL));
    return count;
}

size_t sample_heights_singly(BenchScene *scene)
{
    float last = 0;
    for (size_t i = 0; i < scene->setup.points; i++) {
        /* The product moves no point, but makes each call wait for the one before. */
        last = hsim_water_height(scene->world, scene->x[i] + 0 * last, scene->z[i]);
        scene->heights[i] = last;
    }
    return scene->setup.points;
}

size_t sample_footprints(BenchScene *scene)
{
    const size_t count = scene->setup.points;
    MUST(hsim_footprint_samples(scene->world, scene->queries, scene->footprints, count, NULL));
    return count;
}

size_t cast_rays(BenchScene *scene)
{
    MUST(hsim_ground_rays(scene->world, scene->rays, scene->hits, scene->setup.points, NULL));
    return scene->setup.points;
}

size_t cast_rays_singly(BenchScene *scene)
{
    for (size_t i = 0; i < scene->setup.points; i++) {
        MUST(hsim_ground_ray(scene->world, &scene->rays[i], &scene->hits[i]));
    }
    return scene->setup.points;
}

static size_t race_to_the_end(HsimWorld *world, uint32_t bikes)
{
    size_t ticks = 0;
    for (start_race(world, bikes); hsim_race_in_progress(world); ticks++) {
        MUST(hsim_world_step(world, 1));
    }
    return ticks;
}

size_t run_race(BenchScene *scene)
{
    return race_to_the_end(scene->world, scene->setup.bikes);
}

size_t step_one_lap(BenchScene *scene)
{
    enum {
        ABOUT_A_LAP_TICKS = 2300
    };
    restore_world(scene);
    for (uint32_t tick = 0; tick < ABOUT_A_LAP_TICKS; tick++) {
        MUST(hsim_world_step(scene->world, 1));
    }
    return ABOUT_A_LAP_TICKS;
}

static void observe_whole(const HsimWorld *world, uint32_t count)
{
    static HsimObservation observations[HSIM_MAX_BIKES];
    MUST(hsim_world_observe(world, observations, count, NULL));
}

/* The first 88 columns, which are the whole observation of a release that has no groups. */
static void observe_first_groups(const HsimWorld *world, uint32_t count)
{
#ifdef HSIM_OBSERVED_ROUTE_POINTS
    static float rows[HSIM_MAX_BIKES * HSIM_OBSERVATION_FLOATS];
    HsimBikeId bikes[HSIM_MAX_BIKES];
    hsim_world_bikes(world, bikes, count);
    MUST(hsim_bikes_observe(world, bikes, count, HSIM_OBSERVE_CONDITION - 1, rows, NULL));
#else
    observe_whole(world, count);
#endif
}

static size_t observe_moments(BenchScene *scene, void (*observe)(const HsimWorld *, uint32_t))
{
    for (uint32_t i = 0; i < SCENE_MOMENTS; i++) {
        if (!scene->moments[i]) {
            scene->moments[i] = make_world(&scene->def);
            MUST(hsim_world_copy(scene->moments[i], scene->world, NULL));
            MUST(hsim_world_step(scene->moments[i], (i + 1) * MOMENT_TICKS));
        }
        observe(scene->moments[i], scene->setup.bikes);
    }
    return (size_t)SCENE_MOMENTS * scene->setup.bikes;
}

size_t observe_bikes(BenchScene *scene)
{
    return observe_moments(scene, observe_first_groups);
}

size_t observe_all_groups(BenchScene *scene)
{
    return observe_moments(scene, observe_whole);
}

static void *run_sweep(void *shared)
{
    const BenchScene *scene = shared;
    HsimWorldDef def = scene->def;
    for (def.seed = 1; def.seed <= RACES_A_THREAD; def.seed++) {
        HsimWorld *world = make_world(&def);
        race_to_the_end(world, scene->setup.bikes);
        hsim_world_destroy(world);
    }
    return NULL;
}

size_t sweep_on_one_thread(BenchScene *scene)
{
    run_sweep(scene);
    return RACES_A_THREAD;
}

size_t sweep_on_two_threads(BenchScene *scene)
{
    pthread_t other;
    if (pthread_create(&other, NULL, run_sweep, scene) != 0) {
        fail("pthread_create", "could not start a thread");
    }
    const size_t races = sweep_on_one_thread(scene);
    pthread_join(other, NULL);
    return 2 * races;
}

size_t save_world(BenchScene *scene)
{
    MUST(hsim_world_save(scene->world, scene->scratch, scene->save_size, NULL));
    return 1;
}

size_t restore_world(BenchScene *scene)
{
    MUST(hsim_world_restore(scene->world, scene->save, scene->save_size, NULL));
    return 1;
}

size_t hash_world(BenchScene *scene)
{
    hsim_world_hash(scene->world);
    return 1;
}

size_t roll_back_a_frame(BenchScene *scene)
{
    restore_world(scene);
    for (int tick = 0; tick < ROLLBACK_TICKS; tick++) {
        MUST(hsim_world_step(scene->world, 1));
        save_world(scene);
    }
    return 1;
}

size_t build_track(BenchScene *scene)
{
    hsim_track_destroy(scene->terrain ? make_track(&scene->terrain->def)
                                      : make_builtin(scene->setup.builtin));
    return 1;
}
