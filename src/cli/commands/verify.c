#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/commands/diff_report.h"
#include "cli/commands/playback.h"
#include "cli/io/progress.h"
#include "cli/io/system.h"
#include "cli/options/world_settings.h"

/* Enough to point at the cause; `diff` lists them all. */
#define FIELDS_KEPT 16
#define FIELDS_ON_A_LINE 4

typedef struct VerifyResult {
    ExitStatus status;
    uint64_t ticks, hash;
    HsimError error;
    const char *hint;
    HsimDivergence divergence;
    HsimDifference fields[FIELDS_KEPT];
} VerifyResult;

typedef struct VerifyJob {
    const HsimTrack *track;
    HsimSimd simd;
    int done, count; /* Files. */
} VerifyJob;

static HsimStatus play(VerifyResult *result, const HsimReplay *replay, const VerifyJob *job)
{
    HsimPlayerDef def = hsim_player_def();
    def.track = job->track;
    def.simd = job->simd;
    HsimPlayer *player = hsim_player_create(replay, &def, &result->error);
    if (!player)
        return result->error.status;
    const uint64_t first_tick = hsim_player_tick(player);
    HsimStatus status;
    uint64_t played = 0;
    do {
        played += result->ticks - played < PROGRESS_TICKS ? result->ticks - played : PROGRESS_TICKS;
        status = hsim_player_verify(player, first_tick + played, &result->divergence,
                                    result->fields, FIELDS_KEPT, &result->error);
        progress_show(job->done + (double)played / (double)(result->ticks + 1), job->count);
    } while (status == HSIM_OK && played < result->ticks);
    hsim_player_destroy(player);
    return status;
}

static void verify_replay(VerifyResult *result, const HsimReplay *replay, const VerifyJob *job)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    result->ticks = info->last_tick - info->first_tick;
    result->hash = info->hash;
    const HsimStatus status = play(result, replay, job);
    if (status == HSIM_OK)
        result->status = STATUS_OK;
    else if (status == HSIM_ERROR_DESYNC || status == HSIM_ERROR_VERSION)
        result->status = STATUS_CHECK_FAILED;
    else
        result->hint = track_hint(replay, &result->error);
}

static VerifyResult verify_file(const char *path, const VerifyJob *job)
{
    VerifyResult result = {.status = STATUS_ERROR, .hint = ""};
    InputFile input;
    if (!input_file_try_open(&input, path, &result.error))
        return result;
    if (input.replay)
        verify_replay(&result, input.replay, job);
    else
        result.error = (HsimError){HSIM_ERROR_BAD_REPLAY, "wanted a replay, found a save"};
    input_file_close(&input);
    return result;
}

static void print_mismatch(const char *path, const VerifyResult *result)
{
    const uint32_t count = result->divergence.difference_count;
    char fields[2 * FIELDS_ON_A_LINE * sizeof(HsimDifference)] = "";
    for (uint32_t i = 0; i < count && i < FIELDS_ON_A_LINE; i++) {
        const HsimDifference *field = &result->fields[i];
        const size_t used = strlen(fields);
        snprintf(fields + used, sizeof fields - used, "%s %s (recorded %s, now %s)", i ? "," : ":",
                 field->field, field->first, field->second);
    }
    print_line(stdout,
               "%s: MISMATCH from tick %" PRIu64 "; the keyframe at tick %" PRIu64
               " differs in %" PRIu32 " field%s%s%s",
               path, result->divergence.tick, result->divergence.keyframe_tick, count,
               plural(count), fields, count > FIELDS_ON_A_LINE ? ", ..." : "");
}

static void print_result(const char *path, const VerifyResult *result)
{
    if (result->status == STATUS_OK)
        print_line(stdout, "%s: ok, %" PRIu64 " tick%s, hash %016" PRIx64, path, result->ticks,
                   plural(result->ticks), result->hash);
    else if (result->divergence.difference_count > 0)
        print_mismatch(path, result);
    else if (result->divergence.found)
        print_line(stdout,
                   "%s: MISMATCH from tick %" PRIu64
                   ", though no field differs at the next keyframe: %s",
                   path, result->divergence.tick, result->error.message);
    else
        print_line(stdout, "%s: %s: %s%s", path,
                   result->status == STATUS_ERROR ? "ERROR" : "MISMATCH", result->error.message,
                   result->hint);
    flush_stdout();
}

static void json_result(JsonWriter *json, const char *path, VerifyResult *result)
{
    hsim_json_begin_object(json, NULL);
    hsim_json_put_string(json, "file", path);
    hsim_json_put_bool(json, "ok", result->status == STATUS_OK);
    if (result->status == STATUS_OK) {
        hsim_json_put_uint(json, "ticks", result->ticks);
        hsim_json_put_hash(json, "hash", result->hash);
    } else {
        hsim_json_put_string(json, "error", result->error.message);
    }
    if (result->divergence.found)
        json_divergence(
            json, &result->divergence,
            &(DifferenceList){result->fields, FIELDS_KEPT, result->divergence.difference_count});
    hsim_json_end_object(json);
}

static void json_report(Operands paths, VerifyResult *results, bool ok)
{
    JsonWriter *json = begin_json_line();
    hsim_json_put_bool(json, "ok", ok);
    for (int i = 0; i < paths.count; i++) {
        if (results[i].divergence.found) {
            hsim_json_put_uint(json, "tick", results[i].divergence.tick);
            break;
        }
    }
    hsim_json_begin_array(json, "replays");
    for (int i = 0; i < paths.count; i++)
        json_result(json, paths.items[i], &results[i]);
    hsim_json_end_array(json);
    end_json_line(json);
}

static ExitStatus run_verify(int argc, char **argv)
{
    TrackOption source = {0};
    HsimSimd simd = HSIM_SIMD_WIDEST;
    bool as_json = false;
    Options options = {0};
    add_track_options(&options, &source);
    add_simd_option(&options, &simd);
    add_json_option(&options, &as_json);
    const Operands paths = parse_options(&options, &VERIFY_COMMAND, argc, argv);

    HsimTrack *track = load_track_option(&source);
    VerifyResult *results = allocate((size_t)paths.count, sizeof *results);
    ExitStatus worst = STATUS_OK;
    /* In a terminal or a job's log, a file's line is warning enough. */
    const bool warns = as_json || !is_same_file(identify_stream(stdout), identify_stream(stderr));
    progress_begin("verifying");
    for (int i = 0; i < paths.count; i++) {
        results[i] = verify_file(paths.items[i], &(VerifyJob){track, simd, i, paths.count});
        if (warns && results[i].status == STATUS_ERROR)
            warn("%s: %s%s", paths.items[i], results[i].error.message, results[i].hint);
        if (!as_json)
            print_result(paths.items[i], &results[i]);
        worst = results[i].status > worst ? results[i].status : worst;
    }
    progress_clear();
    if (as_json)
        json_report(paths, results, worst == STATUS_OK);
    free(results);
    hsim_track_destroy(track);
    return worst;
}

const Subcommand VERIFY_COMMAND = {
    .name = "verify",
    .operands = "REPLAY...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .summary = "re-simulate replays and compare every tick",
    .description = "Re-simulates each replay and prints a line for it. A mismatch names the first "
                   "tick that differs and the fields that differ at the next keyframe. The status "
                   "is 1 for a mismatch or another behaviour version, and 2 if a file cannot be "
                   "played; the other files are still checked.",
    .run = run_verify,
};
