#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number_text.h"
#include "cli/commands/commands.h"
#include "cli/commands/diff_report.h"
#include "cli/commands/playback.h"
#include "cli/commands/replay_files.h"
#include "cli/run/results.h"

#define INPUTS_IN_BRIEF 10
#define NO_TICK UINT64_MAX

enum {
    SHOWN_TRACE,
    SHOWN_PLOT,
    SHOWN_FILE_COUNT
};

typedef struct ShowRequest {
    const char *path;
    uint64_t tick;
    TrackOption source;
    OutputFile files[SHOWN_FILE_COUNT];
    bool all_inputs, as_json;
} ShowRequest;

/* Prints a line for each struct, under the name that `diff` gives it. */
typedef struct FieldPrinter {
    char line_name[HSIM_FIELD_NAME_SIZE]; /* Empty before the first line. */
    bool in_list;
} FieldPrinter;

static void print_field(void *context, const char *path, const HsimValue *value)
{
    FieldPrinter *printer = context;
    const char *dot = strrchr(path, '.'), *name = dot ? dot + 1 : path, *index = strchr(name, '[');
    const bool continues_list = index && strcmp(index, "[0]") != 0;
    if (printer->in_list)
        putchar(continues_list ? ',' : ']');
    printer->in_list = index != NULL;

    char line_name[HSIM_FIELD_NAME_SIZE] = "save";
    if (dot)
        snprintf(line_name, sizeof line_name, "%.*s", (int)(dot - path), path);
    if (strcmp(line_name, printer->line_name) != 0)
        printf("%s%s:", *printer->line_name ? "\n" : "", line_name);
    memcpy(printer->line_name, line_name, sizeof line_name);
    if (!continues_list)
        printf(" %.*s=%s", (int)strcspn(name, "["), name, index ? "[" : "");

    char shortest[NUMBER_TEXT_SIZE] = "";
    if (value->type == HSIM_VALUE_FLOAT && value->number != floor(value->number))
        hsim_put_float(shortest, (float)value->number);
    fputs(*shortest ? shortest : value->text, stdout);
}

static void print_save(const InputFile *input)
{
    printf("The state at tick %" PRIu64 "%s, hash %016" PRIx64 "\n", input->info.tick,
           input->info.light ? ", without trails" : "", input->info.hash);
    FieldPrinter printer = {0};
    hsim_save_visit_fields(input->save, input->info.size, print_field, &printer, NULL);
    puts(printer.in_list ? "]" : "");
}

static void json_save(const InputFile *input, size_t length)
{
    char *state = allocate(length + 1, 1);
    hsim_save_to_json(input->save, input->info.size, state, length + 1, &length, NULL);
    JsonWriter *json = begin_json_line();
    hsim_json_put_string(json, "kind", "save");
    hsim_json_put_uint(json, "tick", input->info.tick);
    hsim_json_put_hash(json, "hash", input->info.hash);
    hsim_json_put_bool(json, "light", input->info.light);
    hsim_json_put_raw(json, "state", state);
    end_json_line(json);
    free(state);
}

static void show_save(const ShowRequest *request, const InputFile *input)
{
    /* Measuring the JSON also finds a layout that this release cannot read, before any output. */
    size_t length;
    HsimError error;
    if (hsim_save_to_json(input->save, input->info.size, NULL, 0, &length, &error) != HSIM_OK)
        fail("%s: %s", request->path, error.message);
    if (request->as_json)
        json_save(input, length);
    else
        print_save(input);
}

static void show_replay_state(const ShowRequest *request, const HsimReplay *replay)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    if (request->tick < info->first_tick || request->tick > info->last_tick)
        fail("--tick: wanted a tick of this replay, from %" PRIu64 " to %" PRIu64
             ", found %" PRIu64,
             info->first_tick, info->last_tick, request->tick);
    HsimTrack *track = load_track_option(&request->source);
    InputFile state;
    HsimError error;
    if (!try_seek_replay(&state, replay, request->tick, track, &error))
        fail("%s: %s%s", request->path, error.message, track_hint(replay, &error));
    show_save(request, &state);
    input_file_close(&state);
    hsim_track_destroy(track);
}

