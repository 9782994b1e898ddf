/* Saves and replays read from files. */
#ifndef HSIM_CLI_IO_INPUT_FILE_H
#define HSIM_CLI_IO_INPUT_FILE_H

#include <hoversim.h>

typedef struct InputFile {
    HsimReplay *replay; /* NULL if the file is a save, which the other members hold. */
    void *save;
    HsimSaveInfo info;
} InputFile;

/* The message of an error does not include the path. */
bool input_file_try_open(InputFile *input, const char *path, HsimError *error);
/* The same, but an error ends the tool. */
InputFile input_file_open(const char *path);
InputFile save_of_world(const HsimWorld *world);
void input_file_close(InputFile *input);

#endif
