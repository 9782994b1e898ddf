#include "cli/run/results.h"

#include <math.h>
#include <string.h>

ShortText clock_time(double seconds)
{
    ShortText time = {"-"};
    const double ms = floor(seconds * 1000 + 0.5);
    if (seconds > 0)
        snprintf(time.text, sizeof time.text, "%.0f:%06.3f", floor(ms / 60000),
                 fmod(ms, 60000) / 1000);
    return time;
}

ShortText describe_distance(const HsimTrackInfo *track, uint32_t laps)
{
    ShortText text;
    if (track->def.point_to_point)
        snprintf(text.text, sizeof text.text, "%.0f m point to point", (double)track->lap_length);
    else
        snprintf(text.text, sizeof text.text, "%" PRIu32 " lap%s of %.0f m", laps, plural(laps),
                 (double)track->lap_length);
    return text;
}

ShortText describe_race(const RaceLog *log)
{
    const ShortText course =
        log->race.phase == HSIM_RACE_NONE
            ? (ShortText){"no race"}
            : describe_distance(hsim_track_info(log->def.track), log->race.laps);
    ShortText line;
    snprintf(line.text, sizeof line.text, "%" PRIu32 " bike%s, %.48s, Beaufort %g, seed %" PRIu64,
             log->bike_count, plural(log->bike_count), course.text, (double)log->beaufort,
             log->def.seed);
    return line;
}

const char *track_title(const RaceRun *run)
{
    const char *name = hsim_track_info(run->plan.settings.track)->def.name;
    return name && *name ? name : run->plan.track_name;
}

static const char *driver_name(const RunEntry *entry)
{
    return entry->scripted ? "script" : hsim_ai_level_name(entry->level);
}

/* Says where an unfinished bike is, and which gate it must cross next. */
static ShortText describe_unfinished(const RaceRun *run, const BikeLog *bike)
{
    const HsimRaceProgress *progress = &bike->progress;
    const HsimVec3 at = bike->state.position;
    const HsimVec3 gate =
        hsim_track_info(run->plan.settings.track)->def.gates[progress->next_gate].position;
    ShortText line;
    snprintf(line.text, sizeof line.text,
             "on lap %" PRIu32 " at (%.0f, %.0f, %.0f), %s gate %" PRIu32
             ", which is %.0f m away and %.0f m %s",
             progress->lap, (double)at.x, (double)at.y, (double)at.z,
             progress->missed_gate ? "having missed" : "before", progress->next_gate,
             (double)hypotf(gate.x - at.x, gate.z - at.z), (double)fabsf(gate.y - at.y),
             gate.y > at.y ? "higher" : "lower");
    return line;
}

/* The column widens for the name of a bike file. */
static int class_column_width(const RaceRun *run)
{
    size_t width = 8;
    for (uint32_t i = 0; i < run->plan.class_count; i++)
        if (strlen(run->plan.classes[i].name) > width)
            width = strlen(run->plan.classes[i].name);
    return (int)width;
}

static void print_standing(FILE *file, const RaceRun *run, uint32_t place)
{
    const uint32_t index = slot_of_rank(run->log, place);
    const RunEntry *entry = &run->entries[index];
    const BikeLog *bike = &run->log->bikes[index];
    const HsimRaceProgress *progress = &bike->progress;
    const double winner_s = bike_of_rank(run->log, 1)->progress.finish_time;
    char behind[sizeof(ShortText)] = "-";
    if (progress->finished && place > 1)
        snprintf(behind, sizeof behind, "+%.3f", progress->finish_time - winner_s);
    print_line(file, "%5" PRIu32 " %5" PRIu32 "  %-*s %-8s %10s %9s %9s %5" PRIu32 " %8" PRIu32,
               place, index, class_column_width(run), entry->choice->name, driver_name(entry),
               clock_time(progress->finish_time).text, behind, clock_time(progress->best_lap).text,
               bike->lap_count, progress->rescues);
}