static void print_standings(FILE *file, const HsimReplayInfo *info)
{
    if (info->standing_count == 0)
        return;
    fprintf(file,
            "\nResults: %" PRIu32 " of %" PRIu32 " finished %" PRIu32 " lap%s\n"
            "  place  bike        time   best lap   lap  rescues\n",
            info->race.finishers, info->race.entrants, info->race.laps, plural(info->race.laps));
    for (const HsimRaceProgress *bike = info->standings;
         bike < info->standings + info->standing_count; bike++)
        fprintf(file, "  %5" PRIu32 " %5" PRIu32 " %11s %10s %5" PRIu32 " %8" PRIu32 "\n",
                bike->place, hsim_bike_slot(bike->bike), clock_time(bike->finish_time).text,
                clock_time(bike->best_lap).text, bike->lap, bike->rescues);
}

static void print_replay(FILE *file, const HsimReplay *replay, bool all_inputs)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    print_line(file, "A replay from hoversim %s: format %" PRIu32 ", behaviour version %" PRIu32,
               info->library_version, info->format_version, info->behaviour_version);
    print_line(file, "  track  %s, hash %016" PRIx64 ", %s", info->track_name, info->track_hash,
               info->has_track ? "included" : "not included");
    if (info->track_extended_hash != 0)
        fprintf(file, "         extended hash %016" PRIx64 "\n", info->track_extended_hash);
    fprintf(file,
            "  world  %" PRIu32 " bike slot%s, %" PRIu32 " ticks a second, seed %" PRIu64 "\n",
            info->max_bikes, plural(info->max_bikes), info->tick_rate, info->seed);
    fprintf(file, "  ticks  %" PRIu64 " to %" PRIu64 " (%.1f s), ending on hash %016" PRIx64 "\n",
            info->first_tick, info->last_tick,
            (double)(info->last_tick - info->first_tick) / info->tick_rate, info->hash);
    print_standings(file, info);

    fprintf(file, "\nKeyframes: %" PRIu32 "\n", info->keyframe_count);
    HsimKeyframe keyframe;
    for (uint32_t i = 0; hsim_replay_get_keyframe(replay, i, &keyframe) == HSIM_OK; i++)
        fprintf(file, "  tick %-8" PRIu64 " hash %016" PRIx64 "\n", keyframe.tick, keyframe.hash);

    fprintf(file, "\nInputs: %" PRIu32 "\n", info->input_count);
    HsimReplayInput input;
    for (uint32_t i = 0; hsim_replay_get_input(replay, i, &input) == HSIM_OK; i++) {
        if (i == INPUTS_IN_BRIEF && !all_inputs) {
            fprintf(file, "  and %" PRIu32 " more, which --inputs lists\n", info->input_count - i);
            break;
        }
        print_line(file, "  tick %-8" PRIu64 " %s", input.tick, command_text(&input.command).text);
    }
}

static void json_standing(JsonWriter *json, const HsimRaceProgress *bike)
{
    hsim_json_begin_object(json, NULL);
    hsim_json_put_uint(json, "bike", hsim_bike_slot(bike->bike));
    hsim_json_put_uint(json, "id", bike->bike);
    json_progress(json, bike);
    hsim_json_put_uint(json, "lap", bike->lap);
    hsim_json_put_double(json, "best_lap_s", bike->best_lap > 0 ? bike->best_lap : (double)NAN);
    hsim_json_end_object(json);
}

