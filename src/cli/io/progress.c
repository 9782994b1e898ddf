#include "cli/io/progress.h"

#include <stdio.h>

#include "cli/io/system.h"

#define QUIET_TIME_S 0.5
#define REDRAW_TIME_S 0.1
#define BAR_COLUMNS 24

static struct {
    const char *activity; /* NULL when there is no terminal to show it on. */
    double began_s, next_draw_s;
    int columns; /* On the screen now. */
} line;

void progress_begin(const char *activity)
{
    line.activity = is_terminal(stderr) ? activity : NULL;
    line.began_s = monotonic_seconds();
    line.next_draw_s = line.began_s + QUIET_TIME_S;
}

void progress_show(double done, double total)
{
    if (!line.activity || !(done > 0 && done < total))
        return;
    const double now_s = monotonic_seconds();
    if (now_s < line.next_draw_s)
        return;
    line.next_draw_s = now_s + REDRAW_TIME_S;

    const double share = done / total;
    char bar[BAR_COLUMNS + 1] = "";
    for (int i = 0; i < BAR_COLUMNS; i++)
        bar[i] = i < share * BAR_COLUMNS ? '#' : '.';
    progress_clear();
    line.columns = fprintf(stderr, "%s [%s] %2d%%, about %.0f s left", line.activity, bar,
                           (int)(share * 100), (now_s - line.began_s) * (1 - share) / share);
    fflush(stderr);
}

void progress_clear(void)
{
    if (line.columns > 0) {
        fprintf(stderr, "\r%*s\r", line.columns, "");
        fflush(stderr);
    }
    line.columns = 0;
}
