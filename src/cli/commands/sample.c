#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number_text.h"
#include "cli/commands/commands.h"
#include "cli/io/json_line.h"
#include "cli/io/progress.h"
#include "cli/io/system.h"
#include "cli/options/world_settings.h"

#define MAX_GRID_POINTS 25000000
/* Lets a grid reach its far edge when the step is not exact in binary. */
#define GRID_SLACK_STEPS 1e-6
#define BATCH_POINTS 1024
/* A column holds a space, a sign, five digits, the point and the decimals. */
#define DECIMALS 4
#define COLUMN_WIDTH 12

/* A single point is a grid of one. */
typedef struct SampleGrid {
    double x, z, step;
    uint32_t columns, rows;
} SampleGrid;

typedef struct SampleJob {
    SampleGrid *grids;
    size_t grid_count;
    uint64_t point_count;
    bool as_json;
    JsonWriter *json;
    HsimVec3 batch[BATCH_POINTS];
    size_t batch_size;
    uint64_t points_done;
} SampleJob;

/* Whether `text` is exactly `count` numbers between commas, none beyond the world's limit. */
static bool scan_metres(const char *text, double *values, int count)
{
    for (int i = 0; i < count; i++)
        if (!scan_number(&text, &values[i]) || fabs(values[i]) > (double)HSIM_WORLD_LIMIT_M ||
            *text++ != (i + 1 < count ? ',' : '\0'))
            return false;
    return true;
}

static void add_grid(SampleJob *job, SampleGrid grid)
{
    job->grids[job->grid_count++] = grid;
    job->point_count += (uint64_t)grid.columns * grid.rows;
}

static void store_point(const Option *option, const char *text)
{
    double at[2];
    if (!scan_metres(text, at, COUNT_OF(at)))
        refuse_value(option, text, "X,Z: two numbers within %.0f m of zero",
                     (double)HSIM_WORLD_LIMIT_M);
    add_grid(option->target, (SampleGrid){at[0], at[1], 0, 1, 1});
}

static void store_grid(const Option *option, const char *text)
{
    enum {
        X0,
        Z0,
        X1,
        Z1,
        STEP,
        COUNT
    };
    double value[COUNT];
    if (!scan_metres(text, value, COUNT))
        refuse_value(option, text, "X0,Z0,X1,Z1,STEP: five numbers within %.0f m of zero",
                     (double)HSIM_WORLD_LIMIT_M);
    if (value[X1] < value[X0] || value[Z1] < value[Z0] || value[STEP] <= 0)
        refuse_value(option, text, "X0,Z0,X1,Z1,STEP with X0 <= X1, Z0 <= Z1 and STEP above 0");
    const double columns = floor((value[X1] - value[X0]) / value[STEP] + GRID_SLACK_STEPS) + 1;
    const double rows = floor((value[Z1] - value[Z0]) / value[STEP] + GRID_SLACK_STEPS) + 1;
    if (columns * rows > MAX_GRID_POINTS)
        fail("--%s: wanted at most %d points, found %.10g by %.10g", option->name, MAX_GRID_POINTS,
             columns, rows);
    add_grid(option->target,
             (SampleGrid){value[X0], value[Z0], value[STEP], (uint32_t)columns, (uint32_t)rows});
}

static void json_sample(JsonWriter *json, HsimVec3 point, const HsimSurfaceSample *sample)
{
    hsim_json_begin_object(json, NULL);
    hsim_json_put_float(json, "x", point.x);
    hsim_json_put_float(json, "z", point.z);
    hsim_json_put_float(json, "height", sample->height);
    hsim_json_put_vector(json, "normal", sample->normal);
    hsim_json_put_float(json, "rate", sample->rate);
    hsim_json_put_bool(json, "ground", sample->ground);
    hsim_json_put_float(json, "grip", sample->grip);
    hsim_json_end_object(json);
}

static void print_sample(HsimVec3 point, const HsimSurfaceSample *sample)
{
    const float values[] = {point.x,          point.z,          sample->height, sample->normal.x,
                            sample->normal.y, sample->normal.z, sample->rate};
    char row[COUNT_OF(values) * COLUMN_WIDTH];
    memset(row, ' ', sizeof row);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        char cell[NUMBER_TEXT_SIZE];
        const size_t length = (size_t)(hsim_put_rounded(cell, (double)values[i], DECIMALS) - cell);
        memcpy(row + (i + 1) * COLUMN_WIDTH - length, cell, length);
    }
    fwrite(row, 1, sizeof row, stdout);
    fputs(sample->ground ? "  ground\n" : "  water\n", stdout);
}

