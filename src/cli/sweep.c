#include <stdlib.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#include "progress.h"
#include "results.h"
#include "system.h"

#define MAX_RACES 10000000
#define MAX_THREADS 1024
/* Threads wait for each other only between batches, and only one batch's results are held. */
#define BATCH_RACES_PER_THREAD 64

typedef struct Seeds {
    struct {
        uint64_t first, count;
    } ranges[MAX_LIST_LENGTH];
    uint32_t range_count;
    uint64_t count;
} Seeds;

typedef struct Seas {
    double beauforts[MAX_LIST_LENGTH];
    uint32_t count;
} Seas;

typedef struct Shard {
    uint64_t number, count;
} Shard;

typedef struct Sweep {
    HeatPlan plan; /* What all the races have in common. */
    Seeds seeds;
    Operands track_names;
    HsimTrack **tracks;
    uint32_t track_count;
    Choices classes, levels;
    Seas seas;
    Shard shard;
    uint64_t threads;
    bool skip_missing;
    uint64_t first, end; /* This shard's races. */
    uint64_t raced, printed;
} Sweep;

static void store_seeds(const Option *option, const char *text)
{
    Seeds *seeds = option->target;
    const char *rest = text;
    uint64_t first, last;
    bool valid = scan_whole(&rest, &first);
    last = first;
    if (valid && *rest == '-') {
        rest++;
        valid = scan_whole(&rest, &last);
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

static void store_sea(const Option *option, const char *text)
{
    Seas *seas = option->target;
    seas->beauforts[next_list_index(option, seas->count++)] = read_real(option, text);
}

static void store_shard(const Option *option, const char *text)
{
    Shard *shard = option->target;
    const char *rest = text;
    if (!scan_whole(&rest, &shard->number) || *rest++ != '/' || !scan_whole(&rest, &shard->count) ||
        *rest || shard->number < 1 || shard->number > shard->count || shard->count > MAX_RACES)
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
                        "sea states to begin in, 0 to 12 (default: the track's)", store_sea,
                        &sweep->seas, true, .wants.real = {0, HSIM_MAX_BEAUFORT}});
    add_option(&options, (Option){"shard", "I/N",
                                  "run only part I, from 1, of N; the parts' outputs, joined in "
                                  "order, are the whole sweep's",
                                  store_shard, .target = &sweep->shard});
    add_whole(&options, "threads", &sweep->threads, 1, MAX_THREADS,
              "races to run at once (default: one for each core, or OMP_NUM_THREADS)");
    add_heat_options(&options, &sweep->plan);
    add_skip_missing_option(&options, &sweep->skip_missing);
    bool as_json;
    add_flag(&options, "json", &as_json, "changes nothing: the lines are always JSON");
    sweep->track_names = parse_options(&options, &SWEEP_COMMAND, argc, argv);
}

/* Gives each empty list its one default, and finds this shard's races among the product. */
static void lay_out(Sweep *sweep)
{
    if (sweep->seeds.count == 0)
        sweep->seeds = (Seeds){{{sweep->plan.setting.seed, 1}}, 1, 1};
    if (sweep->classes.count == 0)
        sweep->classes = (Choices){{DEFAULT_CLASS}, 1};
    if (sweep->levels.count == 0)
        sweep->levels = (Choices){{DEFAULT_LEVEL}, 1};
    if (sweep->seas.count == 0)
        sweep->seas = (Seas){{TRACK_BEAUFORT}, 1};
    sweep->track_count = sweep->track_names.count ? (uint32_t)sweep->track_names.count : 1;

    const double races = (double)sweep->seeds.count * sweep->track_count * sweep->classes.count *
                         sweep->levels.count * sweep->seas.count;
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

/* Seeds change slowest, so that every shard has the same mix of quick and slow races. */
static HeatPlan plan_race(const Sweep *sweep, uint64_t race)
{
    HeatPlan plan = sweep->plan;
    plan.setting.beaufort = sweep->seas.beauforts[take_index(&race, sweep->seas.count)];
    plan.levels = (Choices){{sweep->levels.items[take_index(&race, sweep->levels.count)]}, 1};
    plan.classes = (Choices){{sweep->classes.items[take_index(&race, sweep->classes.count)]}, 1};
    const uint32_t track = take_index(&race, sweep->track_count);
    plan.setting.track = sweep->tracks[track];
    plan.track_name = track_operand(sweep->track_names, (int)track);
    uint32_t range = 0;
    while (race >= sweep->seeds.ranges[range].count)
        race -= sweep->seeds.ranges[range++].count;
    plan.setting.seed = sweep->seeds.ranges[range].first + race;
    return plan;
}

/* Starts a heat on each, so that one with no course is refused before any line is printed. */
static void load_tracks(Sweep *sweep)
{
    sweep->tracks = allocate(sweep->track_count, sizeof(HsimTrack *));
    for (uint32_t i = 0; i < sweep->track_count; i++) {
        HeatPlan plan = sweep->plan;
        plan.track_name = track_operand(sweep->track_names, (int)i);
        sweep->tracks[i] = load_track_and_warn(plan.track_name, sweep->skip_missing);
        plan.setting.track = sweep->tracks[i];
        Heat *trial = heat_create(&plan);
        heat_end(trial);
        heat_destroy(trial);
    }
}

static Heat *run_heat(const Sweep *sweep, uint64_t race)
{
    const HeatPlan plan = plan_race(sweep, race);
    Heat *heat = heat_create(&plan);
    while (!heat_is_over(heat))
        heat_step(heat);
    heat_end(heat);
    return heat;
}

static void print_race(uint64_t race, const Heat *heat)
{
    Json json = {0};
    json_begin_object(&json, NULL);
    json_whole(&json, "race", race);
    json_string(&json, "class", hsim_bike_class_name(heat->entrants[0].bike_class));
    json_string(&json, "ai", hsim_ai_level_name(heat->entrants[0].level));
    json_results(&json, heat);
    json_end_object(&json);
}

/* Prints those of a batch whose turn has come. The batch ends in a NULL. */
static void print_ready_races(Sweep *sweep, Heat **batch, uint64_t batch_first)
{
    for (Heat *heat; (heat = batch[sweep->printed - batch_first]); sweep->printed++) {
        if (system_is_terminal(stdout))
            progress_clear();
        print_race(sweep->printed, heat);
        flush_stdout();
        heat_destroy(heat);
    }
    progress_show((double)++sweep->raced, (double)(sweep->end - sweep->first));
}

static void run_batch(Sweep *sweep, uint64_t first, int count)
{
    Heat **batch = allocate((size_t)count + 1, sizeof(Heat *));
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads((int)sweep->threads)
#endif
    for (int i = 0; i < count; i++) {
        Heat *heat = run_heat(sweep, first + (uint64_t)i);
#ifdef _OPENMP
#pragma omp critical
#endif
        {
            batch[i] = heat;
            print_ready_races(sweep, batch, first);
        }
    }
    free(batch);
}

static ExitStatus run_sweep(int argc, char **argv)
{
    Sweep sweep = {.plan = default_heat_plan(), .shard = {1, 1}, .threads = 1};
#ifdef _OPENMP
    sweep.threads = (uint64_t)omp_get_max_threads();
#endif
    read_arguments(&sweep, argc, argv);
#ifndef _OPENMP
    if (sweep.threads > 1)
        warn("--threads: built without OpenMP, so on one thread; --shard spreads the work");
#endif
    lay_out(&sweep);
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

const Command SWEEP_COMMAND = {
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
