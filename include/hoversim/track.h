/* Tracks: from C structs, from JSON in a file or in memory, or built in. */
#ifndef HOVERSIM_TRACK_H
#define HOVERSIM_TRACK_H

#include "base.h"
#include "sea.h"

HSIM_BEGIN_DECLS

#define HSIM_MAX_GATES 100000
#define HSIM_MAX_LINE_POINTS 2000000
#define HSIM_MAX_PADS 10000
#define HSIM_MAX_PICKUPS 100000
/** The largest model, and the most that its other files may hold together. */
#define HSIM_MAX_MODEL_BYTES ((size_t)1024 * 1024 * 1024)

/** What ground is made of, which sets its sideways grip. */
typedef enum HsimMaterial {
    HSIM_MATERIAL_DEFAULT, /**< grip 1 */
    HSIM_MATERIAL_ASPHALT, /**< 1 */
    HSIM_MATERIAL_WATER,   /**< 1: solid ground that only looks wet */
    HSIM_MATERIAL_SAND,    /**< 0.7 */
    HSIM_MATERIAL_ICE,     /**< 0.35 */
    HSIM_MATERIAL_METAL,   /**< 1.25 */
    HSIM_MATERIAL_COUNT
} HsimMaterial;

/** A window to ride through, along its own +Z. Its posts are not solid. */
typedef struct HsimGate {
    HsimVec3 position; /**< the middle of its base */
    HsimQuat rotation;
    float half_width, height;
} HsimGate;

/** A box that gives a burst of speed to any bike whose centre is inside. */
typedef struct HsimPad {
    HsimVec3 position;
    HsimQuat rotation;
    HsimVec3 half_size;
    float strength; /**< the burst's multiplier, 0 to HSIM_MAX_BOOST */
} HsimPad;

/** Solid, two-sided triangles in world space. */
typedef struct HsimMesh {
    const HsimVec3 *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; /**< three a triangle; NULL takes the vertices in threes */
    uint32_t triangle_count; /**< needed with indices or without */
    HsimMaterial material;
} HsimMesh;

/** Solid ground as a grid of heights. */
typedef struct HsimTerrain {
    const float *heights;     /**< heights[row * columns + column] */
    uint32_t columns, rows;   /**< along X and along Z, 2 or more each */
    float origin_x, origin_z; /**< of heights[0] */
    float cell_x, cell_z;     /**< m between columns and between rows */
    HsimMaterial material;
} HsimTerrain;

typedef enum HsimPropShape {
    HSIM_PROP_BOX,      /**< size is its half-extents */
    HSIM_PROP_SPHERE,   /**< radius size.x */
    HSIM_PROP_CYLINDER, /**< about Y: radius size.x, half-height size.y */
    HSIM_PROP_PIPE,     /**< about Z: outer radius size.x, half-length size.y, wall size.z */
    HSIM_PROP_HALFPIPE, /**< the lower half of a pipe */
    HSIM_PROP_SHAPE_COUNT
} HsimPropShape;

/** A solid primitive. */
typedef struct HsimProp {
    HsimPropShape shape;
    HsimVec3 position;
    HsimQuat rotation;
    HsimVec3 size;
    HsimMaterial material;
} HsimProp;

/** A track as C structs. Every list may be empty; a race needs a start and a gate. Rotations are
 * normalised, and a zero one is an error: {0, 0, 0, 1} is none, and hsim_pose_orientation() makes
 * one from a yaw. */
typedef struct HsimTrackDef {
    const char *name;
    HsimSeaDef sea;
    uint32_t laps;
    bool has_start;
    HsimVec3 start_position; /**< the middle of the grid's front row */
    float start_yaw;
    const HsimGate *gates; /**< in race order; gate 0 is the lap line */
    uint32_t gate_count;
    const HsimVec3 *line; /**< the racing line, a closed polyline of 2 or more points */
    uint32_t line_count;
    const HsimPad *pads;
    uint32_t pad_count;
    const HsimVec3 *pickups; /**< kept for the host's game; the library gives no items */
    uint32_t pickup_count;
    const HsimMesh *meshes;
    uint32_t mesh_count;
    const HsimTerrain *terrains;
    uint32_t terrain_count;
    const HsimProp *props;
    uint32_t prop_count;
    HsimAllocator allocator;
} HsimTrackDef;

