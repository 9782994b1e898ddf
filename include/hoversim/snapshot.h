/* Saving, restoring and comparing the state of a world. Nothing here allocates, and no buffer needs
 * any alignment. A save holds its own length, so the `size` of a buffer may be more than that. */
#ifndef HOVERSIM_SNAPSHOT_H
#define HOVERSIM_SNAPSHOT_H

#include "base.h"

HSIM_BEGIN_DECLS

/** The first eight bytes of every save. */
#define HSIM_SAVE_MAGIC "HSIMSAVE"

/** The parts of the state, which between them hold all of it. */
typedef enum HsimPart {
    HSIM_PART_WORLD, /**< the tick, the seed, the options and the sea state */
    HSIM_PART_RACE,  /**< the race and each entrant's progress */
    HSIM_PART_BIKES,
    HSIM_PART_WAKES, /**< trails and splash rings */
    HSIM_PART_COUNT
} HsimPart;

/** A save's header. A save can be restored into any world that has the same track, tick rate and
 * max_bikes, in the release that wrote it or any later one. */
typedef struct HsimSaveInfo {
    uint32_t format_version, layout_version, behaviour_version;
    uint32_t tick_rate, max_bikes;
    bool light; /**< made by hsim_world_save_light() */
    uint64_t track_hash;
    uint64_t tick;
    uint64_t hash; /**< of the saved state; equal to the world's hash unless it is light */
    size_t size;   /**< bytes */
    uint64_t track_extended_hash; /**< 0 in a save of format 1, which lacks it */
    uint32_t reserved[8];
} HsimSaveInfo;

#define HSIM_FIELD_NAME_SIZE 96
#define HSIM_FIELD_VALUE_SIZE 24

/** A field that has one value in a first state and another in a second. */
typedef struct HsimDifference {
    HsimBikeId bike;                  /**< whose field it is; 0 for a field of the world's */
    char field[HSIM_FIELD_NAME_SIZE]; /**< such as "bikes[3].pose.position.x", where 3 is a slot */
    char first[HSIM_FIELD_VALUE_SIZE], second[HSIM_FIELD_VALUE_SIZE];
} HsimDifference;

/* ---- Save, restore and compare states ---- */

/** Returns the size in bytes of a save of a world. It depends only on the world's max_bikes and its
 * track's number of platforms. NULL gives 0. */
HSIM_API size_t hsim_world_save_size(const HsimWorld *world);

/** Saves a world's whole state to a buffer. The save holds everything that the world's future
 * depends on, in a form that is the same on every platform.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT if `size` is less than hsim_world_save_size().
 */
HSIM_API HsimStatus hsim_world_save(const HsimWorld *world, void *buffer, size_t size,
                                    HsimError *error);

/** Returns the size in bytes of a light save of a world. NULL gives 0. */
HSIM_API size_t hsim_world_save_light_size(const HsimWorld *world);

/** Saves a world's state without its wakes, which is smaller but not exact. Otherwise it works like
 * hsim_world_save(). A world restored from it has no wakes until its bikes have laid new ones. Its
 * future therefore differs from the saved world's, and another bike may well win the race. */
HSIM_API HsimStatus hsim_world_save_light(const HsimWorld *world, void *buffer, size_t size,
                                          HsimError *error);

/** Restores a world's state from a full or a light save. That includes its tick, seed, options and
 * bike ids. It clears the events. Every field is checked first, so the bytes need not be trusted.
 *
 * A save from an earlier release is migrated: its fields carry over by name, new ones take their
 * defaults, and the race goes on under this release's rules.
 *
 * @return HSIM_ERROR_BAD_SAVE if it is cut short, damaged or holds an impossible state;
 *         HSIM_ERROR_MISMATCH for another track, tick rate or max_bikes; HSIM_ERROR_VERSION for a
 *         save from a later release.
 */
HSIM_API HsimStatus hsim_world_restore(HsimWorld *world, const void *buffer, size_t size,
                                       HsimError *error);

/** Copies one world's state into another. It is the same as saving `source` and restoring that into
 * `world`, but needs no buffer. */
HSIM_API HsimStatus hsim_world_copy(HsimWorld *world, const HsimWorld *source, HsimError *error);

/** Returns the hash of one part of a world's state, to narrow down a desync. The hash is XXH3. NULL
 * or an unknown part gives 0. */
HSIM_API uint64_t hsim_world_part_hash(const HsimWorld *world, HsimPart part);

/** Reads a save's header, after checking its length and checksum. The save may be of any behaviour
 * version. */
HSIM_API HsimStatus hsim_save_get_info(const void *buffer, size_t size, HsimSaveInfo *info,
                                       HsimError *error);

/** Lists the fields in which two saves differ. It compares their versions, tracks and settings, and
 * then every field that both hold, bit for bit. It writes up to `capacity` differences, and sets
 * `count` to how many there are. Pass NULL for `differences` to count them. */
HSIM_API HsimStatus hsim_save_diff(const void *first, size_t first_size, const void *second,
                                   size_t second_size, HsimDifference *differences,
                                   uint32_t capacity, uint32_t *count, HsimError *error);

/** Prints a world's whole state as one JSON object. Like snprintf(), it writes at most `capacity`
 * bytes, including the terminator, and sets `length` to the length of the whole text. So a first
 * call with NULL and 0 measures the text. Floats read back exactly, 64-bit numbers are strings, and
 * a free slot is null. */
HSIM_API HsimStatus hsim_world_to_json(const HsimWorld *world, char *text, size_t capacity,
                                       size_t *length, HsimError *error);

/** Prints the state in a save as one JSON object. The save may be of any behaviour version.
 * Otherwise it works like hsim_world_to_json(). */
HSIM_API HsimStatus hsim_save_to_json(const void *buffer, size_t size, char *text, size_t capacity,
                                      size_t *length, HsimError *error);

HSIM_END_DECLS

#endif
