#include "cli/io/console.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/utf8.h"
#include "cli/io/output_file.h"
#include "cli/io/progress.h"

/* Room for two paths and a message from the library. */
#define LINE_SIZE 10000

PRINTF_LIKE(3, 0)
static void write_line(FILE *file, const char *prefix, const char *format, va_list values)
{
    char line[LINE_SIZE];
    vsnprintf(line, sizeof line, format, values);
    hsim_text_make_safe(line);
    progress_clear();
    fprintf(file, "%s%s\n", prefix, line);
}

void print_line(FILE *file, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line(file, "", format, values);
    va_end(values);
}

void warn(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    write_line(stderr, "hoversim: ", format, values);
    va_end(values);
}

void fail(const char *format, ...)
{
    fflush(stdout);
    va_list values;
    va_start(values, format);
    write_line(stderr, "hoversim: ", format, values);
    va_end(values);
    fflush(stderr);
    outputs_discard();
    _Exit(STATUS_ERROR); /* Exit handlers are unsafe while other threads run. */
}

void flush_stdout(void)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("cannot write to standard output: %s", strerror(errno));
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("%s", hsim_status_message(HSIM_ERROR_NO_MEMORY));
    return memory;
}
