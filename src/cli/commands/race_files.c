#include "cli/commands/race_files.h"

#include "cli/io/progress.h"
#include "cli/plot/plot.h"
#include "cli/run/trace.h"

void add_race_file_options(Options *options, OutputFile *trace, OutputFile *plot)
{
    add_output_option(options, "trace", trace, "write CSV, a row for each bike on each tick");
    add_output_option(options, "plot", plot, "write an SVG chart of the race");
}

RaceFiles race_files_begin(const OutputFile *trace, const OutputFile *plot, RaceLog *log)
{
    if (trace->file)
        trace_header(trace->file);
    return (RaceFiles){trace, plot, log, plot->file ? history_create(log) : NULL};
}

void race_files_add_tick(RaceFiles *files, const HsimWorld *world, uint64_t tick)
{
    if (files->trace->file || files->history)
        race_log_read_bikes(files->log, world);
    race_log_add_tick(files->log, world);
    if (files->trace->file)
        trace_tick(files->trace->file, files->log, world, tick);
    if (files->history)
        history_add(files->history, files->log, world);
}

void race_files_show_progress(const RaceFiles *files, double share)
{
    if (files->trace->file)
        output_check(files->trace);
    if (!files->trace->file || !is_terminal(files->trace->file))
        progress_show(share, 1);
}

void race_files_end(RaceFiles *files)
{
    if (files->trace->file)
        output_check(files->trace);
    if (!files->history)
        return;
    plot_race(files->plot->file, files->log, files->history);
    history_destroy(files->history);
    files->history = NULL;
}
