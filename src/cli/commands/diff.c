#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/commands/diff_report.h"
#include "cli/commands/playback.h"
#include "cli/options/world_settings.h"

#define DEFAULT_LIMIT 40
/* More than the fields of the largest state. */
#define MAX_LIMIT 1000000

typedef struct FileComparison {
    InputFile first, second;
    Operands paths;
    TrackOption source;
    DifferenceList fields;
    /* Replays that share no keyframe are played. If one cannot be, these say which and why. */
    const char *unplayable_path;
    HsimError error;
    bool as_json;
} FileComparison;

static void print_fields(const DifferenceList *fields)
{
    const uint32_t kept = differences_kept(fields);
    for (uint32_t i = 0; i < kept; i++)
        print_line(stdout, "  %-44s %-20s %s", fields->items[i].field, fields->items[i].first,
                   fields->items[i].second);
    if (kept < fields->count)
        printf("  and %" PRIu32 " more, which --limit %" PRIu32 " lists\n", fields->count - kept,
               fields->count);
}

static bool compare_fields(DifferenceList *fields, const InputFile *first, const InputFile *second,
                           HsimError *error)
{
    return hsim_save_diff(first->save, first->info.size, second->save, second->info.size,
                          fields->items, fields->capacity, &fields->count, error) == HSIM_OK;
}

static bool compare_saves(FileComparison *pair)
{
    DifferenceList *fields = &pair->fields;
    if (!compare_fields(fields, &pair->first, &pair->second, &pair->error))
        fail("%s", pair->error.message);
    if (pair->as_json) {
        JsonWriter *json = begin_json_line();
        hsim_json_put_bool(json, "same", fields->count == 0);
        json_differences(json, fields);
        end_json_line(json);
    } else if (fields->count == 0) {
        printf("The saves are the same.\n");
    } else {
        printf("The saves differ in %" PRIu32 " field%s:\n", fields->count, plural(fields->count));
        print_fields(fields);
    }
    return fields->count == 0;
}

#define HEADER_FIELDS 8

/* Lists the settings that differ. */
static DifferenceList compare_headers(const FileComparison *pair,
                                      HsimDifference items[HEADER_FIELDS])
{
    const HsimReplayInfo *a = hsim_replay_info(pair->first.replay);
    const HsimReplayInfo *b = hsim_replay_info(pair->second.replay);
    const struct {
        const char *name;
        uint64_t first, second;
        bool hash;
    } rows[HEADER_FIELDS] = {
        {"behaviour_version", a->behaviour_version, b->behaviour_version, false},
        {"track_hash", a->track_hash, b->track_hash, true},
        {"track_extended_hash", a->track_extended_hash, b->track_extended_hash, true},
        {"tick_rate", a->tick_rate, b->tick_rate, false},
        {"max_bikes", a->max_bikes, b->max_bikes, false},
        {"seed", a->seed, b->seed, false},
        {"first_tick", a->first_tick, b->first_tick, false},
        {"last_tick", a->last_tick, b->last_tick, false},
    };
    DifferenceList found = {items, HEADER_FIELDS, 0};
    for (size_t i = 0; i < HEADER_FIELDS; i++) {
        if (rows[i].first == rows[i].second)
            continue;
        HsimDifference *item = &items[found.count++];
        snprintf(item->field, sizeof item->field, "%s", rows[i].name);
        snprintf(item->first, sizeof item->first, rows[i].hash ? "%016" PRIx64 : "%" PRIu64,
                 rows[i].first);
        snprintf(item->second, sizeof item->second, rows[i].hash ? "%016" PRIx64 : "%" PRIu64,
                 rows[i].second);
    }
    return found;
}

static void print_input(const char *side, const HsimReplay *replay, uint32_t index)
{
    HsimReplayInput input;
    if (hsim_replay_get_input(replay, index, &input) == HSIM_OK)
        print_line(stdout, "  %s: after tick %" PRIu64 ", %s", side, input.tick,
                   command_text(&input.command).text);
    else
        printf("  %s: none\n", side);
}

static void print_keyframes_compared(const HsimReplayDiff *diff)
{
    printf("The layouts differ, so the keyframes are compared by the names of their fields.\n");
    if (diff->equal_keyframe_count > 0)
        printf("Those that both replays hold are equal up to tick %" PRIu64 ".\n",
               diff->last_equal_tick);
    else if (!diff->states.found)
        printf("The replays share none that this release can read.\n");
}

static void print_divergence(const FileComparison *pair, const HsimReplayDiff *diff)
{
    const HsimDivergence *states = &diff->states;
    printf("The states differ %s tick %" PRIu64 "; ", diff->by_keyframes ? "by" : "from",
           states->tick);
    if (pair->unplayable_path) {
        print_line(stdout, "no later keyframes can be compared, and %s does not play here: %s",
                   pair->unplayable_path, pair->error.message);
        return;
    }
    if (states->has_keyframe)
        printf("the keyframes at tick %" PRIu64, states->keyframe_tick);
    else
        printf("played to that tick, they");
    printf(" differ in %" PRIu32 " field%s:\n", pair->fields.count, plural(pair->fields.count));
    print_fields(&pair->fields);
}

