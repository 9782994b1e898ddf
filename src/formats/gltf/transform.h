/* Affine transforms in double precision, as glTF's nodes and instances give them. */
#ifndef HSIM_FORMATS_GLTF_TRANSFORM_H
#define HSIM_FORMATS_GLTF_TRANSFORM_H

#include "formats/json.h"

/* The columns are the images of X, Y and Z, and then the translation. */
typedef struct GltfTransform {
    double columns[4][3];
} GltfTransform;

typedef struct GltfTrs {
    double translation[3], rotation[4], scale[3];
} GltfTrs;

static const GltfTransform GLTF_IDENTITY = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
static const GltfTrs GLTF_DEFAULT_TRS = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};

/* `weight` is 1 for a point and 0 for a direction. */
static inline void gltf_transform_apply(const GltfTransform *transform, const double v[3],
                                        double weight, double result[3])
{
    const double(*c)[3] = transform->columns;
    for (size_t i = 0; i < 3; i++)
        result[i] = c[0][i] * v[0] + c[1][i] * v[1] + c[2][i] * v[2] + c[3][i] * weight;
}

GltfTransform hsim_gltf_compose(const GltfTransform *parent, const GltfTransform *child);

/* Normalises the rotation. Returns false if it is zero. */
bool hsim_gltf_from_trs(const GltfTrs *trs, GltfTransform *transform);

/* A node's transform relative to its parent. */
GltfTransform hsim_gltf_local_transform(Json node);
/* The same, without the node's `scale`. */
GltfTransform hsim_gltf_unscaled_transform(Json node);

/* The rotation that keeps the direction of the transform's Z axis, and the plane of its Y and Z.
 * Returns false if a scale of zero leaves no such plane. */
bool hsim_gltf_rotation(const GltfTransform *transform, HsimQuat *rotation);

/* The translation of a transform of `node`. It fails if that is outside the world. */
HsimVec3 hsim_gltf_read_position(Json node, const GltfTransform *transform);
/* The same with its rotation, which is the identity if it has none. */
void hsim_gltf_read_pose(Json node, const GltfTransform *transform, HsimVec3 *position,
                         HsimQuat *rotation);

/* The transform into the frame that has this pose. */
GltfTransform hsim_gltf_inverse_pose(HsimVec3 position, HsimQuat q);

#endif
