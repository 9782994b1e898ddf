#include "formats/gltf/transform.h"

#include "formats/values.h"
#include "math/quat.h"

GltfTransform hsim_gltf_compose(const GltfTransform *parent, const GltfTransform *child)
{
    GltfTransform both;
    for (size_t i = 0; i < 4; i++)
        gltf_transform_apply(parent, child->columns[i], i == 3 ? 1.0 : 0.0, both.columns[i]);
    return both;
}

bool hsim_gltf_from_trs(const GltfTrs *trs, GltfTransform *transform)
{
    const double *t = trs->translation, *q = trs->rotation;
    const double x = q[0], y = q[1], z = q[2], w = q[3];
    const double length_squared = x * x + y * y + z * z + w * w;
    if (length_squared < (double)NEGLIGIBLE)
        return false;
    const double k = 2.0 / length_squared;
    *transform =
        (GltfTransform){{{1.0 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)},
                         {k * (x * y - z * w), 1.0 - k * (x * x + z * z), k * (y * z + x * w)},
                         {k * (x * z + y * w), k * (y * z - x * w), 1.0 - k * (x * x + y * y)},
                         {t[0], t[1], t[2]}}};
    for (size_t axis = 0; axis < 3; axis++) {
        for (size_t i = 0; i < 3; i++)
            transform->columns[axis][i] *= trs->scale[axis];
    }
    return true;
}

static void read_optional_numbers(Json node, const char *key, uint32_t count, double *numbers)
{
    const Json list = hsim_json_get(node, key);
    if (list.item)
        hsim_json_numbers(list, count, count, (double)FLT_MAX, numbers);
}

static GltfTransform read_transform(Json node, bool is_scaled)
{
    if (hsim_json_get(node, "matrix").item) {
        double m[16] = {0};
        read_optional_numbers(node, "matrix", COUNT_OF(m), m);
        return (GltfTransform){
            {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}}};
    }
    GltfTrs trs = GLTF_DEFAULT_TRS;
    read_optional_numbers(node, "translation", COUNT_OF(trs.translation), trs.translation);
    read_optional_numbers(node, "rotation", COUNT_OF(trs.rotation), trs.rotation);
    if (is_scaled)
        read_optional_numbers(node, "scale", COUNT_OF(trs.scale), trs.scale);
    GltfTransform transform = GLTF_IDENTITY;
    if (!hsim_gltf_from_trs(&trs, &transform))
        hsim_json_fail(hsim_json_get(node, "rotation"), HSIM_ERROR_BAD_TRACK,
                       ZERO_ROTATION_MESSAGE);
    return transform;
}

GltfTransform hsim_gltf_local_transform(Json node)
{
    return read_transform(node, true);
}

GltfTransform hsim_gltf_unscaled_transform(Json node)
{
    return read_transform(node, false);
}

static bool make_unit(Vec3d *v)
{
    const double length_squared = vec3d_dot(*v, *v);
    if (!(length_squared >= DBL_MIN && length_squared <= DBL_MAX))
        return false;
    *v = vec3d_scale(*v, 1.0 / sqrt(length_squared));
    return true;
}

bool hsim_gltf_rotation(const GltfTransform *transform, HsimQuat *rotation)
{
    const double(*c)[3] = transform->columns;
    Vec3d z = {c[2][0], c[2][1], c[2][2]};
    Vec3d x = vec3d_cross((Vec3d){c[1][0], c[1][1], c[1][2]}, z);
    if (!make_unit(&z) || !make_unit(&x))
        return false;
    const Vec3d y = vec3d_cross(z, x);

    /* Row i is the quaternion times four times its own part i. The row with the largest diagonal
     * entry is the most accurate (Shepperd's method). */
    const double rows[4][4] = {{1.0 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const double *q = rows[best], scale = 0.5 / sqrt(q[best]);
    *rotation = (HsimQuat){(float)(q[0] * scale), (float)(q[1] * scale), (float)(q[2] * scale),
                           (float)(q[3] * scale)};
    return true;
}

HsimVec3 hsim_gltf_read_position(Json node, const GltfTransform *transform)
{
    const double *t = transform->columns[3];
    if (is_within_world(t[0], t[1], t[2]))
        return (HsimVec3){(float)t[0], (float)t[1], (float)t[2]};
    hsim_json_fail(node, HSIM_ERROR_LIMIT,
                   "wanted a node within %.0f m of the origin, found one at (%g, %g, %g)",
                   WORLD_LIMIT_M, t[0], t[1], t[2]);
    return (HsimVec3){0};
}

void hsim_gltf_read_pose(Json node, const GltfTransform *transform, HsimVec3 *position,
                         HsimQuat *rotation)
{
    *position = hsim_gltf_read_position(node, transform);
    if (!hsim_gltf_rotation(transform, rotation))
        *rotation = QUAT_IDENTITY;
}

GltfTransform hsim_gltf_inverse_pose(HsimVec3 position, HsimQuat q)
{
    GltfTransform turn = GLTF_IDENTITY, shift = GLTF_IDENTITY;
    const GltfTrs conjugate = {.rotation = {(double)-q.x, (double)-q.y, (double)-q.z, (double)q.w},
                               .scale = {1, 1, 1}};
    hsim_gltf_from_trs(&conjugate, &turn);
    shift.columns[3][0] = (double)-position.x;
    shift.columns[3][1] = (double)-position.y;
    shift.columns[3][2] = (double)-position.z;
    return hsim_gltf_compose(&turn, &shift);
}
