/* Separate worlds, shared tracks and shared sampling need no lock of the caller's. */
#include <pthread.h>

#include "support/support.h"

#define THREADS 8
#define TICKS 600

typedef struct ThreadJob {
    uint32_t index;
    const HsimTrack *shared_track;
    const HsimWorld *shared_world;
    Path file;
    uint64_t hashes[3]; /* On a built-in track, on one from a file, and on the shared one. */
    HsimObservation observations[8];
    HsimSurfaceSample sample;
} ThreadJob;

/* 0 on failure: cmocka's assertions belong to the main thread. */
static uint64_t race_on(const HsimTrack *track, uint64_t seed)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = seed;
    HsimWorld *world = hsim_world_create(&def, NULL);
    HsimBikeDef bike = hsim_bike_def(HSIM_BIKE_RACER);
    bike.tags |= HSIM_TAG_AI;
    while (hsim_bike_add(world, &bike, NULL))
        continue;
    const HsimRaceDef race = hsim_race_def();
    const bool raced =
        hsim_race_start(world, &race, NULL) == HSIM_OK && hsim_world_step(world, TICKS) == HSIM_OK;
    const uint64_t hash = raced ? hsim_world_hash(world) : 0;
    hsim_world_destroy(world);
    return hash;
}

static void *work(void *argument)
{
    ThreadJob *job = argument;
    HsimTrack *own[] = {hsim_track_builtin(hsim_track_builtin_name(job->index % 3), NULL, NULL),
                        hsim_track_load(job->file.text, NULL, NULL)};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        job->hashes[i] = race_on(own[i], job->index);
        hsim_track_destroy(own[i]);
    }
    job->hashes[2] = race_on(job->shared_track, job->index);
    hsim_world_observe(job->shared_world, job->observations, COUNT_OF(job->observations), NULL);
    hsim_surface_sample(job->shared_world, (HsimVec3){(float)job->index, 50, 0}, &job->sample);
    return NULL;
}

static void worlds_on_eight_threads_equal_their_solo_runs(void **state)
{
    (void)state;
    HsimTrack *track = make_builtin("lagoon");
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    HsimWorld *world = make_world(&def);
    start_mixed_race(world, 1);
    assert_ok(hsim_world_step(world, TICKS));

    static ThreadJob solo[THREADS], together[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        solo[i] = together[i] = (ThreadJob){.index = i,
                                            .shared_track = track,
                                            .shared_world = world,
                                            .file = source_path("src/formats/tracks/harbour.json")};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &together[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (uint32_t i = 0; i < THREADS; i++) {
        work(&solo[i]);
        assert_true(solo[i].hashes[0] && solo[i].hashes[1] && solo[i].hashes[2]);
        assert_true(solo[i].observations[0].velocity.z > 5 && solo[i].sample.grip > 0);
        assert_memory_equal(solo[i].hashes, together[i].hashes, sizeof solo[i].hashes);
        assert_memory_equal(solo[i].observations, together[i].observations,
                            sizeof solo[i].observations);
        assert_true(solo[i].sample.height == together[i].sample.height);
    }
    hsim_world_destroy(world);
    hsim_track_destroy(track);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_on_eight_threads_equal_their_solo_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
