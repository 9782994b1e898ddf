#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "document.h"
#include "output.h"
#include "plot/plot.h"
#include "progress.h"
#include "results.h"
#include "trace.h"

#define HASH_DIGITS 16

enum {
    RECORD_FILE,
    SAVE_FILE,
    TRACE_FILE,
    PLOT_FILE,
    FILE_COUNT
};

typedef struct Expectation {
    bool given;
    uint64_t hash;
} Expectation;

typedef struct Request {
    HeatPlan plan;
    const char *script_path;
    Output files[FILE_COUNT];
    Expectation expected;
    bool skip_missing, no_embed_track, as_json;
} Request;

/* A heat and whatever drives and watches it. */
typedef struct Race {
    Heat *heat;
    HsimScript *script;
    const HsimCue *cues; /* Those still to come. */
    size_t cue_count;
    HsimRecorder *recorder;
    History *history;
} Race;

static void store_hash(const Option *option, const char *text)
{
    const char *digits = text + (strncmp(text, "0x", 2) == 0 ? 2 : 0);
    if (strspn(digits, "0123456789abcdefABCDEF") != HASH_DIGITS || digits[HASH_DIGITS])
        refuse_value(option, text, "%d hexadecimal digits", HASH_DIGITS);
    *(Expectation *)option->target = (Expectation){true, strtoull(digits, NULL, 16)};
}

static void add_output(Options *options, const char *name, Output *output, const char *help)
{
    output->option = name;
    add_path(options, name, &output->path, help);
}

static void read_arguments(Request *request, int argc, char **argv)
{
    HeatPlan *plan = &request->plan;
    Options options = {0};
    add_choices(&options, "class", &plan->classes, class_name,
                "racer, cruiser, stunt, scout, sparrow or all; several, between commas, repeat "
                "along the grid (default: racer)");
    add_choices(&options, "ai", &plan->levels, level_name,
                "casual, standard, hard or all, likewise (default: standard)");
    add_sea_options(&options, &plan->setting);
    add_heat_options(&options, plan);
    add_skip_missing_option(&options, &request->skip_missing);
    add_path(&options, "script", &request->script_path,
             "drive the bikes that it names by a JSON list of timed intents");
    add_output(&options, "record", &request->files[RECORD_FILE], "write a replay");
    add_flag(&options, "no-embed-track", &request->no_embed_track,
             "keep only the track's hash in the replay");
    add_output(&options, "save", &request->files[SAVE_FILE], "write the state at the last tick");
    add_output(&options, "trace", &request->files[TRACE_FILE],
               "write CSV, a row for each bike on each tick");
    add_output(&options, "plot", &request->files[PLOT_FILE], "write an SVG chart of the race");
    add_option(&options,
               (Option){"expect-hash", "HEX", "exit with status 1 if the last hash is another",
                        store_hash, .target = &request->expected});
    add_json_option(&options, &request->as_json);
    plan->track_name = track_operand(parse_options(&options, &RACE_COMMAND, argc, argv), 0);
    if (request->no_embed_track && !request->files[RECORD_FILE].path)
        fail("--no-embed-track: wanted --record with it, found none");
}

/* Returns where the results go: standard output, unless a file does. */
static FILE *open_files(Request *request)
{
    const char *track = request->plan.track_name;
    const char *const inputs[] = {is_builtin_track(track) ? NULL : track, request->script_path};
    outputs_open(request->files, FILE_COUNT, inputs, COUNT_OF(inputs));
    for (const Output *output = request->files; output < request->files + FILE_COUNT; output++) {
        if (output->file != stdout)
            continue;
        if (request->as_json)
            fail("--%s and --json: wanted standard output for one, found it for both",
                 output->option);
        return stderr;
    }
    return stdout;
}

/* A bike with any cue is the script's for the whole race, with hands off until its first. */
static void hand_to_script(Race *race, const char *path)
{
    Heat *heat = race->heat;
    HsimScriptOptions options = hsim_script_options();
    options.tick_rate = (uint32_t)heat->plan.setting.tick_rate;
    options.bike_count = heat->entrant_count;
    HsimError error;
    race->script = hsim_script_load(path, &options, &error);
    if (!race->script)
        fail("%s", error.message);
    race->cues = hsim_script_cues(race->script, &race->cue_count);
    for (size_t i = 0; i < race->cue_count; i++)
        heat->entrants[race->cues[i].bike].scripted = true;
    for (uint32_t i = 0; i < heat->entrant_count; i++)
        if (heat->entrants[i].scripted)
            hsim_bike_set_tag(heat->world, heat->entrants[i].id, HSIM_TAG_AI, false);
}

static void start_recording(Race *race, bool embed_track)
{
    HsimRecorderDef def = hsim_recorder_def();
    def.embed_track = embed_track;
    HsimError error;
    race->recorder = hsim_recorder_create(race->heat->world, &def, &error);
    if (!race->recorder)
        fail("--record: %s", error.message);
}

