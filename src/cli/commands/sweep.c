#include <stdlib.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "cli/commands/commands.h"
#include "cli/io/progress.h"
#include "cli/io/system.h"
#include "cli/run/results.h"

#define MAX_RACES 10000000
#define MAX_THREADS 1024
/* Threads wait for each other only between batches, and only one batch's results are held. */
#define BATCH_RACES_PER_THREAD 64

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
    ChoiceList classes, levels;
    BeaufortList beauforts;
    Shard shard;
    uint64_t threads;
    bool skip_missing;
    uint64_t first, end; /* This shard's races. */
    uint64_t raced, printed;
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
    add_choices(&options, "classes", &sweep->classes, class_name,
                "racer, cruiser, stunt, scout, sparrow or all (default: racer)");
    add_choices(&options, "ai", &sweep->levels, level_name,
                "casual, standard, hard or all (default: standard)");
    add_option(&options,
               (Option){"beaufort", "LIST",
                        "sea states to begin in, 0 to 12 (default: the track's)", store_beaufort,
                        &sweep->beauforts, true, .wants.number = {0, HSIM_MAX_BEAUFORT}});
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
}

/* Gives each empty list its one default, and finds this shard's races among the product. */
static void plan_sweep(Sweep *sweep)
{
    if (sweep->seeds.count == 0)
        sweep->seeds = (SeedList){{{sweep->plan.settings.seed, 1}}, 1, 1};
    if (sweep->classes.count == 0)
        sweep->classes = (ChoiceList){{DEFAULT_CLASS}, 1};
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
    sweep->printed = sweep->first;
    if (sweep->threads > sweep->end - sweep->first)
        sweep->threads = sweep->end - sweep->first;
}

/* Takes the fastest-changing index that is left out of `race`. */
static uint32_t take_index(uint64_t *race, uint32_t count)
{
    const uint32_t index = (uint32_t)(*race % count);
    *race /= count;
    return index;
}

/* SeedList change slowest, so that every shard has the same mix of quick and slow races. */
static RacePlan plan_race(const Sweep *sweep, uint64_t race)
{
    RacePlan plan = sweep->plan;
    plan.settings.beaufort = sweep->beauforts.items[take_index(&race, sweep->beauforts.count)];
    plan.levels = (ChoiceList){{sweep->levels.items[take_index(&race, sweep->levels.count)]}, 1};
    plan.classes = (ChoiceList){{sweep->classes.items[take_index(&race, sweep->classes.count)]}, 1};
    const uint32_t track = take_index(&race, sweep->track_count);
    plan.settings.track = sweep->tracks[track];
    plan.track_name = track_operand(sweep->track_names, (int)track);
    uint32_t range = 0;
    while (race >= sweep->seeds.ranges[range].count)
        race -= sweep->seeds.ranges[range++].count;
    plan.settings.seed = sweep->seeds.ranges[range].first + race;
    return plan;
}

/* Starts a race on each, so that one with no course is refused before any line is printed. */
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

static RaceRun *run_one_race(const Sweep *sweep, uint64_t race)
{
    const RacePlan plan = plan_race(sweep, race);
    RaceRun *run = race_run_create(&plan);
    while (!race_run_is_over(run))
        race_run_step(run);
    race_run_end(run);
    return run;
}

static void print_race(uint64_t race, const RaceRun *run)
{
    JsonWriter *json = begin_json_line();
    hsim_json_put_uint(json, "race", race);
    hsim_json_put_string(json, "class", hsim_bike_class_name(run->entries[0].bike_class));
    hsim_json_put_string(json, "ai", hsim_ai_level_name(run->entries[0].level));
    json_results(json, run);
    end_json_line(json);
}

/* Prints those of a batch whose turn has come. The batch ends in a NULL. */
static void print_ready_races(Sweep *sweep, RaceRun **batch, uint64_t batch_first)
{
    for (RaceRun *run; (run = batch[sweep->printed - batch_first]); sweep->printed++) {
        if (is_terminal(stdout))
            progress_clear();
        print_race(sweep->printed, run);
        flush_stdout();
        race_run_destroy(run);
    }
    progress_show((double)++sweep->raced, (double)(sweep->end - sweep->first));
}

static void run_batch(Sweep *sweep, uint64_t first, int count)
{
    RaceRun **batch = allocate((size_t)count + 1, sizeof(RaceRun *));
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads((int)sweep->threads)
#endif
    for (int i = 0; i < count; i++) {
        RaceRun *run = run_one_race(sweep, first + (uint64_t)i);
#ifdef _OPENMP
#pragma omp critical
#endif
        {
            batch[i] = run;
            print_ready_races(sweep, batch, first);
        }
    }
    free(batch);
}

static ExitStatus run_sweep(int argc, char **argv)
{
    Sweep sweep = {.plan = default_race_plan(), .shard = {1, 1}, .threads = 1};
#ifdef _OPENMP
    sweep.threads = (uint64_t)omp_get_max_threads();
#endif
    read_arguments(&sweep, argc, argv);
#ifndef _OPENMP
    if (sweep.threads > 1)
        warn("--threads: built without OpenMP, so on one thread; --shard spreads the work");
#endif
    plan_sweep(&sweep);
    load_tracks(&sweep);

    progress_begin("sweeping");
    const uint64_t batch_size = sweep.threads * BATCH_RACES_PER_THREAD;
    for (uint64_t first = sweep.first; first < sweep.end; first += batch_size)
        run_batch(&sweep, first,
                  (int)(sweep.end - first < batch_size ? sweep.end - first : batch_size));
    progress_clear();

    for (uint32_t i = 0; i < sweep.track_count; i++)
        hsim_track_destroy(sweep.tracks[i]);
    free(sweep.tracks);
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
