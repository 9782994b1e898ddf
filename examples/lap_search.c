/* Searches for a lap that beats the hard AI's. Once a second it saves the world, tries each of a
 * few ways to depart from the AI's advice, lets the AI ride on to the finish, and restores. It then
 * commits to the way that finished first. Following the advice is one of the ways, so the search
 * never does worse than the AI. */
#include <hoversim.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MOVE_TICKS 60

typedef struct Deviation {
    float steer; /* Added to the AI's. */
    float pitch;
    enum {
        AS_ADVISED,
        DRIFT,
        GRIP
    } style;
} Deviation;

static const Deviation MOVES[] = {
    {0.0f, 0.0f, AS_ADVISED},  {0.15f, 0.0f, AS_ADVISED}, {-0.15f, 0.0f, AS_ADVISED},
    {0.5f, 0.0f, AS_ADVISED},  {-0.5f, 0.0f, AS_ADVISED}, {0.0f, 1.0f, AS_ADVISED},
    {0.0f, -1.0f, AS_ADVISED}, {0.0f, 0.0f, GRIP},        {0.3f, 0.0f, DRIFT},
    {-0.3f, 0.0f, DRIFT},
};

static void ride(HsimWorld *world, HsimBikeId bike, const Deviation *move, int32_t ticks)
{
    for (; ticks > 0 && hsim_race_in_progress(world); ticks--) {
        HsimControlIntent intent;
        hsim_bike_suggest_intent(world, bike, HSIM_AI_HARD, &intent);
        intent.steer += move->steer;
        intent.pitch += move->pitch;
        if (move->style != AS_ADVISED)
            intent.drift = move->style == DRIFT;
        hsim_bike_set_intent(world, bike, &intent);
        hsim_world_step(world, 1);
    }
}

static HsimRaceProgress progress_of(const HsimWorld *world, HsimBikeId bike)
{
    HsimRaceProgress progress;
    hsim_race_get_progress(world, bike, &progress);
    return progress;
}

static const Deviation *best_move(HsimWorld *world, HsimBikeId bike, void *save, size_t size)
{
    const Deviation *best = MOVES;
    double best_time = HUGE_VAL;
    hsim_world_save(world, save, size, NULL);
    for (const Deviation *move = MOVES; move < MOVES + sizeof MOVES / sizeof *MOVES; move++) {
        ride(world, bike, move, MOVE_TICKS);
        ride(world, bike, &MOVES[0], INT32_MAX);
        const HsimRaceProgress progress = progress_of(world, bike);
        if (progress.finished && progress.finish_time < best_time) {
            best_time = progress.finish_time;
            best = move;
        }
        hsim_world_restore(world, save, size, NULL);
    }
    return best;
}

/* The time for one lap from the grid, or 0 if the bike did not finish. */
static double time_trial(HsimWorld *world, void *save, size_t size, bool search)
{
    hsim_world_reset(world);
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId bike = hsim_bike_add(world, &racer, NULL);
    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    race.countdown = 0.0f;
    hsim_race_start(world, &race, NULL);
    while (hsim_race_in_progress(world))
        ride(world, bike, search ? best_move(world, bike, save, size) : &MOVES[0], MOVE_TICKS);
    return progress_of(world, bike).finish_time;
}

int main(void)
{
    HsimError error = {.message = "out of memory"};
    HsimTrack *track = hsim_track_builtin("lagoon", NULL, &error);
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.max_bikes = 1;
    HsimWorld *world = track ? hsim_world_create(&def, &error) : NULL;
    const size_t size = hsim_world_save_size(world);
    void *save = world ? malloc(size) : NULL;
    if (!save) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    const double advised = time_trial(world, save, size, false);
    const double searched = time_trial(world, save, size, true);
    printf("hard AI   %.3f s\nsearched  %.3f s, %.1f%% quicker\n", advised, searched,
           100.0 * (1.0 - searched / advised));
    free(save);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return searched > 0.0 && searched < advised ? EXIT_SUCCESS : EXIT_FAILURE;
}