static void print_unfinished(FILE *file, const RaceRun *run)
{
    fprintf(file, "The time limit of %g s ended the race:\n", run->log->race.time_limit);
    for (uint32_t i = 0; i < run->entry_count; i++)
        if (!run->log->bikes[i].progress.finished)
            fprintf(file, "  bike %" PRIu32 " is %s\n", i,
                    describe_unfinished(run, &run->log->bikes[i]).text);
    const HsimTrackInfo *track = hsim_track_info(run->plan.settings.track);
    for (uint32_t i = 0; i < track->notice_count; i++)
        if (track->notices[i].kind == HSIM_NOTICE_COURSE)
            print_line(file, "  the track: %s", track->notices[i].message);
}

void print_results(FILE *file, const RaceRun *run)
{
    print_line(file, "Race on %s: %s", track_title(run), describe_race(run->log).text);
    fprintf(file, "\nplace  bike  %-*s driver         time    behind  best lap  laps  rescues\n",
            class_column_width(run), "class");
    for (uint32_t place = 1; place <= run->entry_count; place++)
        print_standing(file, run, place);
    fputc('\n', file);
    if (run->log->race.phase == HSIM_RACE_TIMED_OUT)
        print_unfinished(file, run);
    else if (run->log->race.phase != HSIM_RACE_FINISHED)
        fprintf(file, "Stopped by --ticks.\n");
    fprintf(file,
            "%" PRIu32 " of %" PRIu32 " finished in %" PRIu64 " tick%s, hash %016" PRIx64 "\n",
            run->log->race.finishers, run->entry_count, run->log->ticks, plural(run->log->ticks),
            run->log->hash);
}

void json_progress(JsonWriter *json, const HsimRaceProgress *progress)
{
    hsim_json_put_uint(json, "place", progress->place);
    hsim_json_put_bool(json, "finished", progress->finished);
    hsim_json_put_double(json, "time_s", progress->finished ? progress->finish_time : (double)NAN);
    hsim_json_put_uint(json, "rescues", progress->rescues);
}

static void json_entry(JsonWriter *json, const RaceRun *run, uint32_t index)
{
    const uint32_t slot = grid_slot_of(&run->plan, index);
    const RunEntry *entry = &run->entries[slot];
    const BikeLog *bike = &run->log->bikes[slot];
    const HsimRaceProgress *progress = &bike->progress;
    hsim_json_begin_object(json, NULL);
    hsim_json_put_uint(json, "bike", index);
    hsim_json_put_uint(json, "grid_slot", slot);
    hsim_json_put_string(json, "class", entry->choice->name);
    hsim_json_put_string(json, "driver", driver_name(entry));
    json_progress(json, progress);
    hsim_json_begin_array(json, "laps_s");
    for (uint32_t lap = 0; lap < bike->lap_count; lap++)
        hsim_json_put_double(json, NULL, bike->laps[lap].time_s);
    hsim_json_end_array(json);
    if (!progress->finished) {
        hsim_json_put_uint(json, "next_gate", progress->next_gate);
        hsim_json_put_double(json, "distance_m", progress->distance);
        hsim_json_put_string(json, "where", describe_unfinished(run, bike).text);
    }
    hsim_json_end_object(json);
}

void json_results(JsonWriter *json, const RaceRun *run)
{
    hsim_json_put_string(json, "track", run->plan.track_name);
    hsim_json_put_uint(json, "seed", run->plan.settings.seed);
    hsim_json_put_float(json, "beaufort", run->log->beaufort);
    hsim_json_put_uint(json, "laps", run->log->race.laps);
    hsim_json_put_uint(json, "tick_rate", run->plan.settings.tick_rate);
    hsim_json_put_uint(json, "ticks", run->log->ticks);
    hsim_json_put_hash(json, "hash", run->log->hash);
    hsim_json_put_string(json, "end",
                         run->log->race.phase == HSIM_RACE_FINISHED    ? "finished"
                         : run->log->race.phase == HSIM_RACE_TIMED_OUT ? "time_limit"
                                                                       : "ticks");
    hsim_json_put_uint(json, "finishers", run->log->race.finishers);
    hsim_json_begin_array(json, "bikes");
    for (uint32_t i = 0; i < run->entry_count; i++)
        json_entry(json, run, i);
    hsim_json_end_array(json);
}
