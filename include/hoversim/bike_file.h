/* Bike files: a bike's stats and moves read from JSON, such as
 *
 *     {"id": "dart", "class": "stunt", "physics": {"topSpeedMps": 30}, "moves": ["kick"]}
 */
#ifndef HOVERSIM_BIKE_FILE_H
#define HOVERSIM_BIKE_FILE_H

#include "base.h"
#include "bike.h"
#include "track.h"

HSIM_BEGIN_DECLS

/** A bike file that has been read. */
typedef struct HsimBikeFile HsimBikeFile;

/** What a bike file holds. Its pointers live as long as the file. */
typedef struct HsimBikeFileInfo {
    HsimBikeDef def;               /**< ready for hsim_bike_add() */
    HsimBikeClass bike_class;      /**< the class that supplies whatever the file leaves out */
    const char *id, *display_name; /**< "" if the file has none */
    const HsimNotice *notices;
    uint32_t notice_count;
    uint32_t reserved[9];
} HsimBikeFileInfo;

/* ---- Read bike files and scripts ---- */

/** Reads a bike's stats and moves from a JSON file. As in a track, an unknown key gives a notice,
 * and a misspelt key is an error unless `options` has skip_missing. Bad content is
 * HSIM_ERROR_BAD_BIKE. `options` may be NULL, and its `model` is ignored. */
HSIM_API HsimBikeFile *hsim_bike_file_load(const char *path, const HsimLoadOptions *options,
                                           HsimError *error);

/** Reads a bike file from JSON in memory. The `size` bytes need no terminator. Otherwise it works
 * like hsim_bike_file_load(). */
HSIM_API HsimBikeFile *hsim_bike_file_parse(const void *json, size_t size,
                                            const HsimLoadOptions *options, HsimError *error);

/** Returns what a bike file holds, including a def for hsim_bike_add(). The result is valid until
 * the file is destroyed. */
HSIM_API const HsimBikeFileInfo *hsim_bike_file_info(const HsimBikeFile *file);

/** Frees a bike file. NULL is ignored. */
HSIM_API void hsim_bike_file_destroy(HsimBikeFile *file);

HSIM_END_DECLS

#endif
