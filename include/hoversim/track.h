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
#define HSIM_MAX_ASSETS 100000
/** The most colliders in one asset. */
#define HSIM_MAX_COLLIDERS 64
#define HSIM_MAX_PLACEMENTS 100000
/** How many of the placements may float. */
#define HSIM_MAX_FLOATS 10000
#define HSIM_MAX_PLATFORMS 256
/** The range of each part of a placement's scale. */
#define HSIM_MIN_SCALE 0.01f
#define HSIM_MAX_SCALE 10000.0f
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

/** A checkpoint: a rectangle that bikes ride through, along its own +Z. Its posts are not solid. */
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

/** Solid, two-sided triangles, in world space unless they are a platform's. */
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

typedef enum HsimColliderShape {
    HSIM_COLLIDER_BOX,      /**< half_extents */
    HSIM_COLLIDER_SPHERE,   /**< radius */
    HSIM_COLLIDER_CYLINDER, /**< radius, and height along its own Y */
    HSIM_COLLIDER_CAPSULE,  /**< that cylinder, with a sphere centred on each end */
    HSIM_COLLIDER_SHAPE_COUNT
} HsimColliderShape;

/** A solid part of an asset, in the asset's frame. */
typedef struct HsimCollider {
    HsimColliderShape shape;
    HsimVec3 position;
    HsimQuat rotation;
    HsimVec3 half_extents;
    float radius, height;
} HsimCollider;

/** A standard float, which has its own shape, draught and spin. */
typedef enum HsimArchetype {
    HSIM_ARCHETYPE_NONE,
    HSIM_ARCHETYPE_BUOY, /**< upright, 0.8 m wide and 0.9 m high */
    HSIM_ARCHETYPE_LOG,  /**< lying along its own X, 2.4 m long and 0.6 m thick */
    HSIM_ARCHETYPE_COUNT
} HsimArchetype;

/** A model that can be placed many times. The host draws it; only its colliders are solid. */
typedef struct HsimAsset {
    const char *id; /**< for the host; it is in neither hash */
    const HsimCollider *colliders;
    uint32_t collider_count;
    /** With an archetype, every placement floats as that, whatever its colliders and scale. */
    HsimArchetype archetype;
    uint32_t reserved[4];
} HsimAsset;

typedef enum HsimPlacementKind {
    HSIM_PLACEMENT_FIXED,          /**< its colliders become ordinary ground */
    HSIM_PLACEMENT_FLOAT,          /**< it rides the water, and keeps its yaw */
    HSIM_PLACEMENT_SPINNING_FLOAT, /**< it rides the water, and slowly turns */
    HSIM_PLACEMENT_SCENERY,        /**< it is only listed: it is not solid and never floats */
    HSIM_PLACEMENT_KIND_COUNT
} HsimPlacementKind;

/** One copy of an asset. A float is anchored at its x and z, and takes only its yaw. */
typedef struct HsimPlacement {
    uint32_t asset; /**< an index into the track's assets */
    HsimPlacementKind kind;
    HsimVec3 position; /**< a float's y is where it lies in still water */
    HsimQuat rotation;
    HsimVec3 scale; /**< along its own axes; {1, 1, 1} leaves it unscaled */
    HsimMaterial material;
    uint32_t reserved[3];
} HsimPlacement;

/** Rigid ground that the host moves, with hsim_platform_move(): a door, a lift or a barge. */
typedef struct HsimPlatform {
    const char *name;       /**< for the host; it is in neither hash */
    const HsimMesh *meshes; /**< in the platform's own frame, about whose origin it turns */
    uint32_t mesh_count;
    HsimVec3 position; /**< at rest */
    HsimQuat rotation;
    /** Whether the route goes round the platform in its rest pose. If not, the route may use it as
     * a floor but passes through its walls, so a door that starts shut does not block the
     * course. */
    bool obstacle;
    uint32_t reserved[5];
} HsimPlatform;

/** A track as C structs. Every list may be empty, but a race needs a start and a gate. Rotations
 * are normalised, and one of all zeros is an error. Use {0, 0, 0, 1} for no rotation, or make one
 * from a yaw with hsim_pose_orientation(). */
typedef struct HsimTrackDef { /* NOLINT(*.Padding): the order of its members is public. */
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
    const HsimAsset *assets;
    uint32_t asset_count;
    const HsimPlacement *placements;
    uint32_t placement_count;
    const HsimPlatform *platforms;
    uint32_t platform_count;
    bool point_to_point; /**< a race runs once, from the first gate to the last */
    uint32_t reserved[32];
} HsimTrackDef;

/** A file that the host holds in memory, such as one from an archive or a browser. */
typedef struct HsimMemoryFile {
    const char *name; /**< with or without folders, which are separated by "/" */
    const void *bytes;
    size_t size;
} HsimMemoryFile;

/** How to read a track's JSON. A NULL pointer to one stands for hsim_load_options(). */
typedef struct HsimLoadOptions {
    /** If true, a missing model, content that is not simulated or a misspelt key gives a notice,
     * and the rest is loaded. If false, each of those fails the load. */
    bool skip_missing;
    /** For hsim_track_parse(): the path of the track. Messages name it, and models are looked for
     * relative to it. If it is NULL, no file is read from disk. */
    const char *path;
    /** The bytes of the track's `environmentGlb`, in place of a file. */
    const void *model;
    size_t model_size;
    HsimAllocator allocator;
    /** If there are any, a track's files are looked for among these, and never on disk. A name
     * matches a path if it equals the whole path, or all that follows some "/" in it. The longest
     * match is used. */
    const HsimMemoryFile *files;
    uint32_t file_count;
    uint32_t reserved[17];
} HsimLoadOptions;

