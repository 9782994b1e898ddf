/* A controller of one's own against the AI. It sees only its observation and writes only an intent,
 * which is all that a learning agent would have. */
#include <hoversim.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define BIKES 4

static HsimControlIntent drive(const HsimObservation *seen)
{
    /* Aim at the next gate, on the side of it that faces the one after. */
    const HsimObservedGate *next = &seen->gates[0];
    const HsimObservedGate *after = &seen->gates[1];
    const float after_across = (after->offset.x - next->offset.x) * next->facing_z -
                               (after->offset.z - next->offset.z) * next->facing_x;
    const float across = copysignf(0.4f * next->half_width, after_across);
    const float bearing =
        atan2f(next->offset.x + across * next->facing_z, next->offset.z - across * next->facing_x);
    return (HsimControlIntent){
        .throttle = 1.0f,
        .steer = -2.0f * bearing + 0.2f * seen->yaw_rate, /* Positive steer turns toward -X. */
        .pitch = 0.4f,                                    /* Riding high keeps the bow dry. */
        .boost = fabsf(bearing) < 0.1f && (seen->boosting > 0.0f || seen->meter > 0.1f),
    };
}

int main(void)
{
    HsimError error;
    HsimWorldDef def = hsim_world_def();
    HsimTrack *track = hsim_track_builtin("open-sea", NULL, &error);
    def.track = track;
    HsimWorld *world = track ? hsim_world_create(&def, &error) : NULL;
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    const HsimBikeDef racer = hsim_bike_def(HSIM_BIKE_RACER);
    const HsimBikeId mine = hsim_bike_add(world, &racer, NULL);
    for (HsimAiLevel level = HSIM_AI_CASUAL; level <= HSIM_AI_HARD; level++)
        hsim_bike_auto_play(world, hsim_bike_add(world, &racer, NULL), level);

    const HsimRaceDef race = hsim_race_def();
    hsim_race_start(world, &race, NULL);
    while (hsim_race_in_progress(world)) {
        HsimObservation seen[BIKES];
        HsimControlIntent intents[BIKES] = {0}; /* Those of the AI's bikes are ignored. */
        hsim_world_observe(world, seen, BIKES, NULL);
        intents[0] = drive(&seen[0]);
        hsim_world_set_intents(world, intents, BIKES, NULL);
        hsim_world_step(world, 1);
    }

    HsimRaceProgress standings[BIKES];
    hsim_race_standings(world, standings, BIKES);
    for (size_t i = 0; i < BIKES; i++) {
        HsimBikeState state;
        hsim_bike_get_state(world, standings[i].bike, &state);
        printf("%" PRIu32 ". %-9s %7.2f s, best lap %.2f s\n", standings[i].place,
               standings[i].bike == mine ? "mine" : hsim_ai_level_name(state.ai_level),
               standings[i].finish_time, standings[i].best_lap);
    }
    const bool beat_someone = standings[BIKES - 1].bike != mine;
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    return beat_someone ? EXIT_SUCCESS : EXIT_FAILURE;
}
