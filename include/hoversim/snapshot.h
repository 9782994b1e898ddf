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

/** What a save says of itself. It restores into any world that has its track, tick rate and
 * max_bikes, in its own release or any later one. */
typedef struct HsimSaveInfo {
    uint32_t format_version, layout_version, behaviour_version;
    uint32_t tick_rate, max_bikes;
    bool light; /**< made by hsim_world_save_light() */
    uint64_t track_hash;
    uint64_t tick;
    uint64_t hash; /**< of the state that it holds: unless it is light, its world's hash */
    size_t size;   /**< bytes */
    uint64_t track_extended_hash; /**< 0 in a save of format 1, which lacks it */
} HsimSaveInfo;

#define HSIM_FIELD_NAME_SIZE 96
#define HSIM_FIELD_VALUE_SIZE 24

/** A field that has one value in a first state and another in a second. */
typedef struct HsimDifference {
    HsimBikeId bike;                  /**< whose field it is; 0 for a field of the world's */
    char field[HSIM_FIELD_NAME_SIZE]; /**< such as "bikes[3].pose.position.x", where 3 is a slot */
    char first[HSIM_FIELD_VALUE_SIZE], second[HSIM_FIELD_VALUE_SIZE];
} HsimDifference;

/** The bytes in a save of this world, which follow from its max_bikes alone. 0 for NULL. */
HSIM_API size_t hsim_world_save_size(const HsimWorld *world);

/** Writes all that the world's future depends on, in a form that is the same on every platform.
 *
 * @return HSIM_ERROR_BAD_ARGUMENT if `size` is less than hsim_world_save_size().
 */
HSIM_API HsimStatus hsim_world_save(const HsimWorld *world, void *buffer, size_t size,
                                    HsimError *error);

/** The bytes in a light save of this world. 0 for NULL. */
HSIM_API size_t hsim_world_save_light_size(const HsimWorld *world);

/** As hsim_world_save(), but leaves the trails out. A world restored from it has no wakes until its
 * bikes have laid new ones, so its future differs from the saved world's: another bike may well
 * win the race. */
HSIM_API HsimStatus hsim_world_save_light(const HsimWorld *world, void *buffer, size_t size,
                                          HsimError *error);

/** Checks every field of a save of either kind, then makes it the world's state, with its tick,
 * seed, options and bike ids. Clears the events. The bytes need not be trusted.
 *
 * A save from an earlier release is migrated: its fields carry over by name, new ones take their
 * defaults, and the race goes on under this release's rules.
 *
 * @return HSIM_ERROR_BAD_SAVE if it is cut short, damaged or holds an impossible state;
 *         HSIM_ERROR_MISMATCH for another track, tick rate or max_bikes;
 *         HSIM_ERROR_VERSION for a save from a later release.
 */
HSIM_API HsimStatus hsim_world_restore(HsimWorld *world, const void *buffer, size_t size,
                                       HsimError *error);

/** Saves `source` and restores it into `world`, with no buffer of the caller's. */
HSIM_API HsimStatus hsim_world_copy(HsimWorld *world, const HsimWorld *source, HsimError *error);

/** XXH3 of one part of the state, to narrow a desync down. 0 for NULL or an unknown part. */
HSIM_API uint64_t hsim_world_part_hash(const HsimWorld *world, HsimPart part);

/** Checks a save's length and checksum and reads its header, whatever its behaviour version. */
HSIM_API HsimStatus hsim_save_get_info(const void *buffer, size_t size, HsimSaveInfo *info,
                                       HsimError *error);

/** Compares two saves bit for bit: their versions, tracks and settings, then every field that both
 * hold. Writes up to `capacity` differences, and sets `count` to how many there are. `differences`
 * may be NULL, to count them. */
HSIM_API HsimStatus hsim_save_diff(const void *first, size_t first_size, const void *second,
                                   size_t second_size, HsimDifference *differences,
                                   uint32_t capacity, uint32_t *count, HsimError *error);

/** Prints the whole state as one JSON object, in the manner of snprintf(): writes at most
 * `capacity` bytes, the terminator included, and sets `length` to that of the whole text, so a
 * first call with NULL and 0 measures it. Floats read back exactly, 64-bit numbers are strings, and
 * a free slot is null. */
HSIM_API HsimStatus hsim_world_to_json(const HsimWorld *world, char *text, size_t capacity,
                                       size_t *length, HsimError *error);

/** As hsim_world_to_json(), for the state in a save of any behaviour version. */
HSIM_API HsimStatus hsim_save_to_json(const void *buffer, size_t size, char *text, size_t capacity,
                                      size_t *length, HsimError *error);

HSIM_END_DECLS

#endif
