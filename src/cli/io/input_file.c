#include "cli/io/input_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli/io/console.h"
#include "cli/io/system.h"

#define MAGIC_SIZE (sizeof HSIM_SAVE_MAGIC - 1)
#define FIRST_READ_BYTES 65536

static const char TOO_LONG[] = "wanted a file of at most 1 GiB, found a longer one";

typedef struct FileContents {
    char *data;
    size_t size;
} FileContents;

static bool begins_with(FileContents bytes, const char *magic)
{
    return bytes.size >= MAGIC_SIZE && memcmp(bytes.data, magic, MAGIC_SIZE) == 0;
}

static bool refuse(HsimError *error, const char *message)
{
    error->status = HSIM_ERROR_IO;
    snprintf(error->message, sizeof error->message, "%s", message);
    return false;
}

/* The file may be a pipe. Reading stops as soon as it proves too long, or of another kind. */
static bool read_bytes(FILE *file, FileContents *bytes, HsimError *error)
{
    if (identify_stream(file).size > HSIM_MAX_REPLAY_BYTES)
        return refuse(error, TOO_LONG);
    for (size_t capacity = FIRST_READ_BYTES;; capacity *= 2) {
        char *larger = realloc(bytes->data, capacity + 1);
        if (!larger)
            return refuse(error, hsim_status_message(HSIM_ERROR_NO_MEMORY));
        bytes->data = larger;
        bytes->size += fread(bytes->data + bytes->size, 1, capacity + 1 - bytes->size, file);
        if (ferror(file))
            return refuse(error, strerror(errno));
        if (bytes->size < MAGIC_SIZE)
            return refuse(error, "wanted a replay or a save, found a file that is cut short");
        if (!begins_with(*bytes, HSIM_SAVE_MAGIC) && !begins_with(*bytes, HSIM_REPLAY_MAGIC))
            return refuse(error, "wanted a replay or a save, found another kind of file");
        if (bytes->size > HSIM_MAX_REPLAY_BYTES)
            return refuse(error, TOO_LONG);
        if (bytes->size <= capacity)
            return true;
    }
}

bool input_file_try_open(InputFile *input, const char *path, HsimError *error)
{
    *input = (InputFile){0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return refuse(error, strerror(errno));
    FileContents bytes = {0};
    const bool complete = read_bytes(file, &bytes, error);
    fclose(file);
    if (complete && begins_with(bytes, HSIM_REPLAY_MAGIC)) {
        input->replay = hsim_replay_open(bytes.data, bytes.size, NULL, error);
    } else if (complete &&
               hsim_save_get_info(bytes.data, bytes.size, &input->info, error) == HSIM_OK) {
        input->save = bytes.data;
        return true;
    }
    free(bytes.data);
    return input->replay != NULL;
}

InputFile input_file_open(const char *path)
{
    InputFile input;
    HsimError error;
    if (!input_file_try_open(&input, path, &error))
        fail("%s: %s", path, error.message);
    return input;
}

InputFile save_of_world(const HsimWorld *world)
{
    const size_t size = hsim_world_save_size(world);
    InputFile input = {.save = allocate(size, 1)};
    hsim_world_save(world, input.save, size, NULL);
    hsim_save_get_info(input.save, size, &input.info, NULL);
    return input;
}

void input_file_close(InputFile *input)
{
    hsim_replay_destroy(input->replay);
    free(input->save);
}
