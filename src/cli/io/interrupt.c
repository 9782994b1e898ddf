#include "cli/io/interrupt.h"

#include <signal.h>
#include <stdatomic.h>

#include "cli/io/console.h"
#include "cli/io/output_file.h"

/* A writer holds this while it writes. The handler, on any thread, takes it for good. */
static atomic_flag lock = ATOMIC_FLAG_INIT;
static atomic_int pending_signal;

void on_interrupt(int signal_number)
{
    pending_signal = signal_number;
    if (atomic_flag_test_and_set(&lock))
        return;
    outputs_discard();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void write_uninterrupted(const char *text, size_t length)
{
    wait_until_writable(stdout); /* A reader that has stalled must not hold off an interrupt. */
    while (atomic_flag_test_and_set(&lock))
        continue;
    fwrite(text, 1, length, stdout);
    flush_stdout();
    atomic_flag_clear(&lock);
    if (pending_signal)
        on_interrupt(pending_signal);
}
