#include <stdlib.h>

#include "cli/commands/commands.h"
#include "cli/io/progress.h"
#include "cli/run/parallel.h"
#include "cli/run/results.h"

#define MAX_RACES 10000000
#define USUAL_LINE_SIZE 4096

typedef struct SeedList {
    struct {
        uint64_t first, count;
    } ranges[MAX_LIST_LENGTH];
    uint32_t range_count;
    uint64_t count;
} SeedList;

typedef struct BeaufortList {
    double items[MAX_LIST_LENGTH];
    uint32_t count;
} BeaufortList;

typedef struct Shard {
    uint64_t number, count;
} Shard;

typedef struct Sweep {
    RacePlan plan; /* What all the races have in common. */
    SeedList seeds;
    Operands track_names;
    HsimTrack **tracks;
    uint32_t track_count;
    BikeChoices classes;
    ChoiceList levels;
    /* A field is one list for every race, in place of a race for each of its items. */
    BikeChoices field;
    ChoiceList field_levels;
    MoveChoice moves;
    bool rotate_grid;
    BeaufortList beauforts;
    Shard shard;
    uint64_t threads;
    bool skip_missing;
    uint64_t first, end; /* The numbers of this shard's races. */
} Sweep;

static void store_seeds(const Option *option, const char *text)
{
    SeedList *seeds = option->target;
    const char *rest = text;
    uint64_t first, last;
    bool valid = scan_integer(&rest, &first);
    last = first;
    if (valid && *rest == '-') {
        rest++;
        valid = scan_integer(&rest, &last);
    }
    if (!valid || *rest || last < first)
        refuse_value(option, text, "a whole number, or a rising range such as 1-100");
    if (last - first >= MAX_RACES)
        refuse_value(option, text, "at most %d seeds", MAX_RACES);
    const uint32_t index = next_list_index(option, seeds->range_count++);
    seeds->ranges[index].first = first;
    seeds->ranges[index].count = last - first + 1;
    seeds->count += last - first + 1;
}

static void store_beaufort(const Option *option, const char *text)
{
    BeaufortList *beauforts = option->target;
    beauforts->items[next_list_index(option, beauforts->count++)] = read_number(option, text);
}

static void store_shard(const Option *option, const char *text)
{
    Shard *shard = option->target;
    const char *rest = text;
    if (!scan_integer(&rest, &shard->number) || *rest++ != '/' ||
        !scan_integer(&rest, &shard->count) || *rest || shard->number < 1 ||
        shard->number > shard->count || shard->count > MAX_RACES)
        refuse_value(option, text, "I/N, with I from 1 to N and N at most %d", MAX_RACES);
}

static void read_arguments(Sweep *sweep, int argc, char **argv)
{
    Options options = {0};
    add_option(&options,
               (Option){"seeds", "LIST", "seeds and ranges of them, such as 1-100,500 (default: 0)",
                        store_seeds, &sweep->seeds, .list = true});
    add_bike_list_option(&options, "classes", &sweep->classes,
                         "racer, cruiser, stunt, scout, sparrow, all or a bike's .json file "
                         "(default: racer)");
    add_moves_option(&options, &sweep->moves);
    add_choices(&options, "ai", &sweep->levels, level_name,
                "casual, standard, hard or all (default: standard)");
    add_bike_list_option(&options, "field", &sweep->field,
                         "in place of --classes: classes or bike files that repeat along the grid "
                         "of every race");
    add_choices(&options, "field-ai", &sweep->field_levels, level_name,
                "in place of --ai: levels that repeat likewise");
    add_flag(&options, "rotate-grid", &sweep->rotate_grid,
             "move the bikes one place back on the grid with each seed, and the last to the "
             "front, so that all get every place");
    add_option(&options,
               (Option){"beaufort", "LIST",
                        "sea states, each held for its whole race, 0 to 12 (default: the track's)",
                        store_beaufort, &sweep->beauforts, true,
                        .wants.number = {0, HSIM_MAX_BEAUFORT}});
    add_option(&options, (Option){"shard", "I/N",
                                  "run only part I, from 1, of N; the parts' outputs, joined in "
                                  "order, are the whole sweep's",
                                  store_shard, .target = &sweep->shard});
    add_integer(&options, "threads", &sweep->threads, 1, MAX_THREADS,
                "races to run at once (default: one for each core, or OMP_NUM_THREADS)");
    add_race_options(&options, &sweep->plan);
    add_skip_missing_option(&options, &sweep->skip_missing);
    bool as_json;
    add_flag(&options, "json", &as_json, "changes nothing: the lines are always JSON");
    sweep->track_names = parse_options(&options, &SWEEP_COMMAND, argc, argv);
    if (sweep->field.count > 0 && sweep->classes.count > 0)
        fail("--field and --classes: wanted one of them, found both");
    if (sweep->field_levels.count > 0 && sweep->levels.count > 0)
        fail("--field-ai and --ai: wanted one of them, found both");
}