static bool share_a_tick(const FileComparison *pair)
{
    const HsimReplayInfo *a = hsim_replay_info(pair->first.replay);
    const HsimReplayInfo *b = hsim_replay_info(pair->second.replay);
    return a->first_tick <= b->last_tick && b->first_tick <= a->last_tick;
}

static void print_replay_diff(const FileComparison *pair, const HsimReplayDiff *diff,
                              const DifferenceList *header)
{
    if (diff->same) {
        printf("The replays are the same.\n");
        return;
    }
    if (header->count > 0) {
        printf("The settings differ:\n");
        print_fields(header);
    }
    if (diff->inputs_differ) {
        printf("The inputs differ:\n");
        print_input("A", pair->first.replay, diff->first_input);
        print_input("B", pair->second.replay, diff->second_input);
    }
    if (diff->by_keyframes)
        print_keyframes_compared(diff);
    if (diff->states.found)
        print_divergence(pair, diff);
    else if (!share_a_tick(pair))
        printf("The replays have no tick in common.\n");
    else if (!diff->by_keyframes)
        printf("The states are equal on every tick that both replays hold.\n");
}

static void json_replay_diff(const FileComparison *pair, const HsimReplayDiff *diff,
                             const DifferenceList *header)
{
    JsonWriter *json = begin_json_line();
    hsim_json_put_bool(json, "same", diff->same);
    hsim_json_begin_object(json, "settings");
    json_differences(json, header);
    hsim_json_end_object(json);
    if (diff->inputs_differ) {
        json_input(json, "first_input", pair->first.replay, diff->first_input);
        json_input(json, "second_input", pair->second.replay, diff->second_input);
    }
    if (diff->by_keyframes)
        hsim_json_put_bool(json, "by_keyframes", true);
    if (diff->equal_keyframe_count > 0)
        hsim_json_put_uint(json, "last_equal_tick", diff->last_equal_tick);
    if (diff->states.found)
        json_divergence(json, &diff->states, &pair->fields);
    if (pair->unplayable_path)
        hsim_json_put_string(json, "error", pair->error.message);
    end_json_line(json);
}

/* Peers that stop at a desync seldom stop on one tick, so they may share no keyframe after it. */
static void compare_by_playing(FileComparison *pair, uint64_t tick)
{
    HsimTrack *track = load_track_option(&pair->source);
    InputFile first = {0}, second = {0};
    if (!try_seek_replay(&first, pair->first.replay, tick, track, &pair->error))
        pair->unplayable_path = pair->paths.items[0];
    else if (!try_seek_replay(&second, pair->second.replay, tick, track, &pair->error))
        pair->unplayable_path = pair->paths.items[1];
    else if (!compare_fields(&pair->fields, &first, &second, &pair->error))
        pair->unplayable_path =
            pair->paths.items[second.info.layout_version > first.info.layout_version];
    input_file_close(&first);
    input_file_close(&second);
    hsim_track_destroy(track);
}

static bool compare_replays(FileComparison *pair)
{
    HsimReplayDiff diff;
    HsimError error;
    if (hsim_replay_diff(pair->first.replay, pair->second.replay, &diff, pair->fields.items,
                         pair->fields.capacity, &error) != HSIM_OK)
        fail("%s", error.message);
    pair->fields.count = diff.states.difference_count;
    if (diff.states.found && !diff.states.has_keyframe)
        compare_by_playing(pair, diff.states.tick);
    HsimDifference items[HEADER_FIELDS];
    const DifferenceList header = compare_headers(pair, items);
    if (pair->as_json)
        json_replay_diff(pair, &diff, &header);
    else
        print_replay_diff(pair, &diff, &header);
    return diff.same;
}

static ExitStatus run_diff(int argc, char **argv)
{
    FileComparison pair = {0};
    uint64_t limit = DEFAULT_LIMIT;
    Options options = {0};
    add_integer(&options, "limit", &limit, 0, MAX_LIMIT, "list at most N fields (default: 40)");
    add_track_options(&options, &pair.source);
    add_json_option(&options, &pair.as_json);
    const Operands paths = parse_options(&options, &DIFF_COMMAND, argc, argv);
    pair.paths = paths;

    pair.first = input_file_open(paths.items[0]);
    pair.second = input_file_open(paths.items[1]);
    if (!pair.first.replay != !pair.second.replay)
        fail("diff: wanted two saves or two replays, found the save %s and the replay %s",
             paths.items[pair.first.replay != NULL], paths.items[pair.first.replay == NULL]);
    pair.fields =
        (DifferenceList){allocate((size_t)limit, sizeof(HsimDifference)), (uint32_t)limit, 0};
    const bool same = pair.first.replay ? compare_replays(&pair) : compare_saves(&pair);
    free(pair.fields.items);
    input_file_close(&pair.first);
    input_file_close(&pair.second);
    return same ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Subcommand DIFF_COMMAND = {
    .name = "diff",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "compare two saves or two replays, field by field",
    .description = "Lists the fields in which two saves differ, with A's value and then B's. For "
                   "two replays it names the first tick that differs and any input that led to it, "
                   "and compares the next keyframe that they share, or else plays both to that "
                   "tick. Replays of two releases are compared at their keyframes, by the names of "
                   "the fields. The status is 1 if they differ.",
    .run = run_diff,
};
