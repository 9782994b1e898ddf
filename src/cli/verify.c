#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "document.h"
#include "findings.h"
#include "progress.h"
#include "setting.h"
#include "system.h"

/* Enough to point at the cause; `diff` lists them all. */
#define FIELDS_KEPT 16
#define FIELDS_ON_A_LINE 4

typedef struct Verdict {
    ExitStatus status;
    uint64_t ticks, hash;
    HsimError error;
    const char *hint;
    HsimDivergence divergence;
    HsimDifference fields[FIELDS_KEPT];
} Verdict;

typedef struct Job {
    const HsimTrack *track;
    HsimSimd simd;
    int done, count; /* Files. */
} Job;

static HsimStatus play(Verdict *verdict, const HsimReplay *replay, const Job *job)
{
    HsimPlayerDef def = player_def_for(replay, job->track);
    def.simd = job->simd;
    HsimPlayer *player = hsim_player_create(replay, &def, &verdict->error);
    if (!player)
        return verdict->error.status;
    const uint64_t first_tick = hsim_player_tick(player);
    HsimStatus status;
    uint64_t played = 0;
    do {
        played +=
            verdict->ticks - played < PROGRESS_TICKS ? verdict->ticks - played : PROGRESS_TICKS;
        status = hsim_player_verify(player, first_tick + played, &verdict->divergence,
                                    verdict->fields, FIELDS_KEPT, &verdict->error);
        progress_show(job->done + (double)played / (double)(verdict->ticks + 1), job->count);
    } while (status == HSIM_OK && played < verdict->ticks);
    hsim_player_destroy(player);
    return status;
}

static void judge(Verdict *verdict, const HsimReplay *replay, const Job *job)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    verdict->ticks = info->last_tick - info->first_tick;
    verdict->hash = info->hash;
    const HsimStatus status = play(verdict, replay, job);
    if (status == HSIM_OK)
        verdict->status = STATUS_OK;
    else if (status == HSIM_ERROR_DESYNC || status == HSIM_ERROR_VERSION)
        verdict->status = STATUS_CHECK_FAILED;
    else
        verdict->hint = track_hint(replay, &verdict->error);
}

static Verdict verify_file(const char *path, const Job *job)
{
    Verdict verdict = {.status = STATUS_TROUBLE, .hint = ""};
    Document document;
    if (!document_try_open(&document, path, &verdict.error))
        return verdict;
    if (document.replay)
        judge(&verdict, document.replay, job);
    else
        verdict.error = (HsimError){HSIM_ERROR_BAD_REPLAY, "wanted a replay, found a save"};
    document_close(&document);
    return verdict;
}

static void print_mismatch(const char *path, const Verdict *verdict)
{
    const uint32_t count = verdict->divergence.difference_count;
    char fields[2 * FIELDS_ON_A_LINE * sizeof(HsimDifference)] = "";
    for (uint32_t i = 0; i < count && i < FIELDS_ON_A_LINE; i++) {
        const HsimDifference *field = &verdict->fields[i];
        const size_t used = strlen(fields);
        snprintf(fields + used, sizeof fields - used, "%s %s (recorded %s, now %s)", i ? "," : ":",
                 field->field, field->first, field->second);
    }
    print_line(stdout,
               "%s: MISMATCH from tick %" PRIu64 "; the keyframe at tick %" PRIu64
               " differs in %" PRIu32 " field%s%s%s",
               path, verdict->divergence.tick, verdict->divergence.keyframe_tick, count,
               plural(count), fields, count > FIELDS_ON_A_LINE ? ", ..." : "");
}

static void print_verdict(const char *path, const Verdict *verdict)
{
    if (verdict->status == STATUS_OK)
        print_line(stdout, "%s: ok, %" PRIu64 " tick%s, hash %016" PRIx64, path, verdict->ticks,
                   plural(verdict->ticks), verdict->hash);
    else if (verdict->divergence.difference_count > 0)
        print_mismatch(path, verdict);
    else if (verdict->divergence.found)
        print_line(stdout,
                   "%s: MISMATCH from tick %" PRIu64
                   ", though no field differs at the next keyframe: %s",
                   path, verdict->divergence.tick, verdict->error.message);
    else
        print_line(stdout, "%s: %s: %s%s", path,
                   verdict->status == STATUS_TROUBLE ? "ERROR" : "MISMATCH", verdict->error.message,
                   verdict->hint);
    flush_stdout();
}

static void json_verdict(Json *json, const char *path, Verdict *verdict)
{
    json_begin_object(json, NULL);
    json_string(json, "file", path);
    json_bool(json, "ok", verdict->status == STATUS_OK);
    if (verdict->status == STATUS_OK) {
        json_whole(json, "ticks", verdict->ticks);
        json_hash(json, "hash", verdict->hash);
    } else {
        json_string(json, "error", verdict->error.message);
    }
    if (verdict->divergence.found)
        json_divergence(
            json, &verdict->divergence,
            &(Differences){verdict->fields, FIELDS_KEPT, verdict->divergence.difference_count});
    json_end_object(json);
}

static void json_report(Operands paths, Verdict *verdicts, bool ok)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_bool(&json, "ok", ok);
    for (int i = 0; i < paths.count; i++) {
        if (verdicts[i].divergence.found) {
            json_whole(&json, "tick", verdicts[i].divergence.tick);
            break;
        }
    }
    json_begin_array(&json, "replays");
    for (int i = 0; i < paths.count; i++)
        json_verdict(&json, paths.items[i], &verdicts[i]);
    json_end_array(&json);
    json_end_object(&json);
}

static ExitStatus run_verify(int argc, char **argv)
{
    TrackSource source = {0};
    HsimSimd simd = HSIM_SIMD_WIDEST;
    bool as_json = false;
    Options options = {0};
    add_track_source_options(&options, &source);
    add_simd_option(&options, &simd);
    add_json_option(&options, &as_json);
    const Operands paths = parse_options(&options, &VERIFY_COMMAND, argc, argv);

    HsimTrack *track = load_track_source(&source);
    Verdict *verdicts = allocate((size_t)paths.count, sizeof *verdicts);
    ExitStatus worst = STATUS_OK;
    /* In a terminal or a job's log, a file's line is warning enough. */
    const bool warns =
        as_json || !is_same_file(system_identify_stream(stdout), system_identify_stream(stderr));
    progress_begin("verifying");
    for (int i = 0; i < paths.count; i++) {
        verdicts[i] = verify_file(paths.items[i], &(Job){track, simd, i, paths.count});
        if (warns && verdicts[i].status == STATUS_TROUBLE)
            warn("%s: %s%s", paths.items[i], verdicts[i].error.message, verdicts[i].hint);
        if (!as_json)
            print_verdict(paths.items[i], &verdicts[i]);
        worst = verdicts[i].status > worst ? verdicts[i].status : worst;
    }
    progress_clear();
    if (as_json)
        json_report(paths, verdicts, worst == STATUS_OK);
    free(verdicts);
    hsim_track_destroy(track);
    return worst;
}

const Command VERIFY_COMMAND = {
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