static void flush_batch(SampleJob *job, const HsimWorld *world)
{
    HsimSurfaceSample samples[BATCH_POINTS];
    HsimError error;
    if (hsim_surface_samples(world, job->batch, samples, job->batch_size, &error) != HSIM_OK)
        fail("%s", error.message);
    for (size_t i = 0; i < job->batch_size; i++) {
        if (job->as_json)
            json_sample(job->json, job->batch[i], &samples[i]);
        else
            print_sample(job->batch[i], &samples[i]);
    }
    flush_stdout();
    job->points_done += job->batch_size;
    job->batch_size = 0;
    if (!is_terminal(stdout))
        progress_show((double)job->points_done, (double)job->point_count);
}

static float grid_line(double first, double step, uint32_t index)
{
    return fminf((float)(first + step * index), HSIM_WORLD_LIMIT_M);
}

static void sample_grids(SampleJob *job, const HsimWorld *world)
{
    progress_begin("sampling");
    for (const SampleGrid *grid = job->grids; grid < job->grids + job->grid_count; grid++) {
        for (uint32_t i = 0; i < grid->columns * grid->rows; i++) {
            job->batch[job->batch_size++] =
                (HsimVec3){grid_line(grid->x, grid->step, i % grid->columns), HSIM_WORLD_LIMIT_M,
                           grid_line(grid->z, grid->step, i / grid->columns)};
            if (job->batch_size == BATCH_POINTS)
                flush_batch(job, world);
        }
    }
    flush_batch(job, world);
    progress_clear();
}

static void report(SampleJob *job, const HsimWorld *world)
{
    if (!job->as_json) {
        printf("%12s%12s%12s%12s%12s%12s%12s  surface\n", "x_m", "z_m", "height_m", "normal_x",
               "normal_y", "normal_z", "rate_m_s");
        sample_grids(job, world);
        return;
    }
    job->json = begin_json_line();
    hsim_json_put_uint(job->json, "tick", hsim_world_tick(world));
    hsim_json_begin_array(job->json, "samples");
    sample_grids(job, world);
    hsim_json_end_array(job->json);
    end_json_line(job->json);
}

static ExitStatus run_sample(int argc, char **argv)
{
    SampleJob job = {.grids = allocate((size_t)argc, sizeof(SampleGrid))};
    WorldSettings settings = default_world_settings();
    HsimWorldDef def = hsim_world_def();
    bool skip_missing = false;

    Options options = {0};
    add_option(&options, (Option){"at", "X,Z", "a point, in metres; give it once for each",
                                  store_point, .target = &job});
    add_option(&options, (Option){"grid", "X0,Z0,X1,Z1,STEP",
                                  "a point every STEP metres from (X0, Z0) to (X1, Z1), with X "
                                  "running fastest; 25 million at most",
                                  store_grid, .target = &job});
    add_integer(&options, "tick", &def.start_tick, 0, HSIM_MAX_TICK, "when to sample (default: 0)");
    add_tick_rate_option(&options, &settings);
    add_sea_options(&options, &settings);
    add_simd_option(&options, &settings.simd);
    add_skip_missing_option(&options, &skip_missing);
    add_json_option(&options, &job.as_json);
    const Operands operands = parse_options(&options, &SAMPLE_COMMAND, argc, argv);
    if (job.grid_count == 0)
        fail("sample: wanted --at X,Z or --grid X0,Z0,X1,Z1,STEP, found neither");

    HsimTrack *track = load_track_and_warn(track_operand(operands, 0), skip_missing);
    settings.track = track;
    HsimWorld *world = create_world(&settings, def);
    report(&job, world);
    hsim_world_destroy(world);
    hsim_track_destroy(track);
    free(job.grids);
    return STATUS_OK;
}

const Subcommand SAMPLE_COMMAND = {
    .name = "sample",
    .operands = "[TRACK]",
    .max_operands = 1,
    .summary = "read the highest surface at points or on a grid",
    .description = "Prints the height, normal and vertical rate of the highest surface, water or "
                   "ground, at each point. The default track is lagoon.",
    .run = run_sample,
};
