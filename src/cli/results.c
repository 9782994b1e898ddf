#include "results.h"

#include <math.h>

Phrase clock_time(double seconds)
{
    Phrase time = {"-"};
    const double ms = floor(seconds * 1000 + 0.5);
    if (seconds > 0)
        snprintf(time.text, sizeof time.text, "%.0f:%06.3f", floor(ms / 60000),
                 fmod(ms, 60000) / 1000);
    return time;
}

Phrase describe_heat(const Heat *heat)
{
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text,
             "%" PRIu32 " bike%s, %" PRIu32 " lap%s of %.0f m, Beaufort %g, seed %" PRIu64,
             heat->entrant_count, plural(heat->entrant_count), heat->race.laps,
             plural(heat->race.laps), (double)hsim_track_info(heat->plan.setting.track)->lap_length,
             (double)heat->beaufort, heat->plan.setting.seed);
    return phrase;
}

const char *track_title(const Heat *heat)
{
    const char *name = hsim_track_info(heat->plan.setting.track)->def.name;
    return name && *name ? name : heat->plan.track_name;
}

const char *driver_name(const Entrant *entrant)
{
    return entrant->scripted ? "script" : hsim_ai_level_name(entrant->level);
}

uint32_t entrant_in_place(const Heat *heat, uint32_t place)
{
    uint32_t index = 0;
    while (index + 1 < heat->entrant_count && heat->entrants[index].progress.place != place)
        index++;
    return index;
}

/* Where a bike that has not finished is, and which gate it still wants. */
static Phrase describe_delay(const Heat *heat, const Entrant *entrant)
{
    const HsimRaceProgress *progress = &entrant->progress;
    const HsimVec3 at = entrant->position;
    const HsimVec3 gate =
        hsim_track_info(heat->plan.setting.track)->def.gates[progress->next_gate].position;
    Phrase phrase;
    snprintf(phrase.text, sizeof phrase.text,
             "on lap %" PRIu32 " at (%.0f, %.0f, %.0f), %s gate %" PRIu32
             ", which is %.0f m away and %.0f m %s",
             progress->lap, (double)at.x, (double)at.y, (double)at.z,
             progress->missed_gate ? "having missed" : "before", progress->next_gate,
             (double)hypotf(gate.x - at.x, gate.z - at.z), (double)fabsf(gate.y - at.y),
             gate.y > at.y ? "higher" : "lower");
    return phrase;
}

static void print_standing(FILE *file, const Heat *heat, uint32_t place)
{
    const uint32_t index = entrant_in_place(heat, place);
    const Entrant *entrant = &heat->entrants[index];
    const HsimRaceProgress *progress = &entrant->progress;
    const double winner_s = heat->entrants[entrant_in_place(heat, 1)].progress.finish_time;
    char behind[sizeof(Phrase)] = "-";
    if (progress->finished && place > 1)
        snprintf(behind, sizeof behind, "+%.3f", progress->finish_time - winner_s);
    fprintf(file, "%5" PRIu32 " %5" PRIu32 "  %-8s %-8s %10s %9s %9s %5" PRIu32 " %8" PRIu32 "\n",
            place, index, hsim_bike_class_name(entrant->bike_class), driver_name(entrant),
            clock_time(progress->finish_time).text, behind, clock_time(progress->best_lap).text,
            entrant->lap_count, progress->rescues);
}

static void print_delays(FILE *file, const Heat *heat)
{
    fprintf(file, "The time limit of %g s ended the race:\n", heat->race.time_limit);
    for (uint32_t i = 0; i < heat->entrant_count; i++)
        if (!heat->entrants[i].progress.finished)
            fprintf(file, "  bike %" PRIu32 " is %s\n", i,
                    describe_delay(heat, &heat->entrants[i]).text);
    const HsimTrackInfo *track = hsim_track_info(heat->plan.setting.track);
    for (uint32_t i = 0; i < track->notice_count; i++)
        if (track->notices[i].kind == HSIM_NOTICE_COURSE)
            print_line(file, "  the track: %s", track->notices[i].message);
}

void print_results(FILE *file, const Heat *heat)
{
    print_line(file, "Race on %s: %s", track_title(heat), describe_heat(heat).text);
    fprintf(file,
            "\nplace  bike  class    driver         time    behind  best lap  laps  rescues\n");
    for (uint32_t place = 1; place <= heat->entrant_count; place++)
        print_standing(file, heat, place);
    fputc('\n', file);
    if (heat->race.phase == HSIM_RACE_TIMED_OUT)
        print_delays(file, heat);
    else if (heat->race.phase != HSIM_RACE_FINISHED)
        fprintf(file, "Stopped by --ticks.\n");
    fprintf(
        file, "%" PRIu32 " of %" PRIu32 " finished in %" PRIu64 " tick%s, hash %016" PRIx64 "\n",
        heat->race.finishers, heat->entrant_count, heat->ticks, plural(heat->ticks), heat->hash);
}

void json_progress(Json *json, const HsimRaceProgress *progress)
{
    json_whole(json, "place", progress->place);
    json_bool(json, "finished", progress->finished);
    json_double(json, "time_s", progress->finished ? progress->finish_time : (double)NAN);
    json_whole(json, "rescues", progress->rescues);
}

static void json_entrant(Json *json, const Heat *heat, uint32_t index)
{
    const Entrant *entrant = &heat->entrants[index];
    const HsimRaceProgress *progress = &entrant->progress;
    json_begin_object(json, NULL);
    json_whole(json, "bike", index);
    json_string(json, "class", hsim_bike_class_name(entrant->bike_class));
    json_string(json, "driver", driver_name(entrant));
    json_progress(json, progress);
    json_begin_array(json, "laps_s");
    for (uint32_t lap = 0; lap < entrant->lap_count; lap++)
        json_double(json, NULL, entrant->laps_s[lap]);
    json_end_array(json);
    if (!progress->finished) {
        json_whole(json, "next_gate", progress->next_gate);
        json_double(json, "distance_m", progress->distance);
        json_string(json, "where", describe_delay(heat, entrant).text);
    }
    json_end_object(json);
}

void json_results(Json *json, const Heat *heat)
{
    json_string(json, "track", heat->plan.track_name);
    json_whole(json, "seed", heat->plan.setting.seed);
    json_float(json, "beaufort", heat->beaufort);
    json_whole(json, "laps", heat->race.laps);
    json_whole(json, "tick_rate", heat->plan.setting.tick_rate);
    json_whole(json, "ticks", heat->ticks);
    json_hash(json, "hash", heat->hash);
    json_string(json, "end",
                heat->race.phase == HSIM_RACE_FINISHED    ? "finished"
                : heat->race.phase == HSIM_RACE_TIMED_OUT ? "time_limit"
                                                          : "ticks");
    json_whole(json, "finishers", heat->race.finishers);
    json_begin_array(json, "bikes");
    for (uint32_t i = 0; i < heat->entrant_count; i++)
        json_entrant(json, heat, i);
    json_end_array(json);
}
