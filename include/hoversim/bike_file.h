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
    HsimBikeClass bike_class;      /**< the class that supplied all that the file left out */
    const char *id, *display_name; /**< "" if the file has none */
    const HsimNotice *notices;
    uint32_t notice_count;
} HsimBikeFileInfo;

/** Reads a bike file. As in a track, an unknown key is a notice, and a misspelt one is an error
 * unless `options` has skip_missing. Bad content is HSIM_ERROR_BAD_BIKE. `options` may be NULL, and
 * its model is not read. */
HSIM_API HsimBikeFile *hsim_bike_file_load(const char *path, const HsimLoadOptions *options,
                                           HsimError *error);

/** As hsim_bike_file_load(), from `size` bytes of JSON, which need no terminator. */
HSIM_API HsimBikeFile *hsim_bike_file_parse(const void *json, size_t size,
                                            const HsimLoadOptions *options, HsimError *error);

/** What `file` holds, for as long as it lives. */
HSIM_API const HsimBikeFileInfo *hsim_bike_file_info(const HsimBikeFile *file);

/** Frees a bike file. NULL is ignored. */
HSIM_API void hsim_bike_file_destroy(HsimBikeFile *file);

HSIM_END_DECLS

#endif
