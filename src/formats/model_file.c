#include "formats/model_file.h"

#include <stdio.h>

#include "formats/file.h"

#if defined(_WIN32)
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

enum {
    MAX_PATH_LENGTH = 4096
};

static const char EXTENSION[] = ".glb";
static const char COLLIDER_ENDING[] = "-collider.glb";

static const char *bare_name(const char *path, const char *separators)
{
    for (const char *separator; (separator = strpbrk(path, separators)) != NULL;)
        path = separator + 1;
    return path;
}

/* `path` has room to become its collider's, and does if that exists. */
static bool find_collider(char *path)
{
    const size_t length = strlen(path);
    if (length < strlen(EXTENSION))
        return false;
    char *ending = path + length - strlen(EXTENSION);
    if (strcmp(ending, EXTENSION) != 0)
        return false;
    memcpy(ending, COLLIDER_ENDING, sizeof COLLIDER_ENDING);
    if (hsim_file_exists(path))
        return true;
    memcpy(ending, EXTENSION, sizeof EXTENSION);
    return false;
}

const char *hsim_find_model(JsonReader *reader, const char *track_path, const char *name)
{
    char *path = hsim_json_allocate(reader, MAX_PATH_LENGTH + sizeof COLLIDER_ENDING, 1);
    if (!path)
        return NULL;
    const int folder_length = (int)(bare_name(track_path, SEPARATORS) - track_path);
    /* A leading slash is the root of a site, never that of the file system. */
    const char *relative = name + strspn(name, "/\\");
    const char *const ways[][2] = {{"", relative}, {"../", relative}, {"", bare_name(name, "/\\")}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const int length = snprintf(path, MAX_PATH_LENGTH, "%.*s%s%s", folder_length, track_path,
                                    ways[i][0], ways[i][1]);
        if (length < MAX_PATH_LENGTH && (find_collider(path) || hsim_file_exists(path)))
            return path;
    }
    return NULL;
}