/* Gives each empty list its default, and finds which of all the combinations this shard runs. */
static void plan_sweep(Sweep *sweep)
{
    if (sweep->seeds.count == 0)
        sweep->seeds = (SeedList){{{sweep->plan.settings.seed, 1}}, 1, 1};
    load_bike_choices(&sweep->classes, sweep->moves, sweep->skip_missing);
    if (sweep->field.count > 0)
        load_bike_choices(&sweep->field, sweep->moves, sweep->skip_missing);
    sweep->plan.classes = sweep->classes.items;
    sweep->plan.class_count = 1;
    if (sweep->levels.count == 0)
        sweep->levels = (ChoiceList){{DEFAULT_LEVEL}, 1};
    if (sweep->beauforts.count == 0)
        sweep->beauforts = (BeaufortList){{TRACK_BEAUFORT}, 1};
    sweep->track_count = sweep->track_names.count ? (uint32_t)sweep->track_names.count : 1;

    const double races = (double)sweep->seeds.count * sweep->track_count * sweep->classes.count *
                         sweep->levels.count * sweep->beauforts.count;
    if (races > MAX_RACES)
        fail("sweep: wanted at most %d races, found %.0f", MAX_RACES, races);
    sweep->first = (uint64_t)races * (sweep->shard.number - 1) / sweep->shard.count;
    sweep->end = (uint64_t)races * sweep->shard.number / sweep->shard.count;
}

/* A race's number has a digit for each list, in the base of its length. This takes the lowest. */
static uint32_t take_index(uint64_t *race, uint32_t count)
{
    const uint32_t index = (uint32_t)(*race % count);
    *race /= count;
    return index;
}

/* Seeds change slowest, so that every shard has the same mix of quick and slow races. */
static RacePlan plan_race(const Sweep *sweep, uint64_t race)
{
    RacePlan plan = sweep->plan;
    plan.settings.beaufort = sweep->beauforts.items[take_index(&race, sweep->beauforts.count)];
    plan.levels = (ChoiceList){{sweep->levels.items[take_index(&race, sweep->levels.count)]}, 1};
    plan.classes = &sweep->classes.items[take_index(&race, sweep->classes.count)];
    if (sweep->field_levels.count > 0)
        plan.levels = sweep->field_levels;
    if (sweep->field.count > 0) {
        plan.classes = sweep->field.items;
        plan.class_count = sweep->field.count;
    }
    const uint32_t track = take_index(&race, sweep->track_count);
    plan.settings.track = sweep->tracks[track];
    plan.track_name = track_operand(sweep->track_names, (int)track);
    uint32_t range = 0;
    while (race >= sweep->seeds.ranges[range].count)
        race -= sweep->seeds.ranges[range++].count;
    plan.settings.seed = sweep->seeds.ranges[range].first + race;
    plan.grid_rotation = sweep->rotate_grid ? (uint32_t)(plan.settings.seed % plan.bikes) : 0;
    return plan;
}

/* Starts a race on each track, so that one with no course is refused before any line is printed. */
static void load_tracks(Sweep *sweep)
{
    sweep->tracks = allocate(sweep->track_count, sizeof(HsimTrack *));
    for (uint32_t i = 0; i < sweep->track_count; i++) {
        RacePlan plan = sweep->plan;
        plan.track_name = track_operand(sweep->track_names, (int)i);
        sweep->tracks[i] = load_track_and_warn(plan.track_name, sweep->skip_missing);
        plan.settings.track = sweep->tracks[i];
        RaceRun *trial = race_run_create(&plan);
        race_run_end(trial);
        race_run_destroy(trial);
    }
}

/* Returns the length of the whole text, as snprintf() does. */
static size_t print_race(JsonWriter json, uint64_t race, const RaceRun *run)
{
    hsim_json_begin_object(&json, NULL);
    hsim_json_put_uint(&json, "race", race);
    hsim_json_put_string(&json, "class",
                         run->plan.class_count > 1 ? "mixed" : run->entries[0].choice->name);
    hsim_json_put_string(&json, "ai",
                         run->plan.levels.count > 1 ? "mixed"
                                                    : hsim_ai_level_name(run->entries[0].level));
    json_results(&json, run);
    hsim_json_end_object(&json);
    return hsim_json_finish(&json);
}

static char *run_one_race(const void *sweep, uint64_t race)
{
    const RacePlan plan = plan_race(sweep, race);
    RaceRun *run = race_run_create(&plan);
    while (!race_run_is_over(run)) {
        hsim_world_step(run->world, 1);
        race_log_add_tick(run->log, run->world);
    }
    race_run_end(run);

    char *line = NULL;
    size_t length = USUAL_LINE_SIZE, capacity = 0;
    while (length >= capacity) {
        free(line);
        capacity = length + 1;
        line = allocate(capacity + 1, 1);
        length = print_race((JsonWriter){.text = line, .capacity = capacity}, race, run);
    }
    line[length] = '\n';
    race_run_destroy(run);
    return line;
}

static ExitStatus run_sweep(int argc, char **argv)
{
    Sweep sweep = {.plan = default_race_plan(), .shard = {1, 1}, .threads = default_thread_count()};
    read_arguments(&sweep, argc, argv);
    plan_sweep(&sweep);
    load_tracks(&sweep);
    progress_begin("sweeping");
    print_lines_in_parallel(run_one_race, &sweep, sweep.first, sweep.end, sweep.threads);
    progress_clear();

    for (uint32_t i = 0; i < sweep.track_count; i++)
        hsim_track_destroy(sweep.tracks[i]);
    free(sweep.tracks);
    free_bike_choices(&sweep.classes);
    free_bike_choices(&sweep.field);
    return STATUS_OK;
}

const Subcommand SWEEP_COMMAND = {
    .name = "sweep",
    .operands = "[TRACK...]",
    .max_operands = MAX_LIST_LENGTH,
    .summary = "run many races over seeds and settings, a JSON line each",
    .description = "Runs a race for every combination of seed, track, class, AI level and sea "
                   "state, 10 million at most, and prints a JSON line for each. The last of those "
                   "changes fastest, and the lines are the same for any number of threads or "
                   "shards. A LIST has commas between its items. The default track is lagoon.",
    .run = run_sweep,
};
