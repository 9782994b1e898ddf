#include "track/placement_def.h"

#include "ground/solid_def.h"
#include "track/pack.h"

/* Replays store these structs in the order of their tables, so no line may move. */

static const Field EXTENTS[] = {
    FIELD(HsimVec3, x, 0, HSIM_WORLD_LIMIT_M),
    FIELD(HsimVec3, y, 0, HSIM_WORLD_LIMIT_M),
    FIELD(HsimVec3, z, 0, HSIM_WORLD_LIMIT_M),
};
static const FieldTable EXTENTS_FIELDS = FIELD_TABLE(HsimVec3, EXTENTS);

static const Field COLLIDER[] = {
    FIELD(HsimCollider, shape, 0, HSIM_COLLIDER_SHAPE_COUNT - 1),
    FIELD_NESTED(HsimCollider, position, hsim_position_fields),
    FIELD_NESTED(HsimCollider, rotation, hsim_rotation_fields),
    FIELD_NESTED(HsimCollider, half_extents, EXTENTS_FIELDS),
    FIELD(HsimCollider, radius, 0, HSIM_WORLD_LIMIT_M),
    FIELD(HsimCollider, height, 0, 2 * HSIM_WORLD_LIMIT_M),
};
static const FieldTable COLLIDER_FIELDS = FIELD_TABLE(HsimCollider, COLLIDER);

static const Field ASSET[] = {
    FIELD_TEXT(HsimAsset, id, .scope = PACK_LABELS),
    FIELD_LIST(HsimAsset, colliders, collider_count, HSIM_MAX_COLLIDERS, COLLIDER_FIELDS),
    FIELD(HsimAsset, archetype, 0, HSIM_ARCHETYPE_COUNT - 1),
    FIELD_RESERVED(HsimAsset),
};
const FieldTable hsim_asset_fields = FIELD_TABLE(HsimAsset, ASSET);

#define SCALE_FIELD(axis)                                                                          \
    FIELD(HsimVec3, axis, HSIM_MIN_SCALE, HSIM_MAX_SCALE, .initial = 1,                            \
          KEY(#axis, KEY_REQUIRED | KEY_CLAMPED))

static const Field SCALE[] = {
    SCALE_FIELD(x),
    SCALE_FIELD(y),
    SCALE_FIELD(z),
};
static const FieldTable SCALE_FIELDS = FIELD_TABLE(HsimVec3, SCALE);

static const Field PLACEMENT[] = {
    FIELD(HsimPlacement, asset, 0, HSIM_MAX_ASSETS - 1),
    FIELD(HsimPlacement, kind, 0, HSIM_PLACEMENT_KIND_COUNT - 1),
    FIELD_NESTED(HsimPlacement, position, hsim_position_fields, KEY("position", KEY_REQUIRED)),
    FIELD_NESTED(HsimPlacement, rotation, hsim_rotation_fields, .key = "rotation"),
    FIELD_NESTED(HsimPlacement, scale, SCALE_FIELDS, KEY("size", KEY_CUSTOM)),
    FIELD(HsimPlacement, material, 0, HSIM_MATERIAL_COUNT - 1),
    FIELD_RESERVED(HsimPlacement),
};
const FieldTable hsim_placement_fields = FIELD_TABLE(HsimPlacement, PLACEMENT);

static const Field PLATFORM[] = {
    FIELD_TEXT(HsimPlatform, name, .scope = PACK_LABELS, KEY("name", KEY_CUSTOM)),
    FIELD_LIST(HsimPlatform, meshes, mesh_count, UINT32_MAX, hsim_mesh_fields,
               .scope = PACK_SOLIDS),
    FIELD_NESTED(HsimPlatform, position, hsim_position_fields, KEY("position", KEY_REQUIRED)),
    FIELD_NESTED(HsimPlatform, rotation, hsim_rotation_fields, .key = "rotation"),
    FIELD(HsimPlatform, obstacle, 0, 1, .key = "obstacle"),
    FIELD_RESERVED(HsimPlatform),
};
const FieldTable hsim_platform_fields = FIELD_TABLE(HsimPlatform, PLATFORM);