static void json_replay(const HsimReplay *replay)
{
    const HsimReplayInfo *info = hsim_replay_info(replay);
    JsonWriter *json = begin_json_line();
    hsim_json_put_string(json, "kind", "replay");
    hsim_json_put_string(json, "library_version", info->library_version);
    hsim_json_put_uint(json, "format_version", info->format_version);
    hsim_json_put_uint(json, "behaviour_version", info->behaviour_version);
    hsim_json_put_string(json, "track_name", info->track_name);
    hsim_json_put_hash(json, "track_hash", info->track_hash);
    hsim_json_put_hash(json, "track_extended_hash", info->track_extended_hash);
    hsim_json_put_bool(json, "has_track", info->has_track);
    hsim_json_put_uint(json, "tick_rate", info->tick_rate);
    hsim_json_put_uint(json, "max_bikes", info->max_bikes);
    hsim_json_put_uint(json, "seed", info->seed);
    hsim_json_put_uint(json, "first_tick", info->first_tick);
    hsim_json_put_uint(json, "last_tick", info->last_tick);
    hsim_json_put_hash(json, "hash", info->hash);

    hsim_json_begin_array(json, "standings");
    for (uint32_t i = 0; i < info->standing_count; i++)
        json_standing(json, &info->standings[i]);
    hsim_json_end_array(json);

    hsim_json_begin_array(json, "keyframes");
    HsimKeyframe keyframe;
    for (uint32_t i = 0; hsim_replay_get_keyframe(replay, i, &keyframe) == HSIM_OK; i++) {
        hsim_json_begin_object(json, NULL);
        hsim_json_put_uint(json, "tick", keyframe.tick);
        hsim_json_put_hash(json, "hash", keyframe.hash);
        hsim_json_end_object(json);
    }
    hsim_json_end_array(json);

    hsim_json_begin_array(json, "inputs");
    for (uint32_t i = 0; i < info->input_count; i++)
        json_input(json, NULL, replay, i);
    hsim_json_end_array(json);
    end_json_line(json);
}

/* Writes the trace and the chart, if either was asked for. Returns the stream for the report. */
static FILE *write_files(ShowRequest *request, const InputFile *input)
{
    OutputFile *trace = &request->files[SHOWN_TRACE], *plot = &request->files[SHOWN_PLOT];
    if (!trace->path && !plot->path)
        return stdout;
    const char *option = trace->path ? trace->option : plot->option;
    if (!input->replay)
        fail("--%s: wanted a replay, found a save, which holds only one tick", option);
    if (request->tick != NO_TICK)
        fail("--%s and --tick: wanted one of them, found both", option);
    outputs_open(request->files, SHOWN_FILE_COUNT, &request->path, 1);
    FILE *report = report_stream(request->files, SHOWN_FILE_COUNT, request->as_json);
    HsimTrack *track = load_track_option(&request->source);
    write_replay_files(input->replay, request->path, track, trace, plot);
    outputs_commit(request->files, SHOWN_FILE_COUNT);
    hsim_track_destroy(track);
    return report;
}

static ExitStatus run_show(int argc, char **argv)
{
    ShowRequest request = {.tick = NO_TICK};
    Options options = {0};
    add_integer(&options, "tick", &request.tick, 0, HSIM_MAX_TICK,
                "print a replay's whole state at that tick");
    add_flag(&options, "inputs", &request.all_inputs,
             "list all of a replay's inputs, not only the first ten");
    add_race_file_options(&options, &request.files[SHOWN_TRACE], &request.files[SHOWN_PLOT]);
    add_track_options(&options, &request.source);
    add_json_option(&options, &request.as_json);
    request.path = parse_options(&options, &SHOW_COMMAND, argc, argv).items[0];

    InputFile input = input_file_open(request.path);
    FILE *report = write_files(&request, &input);
    if (!input.replay && request.tick != NO_TICK && request.tick != input.info.tick)
        fail("--tick: wanted %" PRIu64 ", the one tick that this save holds, found %" PRIu64,
             input.info.tick, request.tick);
    if (!input.replay)
        show_save(&request, &input);
    else if (request.tick != NO_TICK)
        show_replay_state(&request, input.replay);
    else if (request.as_json)
        json_replay(input.replay);
    else
        print_replay(report, input.replay, request.all_inputs);
    input_file_close(&input);
    return STATUS_OK;
}

const Subcommand SHOW_COMMAND = {
    .name = "show",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "print a save or a replay; trace or chart a replay",
    .description = "Prints every field of a save, or a replay's settings, results, keyframes and "
                   "inputs. Files of another behaviour version open too. A trace or a chart of a "
                   "replay is the one that race would have written.",
    .run = run_show,
};