/* Toward whichever end is nearest: the last bike's finish, the time limit or --ticks. */
static double share_done(Heat *heat)
{
    heat_rank(heat);
    const Entrant *last = &heat->entrants[entrant_in_place(heat, heat->entrant_count)];
    const double lap_m = (double)hsim_track_info(heat->plan.setting.track)->lap_length;
    return fmax(fmax(last->progress.distance / (lap_m * heat->race.laps),
                     heat->race.time / heat->race.time_limit),
                (double)heat->ticks / (double)heat->plan.ticks);
}

/* Stops long work as soon as it is lost. */
static void check_on(const Race *race, const Output *trace)
{
    if (trace->file)
        output_check(trace);
    HsimError error;
    if (race->recorder && hsim_recorder_status(race->recorder, &error) != HSIM_OK)
        fail("--record: %s", error.message);
    if (!trace->file || !system_is_terminal(trace->file))
        progress_show(share_done(race->heat), 1);
}

static void run_to_the_end(Race *race, const Output *trace)
{
    Heat *heat = race->heat;
    if (trace->file)
        trace_header(trace->file);
    progress_begin("racing");
    while (!heat_is_over(heat)) {
        for (; race->cue_count > 0 && race->cues->tick <= heat->ticks;
             race->cues++, race->cue_count--)
            hsim_bike_set_intent(heat->world, heat->entrants[race->cues->bike].id,
                                 &race->cues->intent);
        heat_step(heat);
        if (trace->file)
            trace_tick(trace->file, heat);
        if (race->history)
            history_add(race->history, heat);
        if (heat->ticks % PROGRESS_TICKS == 0)
            check_on(race, trace);
    }
    progress_clear();
    if (trace->file)
        output_check(trace);
}

static void write_replay(const Output *output, HsimRecorder *recorder)
{
    const void *bytes;
    size_t size;
    HsimError error;
    if (hsim_recorder_get_bytes(recorder, &bytes, &size, &error) != HSIM_OK)
        fail("--record: %s", error.message);
    fwrite(bytes, 1, size, output->file);
    output_check(output);
}

static void write_save(const Output *output, const HsimWorld *world)
{
    Document state = document_of_world(world);
    fwrite(state.save, 1, state.info.size, output->file);
    output_check(output);
    document_close(&state);
}

/* Returns the heat, ended, with every file in its place. */
static Heat *hold_race(Request *request)
{
    Output *files = request->files;
    Race race = {.heat = heat_create(&request->plan)};
    if (request->script_path)
        hand_to_script(&race, request->script_path);
    if (files[RECORD_FILE].file)
        start_recording(&race, !request->no_embed_track);
    if (files[PLOT_FILE].file)
        race.history = history_create(race.heat);

    run_to_the_end(&race, &files[TRACE_FILE]);

    if (race.recorder)
        write_replay(&files[RECORD_FILE], race.recorder);
    if (files[SAVE_FILE].file)
        write_save(&files[SAVE_FILE], race.heat->world);
    hsim_recorder_destroy(race.recorder);
    hsim_script_destroy(race.script);
    heat_end(race.heat);
    if (race.history) {
        plot_heat(files[PLOT_FILE].file, race.heat, race.history);
        history_destroy(race.history);
    }
    outputs_publish(files, FILE_COUNT);
    return race.heat;
}

static ExitStatus run_race(int argc, char **argv)
{
    Request request = {.plan = default_heat_plan()};
    read_arguments(&request, argc, argv);
    FILE *report = open_files(&request);
    HsimTrack *track = load_track_and_warn(request.plan.track_name, request.skip_missing);
    request.plan.setting.track = track;
    Heat *heat = hold_race(&request);

    const bool ok = !request.expected.given || request.expected.hash == heat->hash;
    if (request.as_json) {
        Json json = {0};
        json_begin_object(&json, NULL);
        json_bool(&json, "ok", ok);
        json_string(&json, "name", track_title(heat));
        json_results(&json, heat);
        json_end_object(&json);
    } else {
        print_results(report, heat);
    }
    flush_stdout();
    if (ferror(report))
        fail("cannot write the results");
    if (!ok)
        warn("--expect-hash: wanted %016" PRIx64 ", found %016" PRIx64 " at tick %" PRIu64,
             request.expected.hash, heat->hash, heat->ticks);
    heat_destroy(heat);
    hsim_track_destroy(track);
    return ok ? STATUS_OK : STATUS_CHECK_FAILED;
}

const Command RACE_COMMAND = {
    .name = "race",
    .operands = "[TRACK]",
    .max_operands = 1,
    .summary = "run a race and print the results",
    .description = "Runs a race of AI bikes to the finish or a time limit, and prints the results "
                   "and the hash of the last state. The default track is lagoon. A file is "
                   "replaced only once the new one is whole; \"-\" writes to standard output.",
    .run = run_race,
};
