/* A track's solid ground as binary glTF 2.0. docs/tool.md describes the file. */
#ifndef HSIM_CLI_IO_GLB_FILE_H
#define HSIM_CLI_IO_GLB_FILE_H

#include <hoversim.h>
#include <stdio.h>

/* Floats and platforms lie as they do in `world`, which is on the track. Returns the number of
 * meshes, which is 0 for a track with no ground. The caller checks `file` for errors. */
uint32_t write_glb(FILE *file, const HsimTrack *track, const HsimWorld *world);

#endif
