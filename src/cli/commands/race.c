#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/commands/commands.h"
#include "cli/commands/race_files.h"
#include "cli/io/input_file.h"
#include "cli/io/progress.h"
#include "cli/run/results.h"

#define HASH_DIGITS 16

enum {
    RECORD_FILE,
    SAVE_FILE,
    TRACE_FILE,
    PLOT_FILE,
    FILE_COUNT
};

typedef struct ExpectedHash {
    bool given;
    uint64_t hash;
} ExpectedHash;

typedef struct RaceRequest {
    RacePlan plan;
    BikeChoices bikes;
    MoveChoice moves;
    const char *script_path;
    OutputFile files[FILE_COUNT];
    ExpectedHash expected;
    bool skip_missing, no_embed_track, as_json;
} RaceRequest;

/* A race, with its script, its recorder, its trace and its chart. */
typedef struct RaceSession {
    RaceRun *run;
    HsimScript *script;
    const HsimCue *cues; /* The cues that are still to come. */
    size_t cue_count;
    HsimRecorder *recorder;
    RaceFiles files;
} RaceSession;

static void store_hash(const Option *option, const char *text)
{
    const char *digits = text + (strncmp(text, "0x", 2) == 0 ? 2 : 0);
    if (strspn(digits, "0123456789abcdefABCDEF") != HASH_DIGITS || digits[HASH_DIGITS])
        refuse_value(option, text, "%d hexadecimal digits", HASH_DIGITS);
    *(ExpectedHash *)option->target = (ExpectedHash){true, strtoull(digits, NULL, 16)};
}

static void read_arguments(RaceRequest *request, int argc, char **argv)
{
    RacePlan *plan = &request->plan;
    Options options = {0};
    add_bike_list_option(
        &options, "class", &request->bikes,
        "racer, cruiser, stunt, scout, sparrow, all or a bike's .json file; several, "
        "between commas, repeat along the grid (default: racer)");
    add_moves_option(&options, &request->moves);
    add_choices(&options, "ai", &plan->levels, level_name,
                "casual, standard, hard or all, likewise (default: standard)");
    add_sea_options(&options, &plan->settings);
    add_race_options(&options, plan);
    add_skip_missing_option(&options, &request->skip_missing);
    add_path(&options, "script", &request->script_path,
             "drive the bikes that it names by a JSON list of timed intents");
    add_output_option(&options, "record", &request->files[RECORD_FILE], "write a replay");
    add_flag(&options, "no-embed-track", &request->no_embed_track,
             "keep only the track's hash in the replay");
    add_output_option(&options, "save", &request->files[SAVE_FILE],
                      "write the state at the last tick");
    add_race_file_options(&options, &request->files[TRACE_FILE], &request->files[PLOT_FILE]);
    add_option(&options,
               (Option){"expect-hash", "HEX", "exit with status 1 if the last hash is another",
                        store_hash, .target = &request->expected});
    add_json_option(&options, &request->as_json);
    plan->track_name = track_operand(parse_options(&options, &RACE_COMMAND, argc, argv), 0);
    if (request->no_embed_track && !request->files[RECORD_FILE].path)
        fail("--no-embed-track: wanted --record with it, found none");
    load_bike_choices(&request->bikes, request->moves, request->skip_missing);
    plan->classes = request->bikes.items;
    plan->class_count = request->bikes.count;
}

/* Returns the stream for the results: standard error if a file goes to standard output. */
static FILE *open_files(RaceRequest *request)
{
    const char *inputs[1 + MAX_LIST_LENGTH] = {request->script_path};
    for (uint32_t i = 0; i < request->bikes.count; i++)
        if (request->bikes.items[i].is_file)
            inputs[1 + i] = request->bikes.items[i].name;
    outputs_open(request->files, FILE_COUNT, inputs, COUNT_OF(inputs));
    return report_stream(request->files, FILE_COUNT, request->as_json);
}

/* The script drives each bike that has a cue for the whole race. It idles until its first cue. */
static void hand_to_script(RaceSession *race, const char *path)
{
    RaceRun *run = race->run;
    HsimScriptOptions options = hsim_script_options();
    options.tick_rate = (uint32_t)run->plan.settings.tick_rate;
    options.bike_count = run->entry_count;
    HsimError error;
    race->script = hsim_script_load(path, &options, &error);
    if (!race->script)
        fail("%s", error.message);
    race->cues = hsim_script_cues(race->script, &race->cue_count);
    for (size_t i = 0; i < race->cue_count; i++)
        run->entries[race->cues[i].bike].scripted = true;
    for (uint32_t i = 0; i < run->entry_count; i++)
        if (run->entries[i].scripted)
            hsim_bike_set_tag(run->world, run->entries[i].id, HSIM_TAG_AI, false);
}

