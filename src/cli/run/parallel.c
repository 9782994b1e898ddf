#include "cli/run/parallel.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/io/console.h"
#include "cli/io/interrupt.h"
#include "cli/io/progress.h"
#include "cli/io/system.h"

/* Threads wait for each other only between batches, and only one batch's lines are held. */
#define BATCH_JOBS_PER_THREAD 64

#ifdef _OPENMP

#include <omp.h>

#define OPENMP(directive) _Pragma(#directive)

static int threads_starting;

static void fail_if_starting_threads(void)
{
    if (threads_starting)
        /* NOLINTNEXTLINE(*-signal-handler,cert-sig30-c): abort() is synchronous. */
        fail("--threads: cannot start %d threads; ask for fewer", threads_starting);
}

static void on_abort(int signal_number)
{
    (void)signal_number;
    fail_if_starting_threads();
}

/* OpenMP cannot report a failure to start a thread: GCC's runtime calls exit(1), and LLVM's calls
 * abort(). Both keep their threads, so one parallel region meets any failure before the work. */
static void start_threads(int count)
{
    threads_starting = count;
    atexit(fail_if_starting_threads);
    signal(SIGABRT, on_abort);
    OPENMP(omp parallel num_threads(count))
    {
        OPENMP(omp barrier);
    }
    signal(SIGABRT, SIG_DFL);
    threads_starting = 0;
}

uint64_t default_thread_count(void)
{
    return omp_get_max_threads() < MAX_THREADS ? (uint64_t)omp_get_max_threads() : MAX_THREADS;
}

#else

#define OPENMP(directive)

static void start_threads(int count)
{
    if (count > 1)
        warn("--threads: built without OpenMP, so on one thread; --shard spreads the work");
}

uint64_t default_thread_count(void)
{
    return 1;
}

#endif

/* Prints and frees the lines up to the first that is not ready, and returns that one's place. */
static char **print_ready_lines(char **lines)
{
    for (; *lines; lines++) {
        if (is_terminal(stdout))
            progress_clear();
        write_uninterrupted(*lines, strlen(*lines));
        free(*lines);
    }
    return lines;
}

void print_lines_in_parallel(LineJob *job, const void *context, uint64_t first, uint64_t end,
                             uint64_t threads)
{
    if (first == end)
        return;
    if (threads > end - first)
        threads = end - first;
    start_threads((int)threads);
    /* With no buffer a line is one write, which even kill -9 seldom cuts. */
    setvbuf(stdout, NULL, _IONBF, 0);
    const uint64_t batch_size = threads * BATCH_JOBS_PER_THREAD;
    uint64_t done = 0;
    for (uint64_t batch = first; batch < end; batch += batch_size) {
        const int count = (int)(end - batch < batch_size ? end - batch : batch_size);
        char **lines = allocate((size_t)count + 1, sizeof *lines), **next = lines;
        OPENMP(omp parallel for schedule(dynamic) num_threads((int)threads))
        for (int i = 0; i < count; i++) {
            char *line = job(context, batch + (uint64_t)i);
            OPENMP(omp critical)
            {
                lines[i] = line;
                next = print_ready_lines(next);
                progress_show((double)++done, (double)(end - first));
            }
        }
        free(lines);
    }
}