typedef enum HsimNoticeKind {
    HSIM_NOTICE_LEFT_OUT,    /**< content that was skipped, mostly by skip_missing */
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
     * meshes, terrains and props, and its platforms' meshes, have become triangles and are left
     * empty. Each placement that floats has a floating kind, even if only its archetype said so.
     * The rotations of placements and platforms are of unit length. */
    HsimTrackDef def;
    /** A hash of just the content that release 1.0.0 simulated. Two tracks are the same if both
     * this and `extended_hash` are equal. Saves and replays carry both. */
    uint64_t hash;
    float lap_length;                /**< m along the route of one lap; 0 without gates */
    uint32_t triangle_count;         /**< as given: those with no area are counted, but not kept */
    HsimVec3 ground_min, ground_max; /**< the box around the triangles */
    size_t ground_bytes;             /**< the memory that they and their index take */
    const HsimNotice *notices;
    uint32_t notice_count;
    /** A hash of the simulated content that `hash` does not cover; 0 if the track has none. */
    uint64_t extended_hash;
    /** The paths of the model's files that were read: a collider comes before the full model. */
    const char *const *model_files;
    uint32_t model_file_count;
    uint32_t float_count; /**< how many of the placements float */
    uint32_t shape_count; /**< for hsim_track_triangles(); at least 1 */
    uint32_t reserved[17];
} HsimTrackInfo;

/** A piece of solid ground. Both of its faces are solid. */
typedef struct HsimTriangle {
    /** Anticlockwise as seen from above a terrain or from outside a prop or a collider. A mesh
     * keeps the order that it was given. */
    HsimVec3 corners[3];
    HsimMaterial material;
} HsimTriangle;

/** The shape that holds all of the fixed ground, in world space. */
#define HSIM_FIXED_SHAPE 0

/* ---- Make or load a track ---- */

/** Returns the default def for a track. It has the default sea and three laps, and no gates or
 * ground. */
HSIM_API HsimTrackDef hsim_track_def(void);

/** Returns the default options for loading a track or a bike file. They skip nothing, and use
 * malloc and free. */
HSIM_API HsimLoadOptions hsim_load_options(void);

/** Creates a track from C structs. It copies what it needs, and keeps no pointer into the def.
 *
 * @return NULL, as HSIM_ERROR_BAD_TRACK or HSIM_ERROR_LIMIT, with a message that names the member.
 */
HSIM_API HsimTrack *hsim_track_create(const HsimTrackDef *def, HsimError *error);

/** Loads a track from a JSON file or a glTF model. JSON may be in the runtime or the authoring
 * format, and the model that it names is loaded too. If the file is itself a model, its markers
 * give the course.
 *
 * @return NULL, as HSIM_ERROR_BAD_TRACK or HSIM_ERROR_LIMIT; as HSIM_ERROR_IO if either file cannot
 *         be read; or as HSIM_ERROR_UNSUPPORTED for content that is not simulated.
 */
HSIM_API HsimTrack *hsim_track_load(const char *path, const HsimLoadOptions *options,
                                    HsimError *error);

/** Loads a track from JSON or a glTF model in memory. The `size` bytes need no terminator.
 * Otherwise it works like hsim_track_load(). */
HSIM_API HsimTrack *hsim_track_parse(const void *json, size_t size, const HsimLoadOptions *options,
                                     HsimError *error);

/** Creates one of the built-in tracks: "lagoon", "open-sea", "harbour" or "slalom". Free it with
 * hsim_track_destroy(). */
HSIM_API HsimTrack *hsim_track_builtin(const char *name, const HsimLoadOptions *options,
                                       HsimError *error);

/** Returns the name of the built-in track at an index, or NULL past the last. Index 0 is the
 * default track. */
HSIM_API const char *hsim_track_builtin_name(uint32_t index);

/** Returns the JSON of a built-in track, as a starting point for your own. It is static text with a
 * terminator, or NULL if there is no such track. */
HSIM_API const char *hsim_track_builtin_json(const char *name);

/** Frees a track. Destroy every world on it first. NULL is ignored. */
HSIM_API void hsim_track_destroy(HsimTrack *track);

/** Returns what a track holds, including its def, its hashes and any notices from loading it. The
 * result is valid until the track is destroyed. NULL gives NULL. */
HSIM_API const HsimTrackInfo *hsim_track_info(const HsimTrack *track);

/** Copies out the triangles of a track's solid ground, one shape at a time. It writes up to
 * `capacity` triangles, and returns how many the shape has. Pass NULL for `triangles` to count
 * them. A shape past the last has none.
 *
 * Shape HSIM_FIXED_SHAPE is the fixed ground. Each other shape is that of a platform or of some
 * floats, in their own frame and already scaled: draw it at each HsimGroundPose that names it. */
HSIM_API uint32_t hsim_track_triangles(const HsimTrack *track, uint32_t shape,
                                       HsimTriangle *triangles, uint32_t capacity);

HSIM_END_DECLS

#endif