static void start_recording(RaceSession *race, bool embed_track)
{
    HsimRecorderDef def = hsim_recorder_def();
    def.embed_track = embed_track;
    HsimError error;
    race->recorder = hsim_recorder_create(race->run->world, &def, &error);
    if (!race->recorder)
        fail("--record: %s", error.message);
}

/* Measures progress toward the nearest end: the last bike's finish, the time limit or --ticks. */
static double share_done(RaceRun *run)
{
    RaceLog *log = run->log;
    race_log_read_bikes(log, run->world);
    const BikeLog *last = bike_of_rank(log, log->bike_count);
    const double lap_m = (double)hsim_track_info(log->def.track)->lap_length;
    return fmax(fmax(last->progress.distance / (lap_m * log->race.laps),
                     log->race.time / log->race.time_limit),
                (double)log->ticks / (double)run->plan.ticks);
}

/* It runs one tick at a time, so that a race ends on the very tick of its finish. */
static void run_to_the_end(RaceSession *race)
{
    RaceRun *run = race->run;
    progress_begin("racing");
    while (!race_run_is_over(run)) {
        for (; race->cue_count > 0 && race->cues->tick <= run->log->ticks;
             race->cues++, race->cue_count--)
            hsim_bike_set_intent(run->world, run->entries[race->cues->bike].id,
                                 &race->cues->intent);
        hsim_world_step(run->world, 1);
        race_files_add_tick(&race->files, run->world, hsim_world_tick(run->world));
        if (run->log->ticks % PROGRESS_TICKS == 0)
            race_files_show_progress(&race->files, share_done(run));
    }
    progress_clear();
}

/* Returns false if the recorder stopped early. The replay is valid as far as it goes. */
static bool write_replay(const OutputFile *output, HsimRecorder *recorder)
{
    const void *bytes;
    size_t size;
    HsimError error;
    const bool whole = hsim_recorder_get_bytes(recorder, &bytes, &size, &error) == HSIM_OK;
    fwrite(bytes, 1, size, output->file);
    output_check(output);
    if (!whole)
        warn("--record: %s; the replay ends there", error.message);
    return whole;
}

static void write_save(const OutputFile *output, const HsimWorld *world)
{
    InputFile state = save_of_world(world);
    fwrite(state.save, 1, state.info.size, output->file);
    output_check(output);
    input_file_close(&state);
}

/* Returns the ended race, once every file is in its place. */
static RaceRun *run_and_write_files(RaceRequest *request, bool *replay_is_whole)
{
    OutputFile *files = request->files;
    RaceSession race = {.run = race_run_create(&request->plan)};
    if (request->script_path)
        hand_to_script(&race, request->script_path);
    if (files[RECORD_FILE].file)
        start_recording(&race, !request->no_embed_track);
    race.files = race_files_begin(&files[TRACE_FILE], &files[PLOT_FILE], race.run->log);

    run_to_the_end(&race);

    *replay_is_whole = !race.recorder || write_replay(&files[RECORD_FILE], race.recorder);
    if (files[SAVE_FILE].file)
        write_save(&files[SAVE_FILE], race.run->world);
    hsim_recorder_destroy(race.recorder);
    hsim_script_destroy(race.script);
    race_run_end(race.run);
    race_files_end(&race.files);
    outputs_commit(files, FILE_COUNT);
    return race.run;
}

static ExitStatus run_race(int argc, char **argv)
{
    RaceRequest request = {.plan = default_race_plan()};
    read_arguments(&request, argc, argv);
    FILE *report = open_files(&request);
    HsimTrack *track = load_track_and_warn(request.plan.track_name, request.skip_missing);
    request.plan.settings.track = track;
    bool replay_is_whole;
    RaceRun *run = run_and_write_files(&request, &replay_is_whole);

    const bool ok = !request.expected.given || request.expected.hash == run->log->hash;
    if (request.as_json) {
        JsonWriter *json = begin_json_line();
        hsim_json_put_bool(json, "ok", ok && replay_is_whole);
        hsim_json_put_string(json, "name", track_title(run));
        json_results(json, run);
        end_json_line(json);
    } else {
        print_results(report, run);
    }
    flush_stdout();
    if (ferror(report))
        fail("cannot write the results");
    if (!ok)
        warn("--expect-hash: wanted %016" PRIx64 ", found %016" PRIx64 " at tick %" PRIu64,
             request.expected.hash, run->log->hash, run->log->ticks);
    race_run_destroy(run);
    free_bike_choices(&request.bikes);
    hsim_track_destroy(track);
    return !replay_is_whole ? STATUS_ERROR : ok ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Subcommand RACE_COMMAND = {
    .name = "race",
    .operands = "[TRACK]",
    .max_operands = 1,
    .summary = "run a race and print the results",
    .description = "Runs a race of AI bikes to the finish or a time limit, and prints the results "
                   "and the hash of the last state. The default track is lagoon. A file is "
                   "replaced only once the new one is whole; \"-\" writes to standard output.",
    .run = run_race,
};
