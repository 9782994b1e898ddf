#include "cli/io/output_file.h"

#include <errno.h>
#include <string.h>

#include "cli/io/console.h"

/* A signal handler reads these. */
static const OutputFile *volatile open_outputs;
static volatile size_t open_count;

_Noreturn static void fail_to_write(const OutputFile *output)
{
    fail("--%s: cannot write %s: %s", output->option, output->path, strerror(errno));
}

static bool is_same_sink(FileIdentity a, FileIdentity b)
{
    return is_same_file(a, b) && !is_same_file(a, identify_path(NULL_DEVICE));
}

static void open_temporary(OutputFile *output)
{
    errno = ENAMETOOLONG;
    if (snprintf(output->target, PATH_SIZE, "%s", output->path) >= PATH_SIZE ||
        !follow_links(output->target))
        fail_to_write(output);
    output->name = output->target;
    for (const char *separator; (separator = strpbrk(output->name, PATH_SEPARATORS));)
        output->name = separator + 1;
    const int folder_length = (int)(output->name - output->target);
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%.*s.", folder_length, output->target);
    output->folder = identify_path(path);

    for (uint64_t serial = (uint64_t)(monotonic_seconds() * 1e6); !output->file; serial++) {
        errno = ENAMETOOLONG;
        if (snprintf(path, sizeof path, "%.*s.hoversim-%" PRIx64, folder_length, output->target,
                     serial) < PATH_SIZE)
            output->file = create_replacement(path, output->target);
        if (!output->file && errno != EEXIST)
            fail_to_write(output);
    }
    memcpy(output->temporary, path, sizeof path);
}

/* A standard stream is written as a stream under any name, even if it leads to a file. */
static void open_output(OutputFile *output)
{
    const bool is_dash = strcmp(output->path, "-") == 0;
    output->existing = is_dash ? identify_stream(stdout) : identify_path(output->path);
    if (is_dash || is_same_sink(output->existing, identify_stream(stdout)))
        output->file = stdout;
    else if (is_same_sink(output->existing, identify_stream(stderr)))
        output->file = stderr;
    else if (output->existing.kind == FILE_IS_FOLDER)
        fail("--%s: wanted a file, found the folder %s", output->option, output->path);
    else if (output->existing.kind == FILE_IS_SPECIAL)
        output->file = fopen(output->path, "wb");
    else
        open_temporary(output);
    if (!output->file)
        fail_to_write(output);
}

static bool share_a_file(const OutputFile *a, const OutputFile *b)
{
    return is_same_sink(a->existing, b->existing) ||
           (is_same_file(a->folder, b->folder) && strcmp(a->name, b->name) == 0);
}

void outputs_open(OutputFile *outputs, size_t count, const char *const *inputs, size_t input_count)
{
    open_outputs = outputs;
    open_count = count;
    for (OutputFile *output = outputs; output < outputs + count; output++) {
        if (!output->path)
            continue;
        open_output(output);
        for (const OutputFile *other = outputs; other < output; other++)
            if (share_a_file(output, other))
                fail("--%s and --%s: wanted a file for each, found %s for both", other->option,
                     output->option, output->path);
    }
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i])
            outputs_protect_input(inputs[i]);
}

void outputs_protect_input(const char *path)
{
    for (size_t i = 0; i < open_count; i++) {
        const OutputFile *output = &open_outputs[i];
        if (output->existing.kind == FILE_IS_REGULAR &&
            is_same_file(output->existing, identify_path(path)))
            fail("--%s: %s would overwrite the input %s", output->option, output->path, path);
    }
}

FILE *report_stream(const OutputFile *outputs, size_t count, bool as_json)
{
    for (const OutputFile *output = outputs; output < outputs + count; output++) {
        if (output->file != stdout)
            continue;
        if (as_json)
            fail("--%s and --json: wanted standard output for one, found it for both",
                 output->option);
        return stderr;
    }
    return stdout;
}

void output_check(const OutputFile *output)
{
    if (ferror(output->file))
        fail_to_write(output);
}

static void close_output(const OutputFile *output)
{
    output_check(output);
    if (fflush(output->file) != 0 || (*output->temporary && !sync_file(output->file)))
        fail_to_write(output);
    if (output->file != stdout && output->file != stderr && fclose(output->file) != 0)
        fail_to_write(output);
}

void outputs_commit(OutputFile *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (outputs[i].path)
            close_output(&outputs[i]);
    for (size_t i = 0; i < count; i++)
        if (*outputs[i].temporary && !replace_file(outputs[i].temporary, outputs[i].target))
            fail_to_write(&outputs[i]);
    open_count = 0;
}

void outputs_discard(void)
{
    for (size_t i = 0; i < open_count; i++)
        if (*open_outputs[i].temporary)
            remove(open_outputs[i].temporary);
}
