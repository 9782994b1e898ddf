#include <math.h>

#include "cli/commands/commands.h"
#include "cli/commands/playback.h"
#include "cli/options/world_settings.h"
#include "cli/run/results.h"

typedef struct RerecordRequest {
    const char *path;
    OutputFile output;
    TrackOption source;
    HsimSimd simd;
    bool overwrite, keep_length, as_json;
} RerecordRequest;

/* For a bike that is not among a replay's standings. */
static const HsimRaceProgress NOT_ENTERED = {0};

static const HsimRaceProgress *result_of(const HsimReplayInfo *info, HsimBikeId bike)
{
    for (uint32_t i = 0; i < info->standing_count; i++)
        if (info->standings[i].bike == bike)
            return &info->standings[i];
    return &NOT_ENTERED;
}

/* NaN unless the bike finished both races. */
static double time_change(const HsimRaceProgress *before, const HsimRaceProgress *after)
{
    return before->finished && after->finished ? after->finish_time - before->finish_time
                                               : (double)NAN;
}

static void print_summary(FILE *file, const char *label, const HsimReplayInfo *info)
{
    const uint64_t ticks = info->last_tick - info->first_tick;
    print_line(file,
               "%s: hoversim %s, behaviour version %" PRIu32 "; %" PRIu32 " of %" PRIu32
               " finished in %" PRIu64 " tick%s, hash %016" PRIx64,
               label, info->library_version, info->behaviour_version, info->race.finishers,
               info->race.entrants, ticks, plural(ticks), info->hash);
}

static void print_bike(FILE *file, const HsimRaceProgress *before, const HsimRaceProgress *after)
{
    ShortText change;
    if (before->finished && after->finished)
        snprintf(change.text, sizeof change.text, "%+.3f s", time_change(before, after));
    else
        snprintf(change.text, sizeof change.text, "%+.1f m", after->distance - before->distance);
    fprintf(file, "%4" PRIu32 " %10" PRIu32 " %10" PRIu32 " %10s %10s %11s\n",
            hsim_bike_slot(after->bike), before->place, after->place,
            clock_time(before->finish_time).text, clock_time(after->finish_time).text, change.text);
}

static void print_changes(FILE *file, const HsimReplayInfo *before, const HsimReplayInfo *after)
{
    print_summary(file, "Old", before);
    print_summary(file, "New", after);
    if (after->standing_count > 0)
        fprintf(file, "\nbike  old place  new place   old time   new time      change\n");
    for (uint32_t i = 0; i < after->standing_count; i++)
        print_bike(file, result_of(before, after->standings[i].bike), &after->standings[i]);
    if (after->last_tick > before->last_tick)
        fprintf(file,
                "\nThe new race had not ended at tick %" PRIu64 ", so it ran on to %" PRIu64 ".\n",
                before->last_tick, after->last_tick);
    if (after->hash == before->hash)
        fprintf(file, "\nThe final states are the same.\n");
}

static void json_summary(JsonWriter *json, const char *key, const HsimReplayInfo *info)
{
    hsim_json_begin_object(json, key);
    hsim_json_put_string(json, "library_version", info->library_version);
    hsim_json_put_uint(json, "behaviour_version", info->behaviour_version);
    hsim_json_put_uint(json, "ticks", info->last_tick - info->first_tick);
    hsim_json_put_hash(json, "hash", info->hash);
    hsim_json_put_uint(json, "finishers", info->race.finishers);
    hsim_json_end_object(json);
}

static void json_result(JsonWriter *json, const char *key, const HsimRaceProgress *progress)
{
    hsim_json_begin_object(json, key);
    json_progress(json, progress);
    hsim_json_put_double(json, "distance_m", progress->distance);
    hsim_json_end_object(json);
}

