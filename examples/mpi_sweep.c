/* Which class is quickest in which sea? A sweep of seeds, classes, AI levels and sea states, dealt
 * out across a cluster: mpirun -n 64 mpi_sweep 1000. Each race depends on its number alone, so the
 * output is the same for any number of ranks. */
#include <hoversim.h>
#include <inttypes.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

#define SEAS 3
#define SETTINGS (HSIM_BIKE_CLASS_COUNT * HSIM_AI_LEVEL_COUNT * SEAS)
#define MAX_SEEDS 1000000

static const float BEAUFORTS[SEAS] = {2.0f, 4.0f, 8.0f};

static HsimError error;

static void require(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

/* The winner's time in whole microseconds, since integers add up alike in any order. */
static uint64_t run_race(const HsimTrack *track, uint64_t seed, uint32_t setting)
{
    HsimWorldDef def = hsim_world_def();
    def.track = track;
    def.seed = seed;
    HsimWorld *world = hsim_world_create(&def, &error);
    require(world);

    HsimSeaState sea = hsim_track_info(track)->def.sea.state;
    sea.beaufort = BEAUFORTS[setting % SEAS];
    require(hsim_world_set_sea_state(world, &sea, 0.0f, &error) == HSIM_OK);
    const HsimAiLevel level = (HsimAiLevel)(setting / SEAS % HSIM_AI_LEVEL_COUNT);
    const HsimBikeDef bike = hsim_bike_def((HsimBikeClass)(setting / SEAS / HSIM_AI_LEVEL_COUNT));
    for (uint32_t i = 0; i < def.max_bikes; i++)
        hsim_bike_auto_play(world, hsim_bike_add(world, &bike, NULL), level);

    HsimRaceDef race = hsim_race_def();
    race.laps = 1;
    require(hsim_race_start(world, &race, &error) == HSIM_OK);
    while (hsim_race_in_progress(world))
        hsim_world_step(world, def.tick_rate);
    HsimRaceProgress winner;
    hsim_race_standings(world, &winner, 1);
    hsim_world_destroy(world);
    return (uint64_t)(winner.finish_time * 1e6);
}

static void print_table(const uint64_t *totals, uint64_t seeds)
{
    printf("Mean winning lap on open-sea over %" PRIu64 " seeds, in seconds\n%-18s", seeds, "");
    for (size_t sea = 0; sea < SEAS; sea++)
        printf("  Beaufort %g", (double)BEAUFORTS[sea]);
    for (uint32_t setting = 0; setting < SETTINGS; setting++) {
        const uint32_t row = setting / SEAS;
        if (setting % SEAS == 0)
            printf("\n%-9s%-9s", hsim_bike_class_name((HsimBikeClass)(row / HSIM_AI_LEVEL_COUNT)),
                   hsim_ai_level_name((HsimAiLevel)(row % HSIM_AI_LEVEL_COUNT)));
        printf("%12.3f", (double)totals[setting] / 1e6 / (double)seeds);
    }
    putchar('\n');
}

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    const uint64_t seeds = argc > 1 ? strtoull(argv[1], NULL, 10) : 2;
    error = (HsimError){.message = "usage: mpi_sweep [SEEDS], from 1 to a million"};
    require(seeds >= 1 && seeds <= MAX_SEEDS);
    HsimTrack *track = hsim_track_builtin("open-sea", NULL, &error);
    require(track);

    uint64_t mine[SETTINGS] = {0}, totals[SETTINGS];
    const uint64_t settings = sizeof mine / sizeof *mine;
    for (uint64_t race = (uint64_t)rank; race < seeds * settings; race += (uint64_t)ranks)
        mine[race % settings] += run_race(track, 1 + race / settings, (uint32_t)(race % settings));
    MPI_Reduce(mine, totals, SETTINGS, MPI_UINT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        print_table(totals, seeds);

    hsim_track_destroy(track);
    MPI_Finalize();
    return EXIT_SUCCESS;
}