/** How to read a track's JSON. A NULL pointer to one stands for hsim_load_options(). */
typedef struct HsimLoadOptions {
    /** Load the rest when a model is missing, content is not simulated or a key is misspelt, and
     * list what was left out as notices. Otherwise each fails the load. */
    bool skip_missing;
    /** For hsim_track_parse(): the path that messages name and that models are looked for from.
     * With none, no file is read. */
    const char *path;
    /** The bytes of the track's `environmentGlb`, in place of a file. */
    const void *model;
    size_t model_size;
    HsimAllocator allocator;
} HsimLoadOptions;

typedef enum HsimNoticeKind {
    HSIM_NOTICE_LEFT_OUT,    /**< content that was passed over, mostly by skip_missing */
    HSIM_NOTICE_UNKNOWN_KEY, /**< a key that is not read, or a kind that seems misspelt */
    HSIM_NOTICE_COURSE,      /**< a gate or a start that will spoil a race */
    HSIM_NOTICE_CLAMPED      /**< a value that was moved into its range */
} HsimNoticeKind;

typedef struct HsimNotice {
    HsimNoticeKind kind;
    const char *message; /**< one line, free of control characters */
} HsimNotice;

/** What a track holds. Its pointers live as long as the track. */
typedef struct HsimTrackInfo {
    /** The track as it is simulated, with gates turned to face the way they are ridden. Its
     * meshes, terrains and props have become triangles and are left empty. */
    HsimTrackDef def;
    /** Of everything that release 1.0.0 simulated from the same source, and nothing else. Two
     * tracks are the same if this and `extended_hash` are. Saves and replays carry both. */
    uint64_t hash;
    float lap_length;                /**< m along the route through the gates; 0 without gates */
    uint32_t triangle_count;         /**< as given: those with no area are counted, but not kept */
    HsimVec3 ground_min, ground_max; /**< the box around the triangles */
    size_t ground_bytes;             /**< the memory that they and their index take */
    const HsimNotice *notices;
    uint32_t notice_count;
    /** Of what is simulated and `hash` does not cover; 0 for a track that has none of that. */
    uint64_t extended_hash;
    /** The paths of the model's files that were read: a collider comes before the full model. */
    const char *const *model_files;
    uint32_t model_file_count;
} HsimTrackInfo;

/** The default sea and three laps, with nothing on it. */
HSIM_API HsimTrackDef hsim_track_def(void);

/** Strict loading with malloc and free. */
HSIM_API HsimLoadOptions hsim_load_options(void);

/** Makes a track from C structs, of which it keeps no pointer.
 *
 * @return NULL, as HSIM_ERROR_BAD_TRACK or HSIM_ERROR_LIMIT, with a message that names the member.
 */
HSIM_API HsimTrack *hsim_track_create(const HsimTrackDef *def, HsimError *error);

/** Reads a track file, in the runtime or the authoring format, and the model that it names. The
 * file may also be a glTF model, whose markers are then the course.
 *
 * @return NULL, as HSIM_ERROR_BAD_TRACK or HSIM_ERROR_LIMIT; as HSIM_ERROR_IO if either file cannot
 *         be read; or as HSIM_ERROR_UNSUPPORTED for content that is not simulated.
 */
HSIM_API HsimTrack *hsim_track_load(const char *path, const HsimLoadOptions *options,
                                    HsimError *error);

/** As hsim_track_load(), from `size` bytes of JSON or of a model, which need no terminator. */
HSIM_API HsimTrack *hsim_track_parse(const void *json, size_t size, const HsimLoadOptions *options,
                                     HsimError *error);

/** Makes "lagoon", "open-sea" or "harbour". Destroy it like any other track. */
HSIM_API HsimTrack *hsim_track_builtin(const char *name, const HsimLoadOptions *options,
                                       HsimError *error);

/** The name of built-in track `index`, from 0 (the default); NULL past the last. */
HSIM_API const char *hsim_track_builtin_name(uint32_t index);

/** Frees a track, after every world on it. NULL is ignored. */
HSIM_API void hsim_track_destroy(HsimTrack *track);

/** What `track` holds, for as long as it lives; NULL for NULL. */
HSIM_API const HsimTrackInfo *hsim_track_info(const HsimTrack *track);

HSIM_END_DECLS

#endif
