#include "formats/track_files.h"

#include <string.h>

#include "base/error.h"
#include "formats/file.h"

HsimStatus hsim_check_memory_files(const HsimLoadOptions *options, HsimError *error)
{
    if (!options->files && options->file_count > 0)
        return fail_on_null(error, "options.files");
    for (uint32_t i = 0; i < options->file_count; i++) {
        const HsimMemoryFile *file = &options->files[i];
        if (!file->name || (!file->bytes && file->size > 0))
            return hsim_fail(error, HSIM_ERROR_BAD_ARGUMENT,
                             "options.files[%u].%s: wanted a pointer, found NULL", i,
                             file->name ? "bytes" : "name");
    }
    return HSIM_OK;
}

/* Tries the whole path, and then drops one folder at a time. */
static const HsimMemoryFile *find_in_memory(const HsimLoadOptions *options, const char *path)
{
    for (;;) {
        for (uint32_t i = 0; i < options->file_count; i++) {
            if (strcmp(options->files[i].name, path) == 0)
                return &options->files[i];
        }
        const char *slash = strchr(path, '/');
        if (!slash)
            return NULL;
        path = slash + 1;
    }
}

bool hsim_track_file_exists(const HsimLoadOptions *options, const char *path)
{
    return options->file_count > 0 ? find_in_memory(options, path) != NULL : hsim_file_exists(path);
}

HsimStatus hsim_track_file_read(const HsimLoadOptions *options, const char *path, size_t max_size,
                                Buffer *bytes, HsimError *error)
{
    if (options->file_count == 0)
        return hsim_file_read(path, max_size, bytes, error);
    const HsimMemoryFile *file = find_in_memory(options, path);
    if (!file)
        return hsim_fail(error, HSIM_ERROR_IO,
                         "%s: cannot be read: it is not among the files given",
                         hsim_file_label(path));
    HsimStatus status = hsim_file_check_size(path, file->size, max_size, error);
    if (status == HSIM_OK) /* As from disk, even an empty file has an address. */
        status = hsim_buffer_reserve(bytes, file->size + 1, error);
    return status == HSIM_OK ? hsim_buffer_append(bytes, file->bytes, file->size, error) : status;
}