static void json_changes(const HsimReplayInfo *before, const HsimReplayInfo *after, bool ok)
{
    JsonWriter *json = begin_json_line();
    hsim_json_put_bool(json, "ok", ok);
    hsim_json_put_bool(json, "same", after->hash == before->hash);
    json_summary(json, "old", before);
    json_summary(json, "new", after);
    hsim_json_begin_array(json, "bikes");
    for (uint32_t i = 0; i < after->standing_count; i++) {
        const HsimRaceProgress *result = &after->standings[i];
        const HsimRaceProgress *old_result = result_of(before, result->bike);
        hsim_json_begin_object(json, NULL);
        hsim_json_put_uint(json, "bike", hsim_bike_slot(result->bike));
        json_result(json, "old", old_result);
        json_result(json, "new", result);
        hsim_json_put_double(json, "time_change_s", time_change(old_result, result));
        hsim_json_end_object(json);
    }
    hsim_json_end_array(json);
    end_json_line(json);
}

static void read_arguments(RerecordRequest *request, int argc, char **argv)
{
    Options options = {0};
    add_output_option(&options, "record", &request->output,
                      "where to write the new replay; required");
    add_flag(&options, "overwrite", &request->overwrite, "let --record replace OLD itself");
    add_flag(&options, "keep-length", &request->keep_length,
             "stop at OLD's last tick, even if only OLD's race had ended by then");
    add_track_options(&options, &request->source);
    add_simd_option(&options, &request->simd);
    add_json_option(&options, &request->as_json);
    request->path = parse_options(&options, &RERECORD_COMMAND, argc, argv).items[0];
    if (!request->output.path)
        fail("--record: wanted a file for the new replay, found none");
}

/* Returns whether the new replay is to replace the old. */
static bool open_output(RerecordRequest *request)
{
    const FileIdentity input = identify_path(request->path);
    const bool replaces_input =
        input.kind == FILE_IS_REGULAR && is_same_file(input, identify_path(request->output.path));
    if (replaces_input && !request->overwrite)
        fail("--record: %s would overwrite the input %s (--overwrite allows it)",
             request->output.path, request->path);
    outputs_open(&request->output, 1, &request->path, replaces_input ? 0 : 1);
    return replaces_input;
}

static HsimRecorder *rerecord(const RerecordRequest *request, const HsimReplay *replay)
{
    HsimTrack *track = load_track_option(&request->source);
    HsimRerecordDef def = hsim_rerecord_def();
    def.track = track;
    def.simd = request->simd;
    def.finish_race = !request->keep_length;
    HsimError error;
    HsimRecorder *recorder = hsim_replay_rerecord(replay, &def, &error);
    if (!recorder)
        fail("%s: %s%s", request->path, error.message, track_hint(replay, &error));
    hsim_track_destroy(track);
    return recorder;
}

static ExitStatus run_rerecord(int argc, char **argv)
{
    RerecordRequest request = {.simd = HSIM_SIMD_WIDEST};
    read_arguments(&request, argc, argv);
    InputFile input = input_file_open(request.path);
    if (!input.replay)
        fail("%s: wanted a replay, found a save", request.path);
    const bool replaces_input = open_output(&request);
    FILE *report = report_stream(&request.output, 1, request.as_json);

    HsimRecorder *recorder = rerecord(&request, input.replay);
    const void *bytes;
    size_t size;
    HsimError stop, error;
    const bool whole = hsim_recorder_get_bytes(recorder, &bytes, &size, &stop) == HSIM_OK;
    if (!whole && replaces_input)
        fail("--record: %s; %s is unchanged", stop.message, request.path);
    fwrite(bytes, 1, size, request.output.file);
    outputs_commit(&request.output, 1);
    if (!whole)
        warn("--record: %s; the replay ends there", stop.message);

    HsimReplay *result = hsim_replay_open(bytes, size, NULL, &error);
    if (!result)
        fail("%s: %s", request.output.path, error.message);
    if (request.as_json)
        json_changes(hsim_replay_info(input.replay), hsim_replay_info(result), whole);
    else
        print_changes(report, hsim_replay_info(input.replay), hsim_replay_info(result));
    hsim_replay_destroy(result);
    hsim_recorder_destroy(recorder);
    input_file_close(&input);
    return whole ? STATUS_OK : STATUS_ERROR;
}

const Subcommand RERECORD_COMMAND = {
    .name = "rerecord",
    .operands = "OLD",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "run a replay's commands on this release",
    .description = "Runs the commands of the replay OLD, which may be from an earlier release, "
                   "writes the new replay to --record, and prints how the results moved. If OLD's "
                   "race had ended and the new one has not, the new one runs on to its end.",
    .run = run_rerecord,
};
