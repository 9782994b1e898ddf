#include "output.h"

#include <errno.h>
#include <string.h>

#include "cli.h"

_Noreturn static void fail_to_write(const Output *output)
{
    fail("--%s: cannot write %s: %s", output->option, output->path, strerror(errno));
}

/* Standard output keeps its place and its mode under any name, even if it leads to a file. */
static FILE *standard_stream(const Output *output)
{
    if (strcmp(output->path, "-") == 0)
        return stdout;
    if (system_is_null_device(output->old))
        return NULL;
    if (is_same_file(output->old, system_identify_stream(stdout)))
        return stdout;
    return is_same_file(output->old, system_identify_stream(stderr)) ? stderr : NULL;
}

static void locate(Output *output)
{
    output->old = system_identify(output->path);
    output->file = standard_stream(output);
    if (output->file) {
        output->old = system_identify_stream(output->file);
        return;
    }
    if (output->old.kind == FILE_IS_FOLDER)
        fail("--%s: wanted a file, found the folder %s", output->option, output->path);
    if (output->old.kind != FILE_IS_SPECIAL && !system_resolve(output->path, output->target))
        fail_to_write(output);
}

static bool share_a_file(const Output *a, const Output *b)
{
    return (is_same_file(a->old, b->old) && !system_is_null_device(a->old)) ||
           (*a->target && strcmp(a->target, b->target) == 0);
}

void outputs_open(Output *outputs, size_t count, const char *const *inputs, size_t input_count)
{
    for (Output *output = outputs; output < outputs + count; output++) {
        if (!output->path)
            continue;
        locate(output);
        for (size_t i = 0; i < input_count; i++)
            if (inputs[i] && output->old.kind == FILE_IS_REGULAR &&
                is_same_file(output->old, system_identify(inputs[i])))
                fail("--%s: %s would overwrite the input %s", output->option, output->path,
                     inputs[i]);
        for (const Output *other = outputs; other < output; other++)
            if (other->path && share_a_file(output, other))
                fail("--%s and --%s: wanted a file for each, found %s for both", other->option,
                     output->option, output->path);
        if (!output->file)
            output->file = *output->target ? system_create_draft(output->target, output->draft)
                                           : fopen(output->path, "wb");
        if (!output->file)
            fail_to_write(output);
    }
}

void output_check(const Output *output)
{
    if (ferror(output->file))
        fail_to_write(output);
}

static void finish(const Output *output)
{
    output_check(output);
    if (fflush(output->file) != 0 || (*output->draft && !system_sync(output->file)))
        fail_to_write(output);
    if (output->file != stdout && output->file != stderr && fclose(output->file) != 0)
        fail_to_write(output);
}

void outputs_publish(Output *outputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (outputs[i].path)
            finish(&outputs[i]);
    for (size_t i = 0; i < count; i++)
        if (*outputs[i].draft && !system_publish_draft(outputs[i].draft, outputs[i].target))
            fail_to_write(&outputs[i]);
}
