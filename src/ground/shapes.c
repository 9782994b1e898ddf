#include "ground/shapes.h"

/* A direction in floats is off by up to 1e-7 rad, so a ray aimed at the rim of a mesh may pass just
 * outside it. Within this angle it hits. */
#define AIM_TOLERANCE_RAD 3e-7
/* Two points closer than this give no direction. */
#define TOUCHING_M 1e-7

typedef struct Segment3d {
    Vec3d start, span;
} Segment3d;

/* A point on each of two shapes, and the square of the distance between them. */
typedef struct PointPair {
    Vec3d from, to;
    double squared;
} PointPair;

static double clamp_share(double share)
{
    return share > 0.0 ? (share < 1.0 ? share : 1.0) : 0.0;
}

static Vec3d point_along(const Segment3d *segment, double share)
{
    return vec3d_sub(segment->start, vec3d_scale(segment->span, -share));
}

static Segment3d edge_of(const Vec3d corners[3], uint32_t edge)
{
    return (Segment3d){corners[edge], vec3d_sub(corners[(edge + 1) % 3], corners[edge])};
}

static double distance_near_edge(const Vec3d corners[3])
{
    double nearest = -1.0;
    for (uint32_t i = 0; i < 3; i++) {
        const Segment3d edge = edge_of(corners, i);
        const double squared = edge.span.x * edge.span.x + edge.span.z * edge.span.z;
        if (squared == 0.0)
            continue; /* The other two edges hold its ends. */
        const double toward = -(edge.start.x * edge.span.x + edge.start.z * edge.span.z);
        const Vec3d point = point_along(&edge, clamp_share(toward / squared));
        const double allowed = AIM_TOLERANCE_RAD * point.y;
        if (point.y >= 0.0 && point.x * point.x + point.z * point.z <= allowed * allowed &&
            (nearest < 0.0 || point.y < nearest))
            nearest = point.y;
    }
    return nearest;
}

float hsim_ray_triangle_distance(const ShearedRay *sheared, const Triangle *triangle)
{
    Vec3d seen[3];
    for (uint32_t i = 0; i < 3; i++) {
        const HsimVec3 corner = triangle->corners[i];
        const double offset[3] = {(double)corner.x - (double)sheared->origin[0],
                                  (double)corner.y - (double)sheared->origin[1],
                                  (double)corner.z - (double)sheared->origin[2]};
        const double along = offset[sheared->along];
        seen[i] =
            (Vec3d){offset[sheared->across[0]] - sheared->shear[0] * along, sheared->scale * along,
                    offset[sheared->across[1]] - sheared->shear[1] * along};
    }
    double distance;
    if (!crosses_y_axis(seen[0], seen[1], seen[2], &distance) &&
        !crosses_y_axis(seen[0], seen[2], seen[1], &distance))
        distance = distance_near_edge(seen);
    return (float)distance;
}

static PointPair point_pair(Vec3d from, Vec3d to)
{
    const Vec3d across = vec3d_sub(to, from);
    return (PointPair){from, to, vec3d_dot(across, across)};
}

/* The closest points of two segments. Neither may have zero length. */
static PointPair closest_between(const Segment3d *a, const Segment3d *b)
{
    const Vec3d offset = vec3d_sub(a->start, b->start);
    const double aa = vec3d_dot(a->span, a->span);
    const double ab = vec3d_dot(a->span, b->span);
    const double bb = vec3d_dot(b->span, b->span);
    const double a_offset = vec3d_dot(a->span, offset);
    const double b_offset = vec3d_dot(b->span, offset);
    const double skew = aa * bb - ab * ab;
    /* Between parallel lines any start is as good, and the two clamps below put it right. */
    const double guess = skew > 0.0 ? clamp_share((ab * b_offset - bb * a_offset) / skew) : 0.5;
    const double on_b = clamp_share((ab * guess + b_offset) / bb);
    const double on_a = clamp_share((ab * on_b - a_offset) / aa);
    return point_pair(point_along(a, on_a), point_along(b, on_b));
}

static Segment3d axis_from(const Capsule *capsule, HsimVec3 origin)
{
    const Vec3d half = vec3d_of(capsule->half_axis);
    return (Segment3d){vec3d_sub(vec3d_sub(vec3d_of(capsule->centre), vec3d_of(origin)), half),
                       vec3d_scale(half, 2.0)};
}

/* Whether `point` lies straight above or below the triangle, whose winding gives `cross`. */
static bool over_face(const Vec3d corners[3], Vec3d cross, Vec3d point)
{
    for (uint32_t i = 0; i < 3; i++) {
        const Segment3d edge = edge_of(corners, i);
        if (vec3d_dot(vec3d_cross(edge.span, vec3d_sub(point, edge.start)), cross) < 0.0)
            return false;
    }
    return true;
}

static PointPair closest_to_edges(const Vec3d corners[3], const Segment3d *axis)
{
    PointPair shortest = {.squared = DBL_MAX};
    for (uint32_t i = 0; i < 3; i++) {
        const Segment3d edge = edge_of(corners, i);
        const PointPair closest = closest_between(&edge, axis);
        if (closest.squared < shortest.squared)
            shortest = closest;
    }
    return shortest;
}

/* `point` is measured from the capsule's centre. */
static void keep_deeper(Penetration *deepest, const Capsule *capsule, double distance, Vec3d normal,
                        Vec3d point)
{
    const float depth = (float)((double)capsule->radius - distance);
    if (depth > deepest->depth)
        *deepest = (Penetration){.depth = depth,
                                 .normal = vec3d_narrow(normal),
                                 .point = vec_add(capsule->centre, vec3d_narrow(point))};
}

void hsim_capsule_triangle_overlap(const Capsule *capsule, const Triangle *triangle,
                                   Penetration *deepest)
{
    Vec3d corners[3];
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = vec3d_sub(vec3d_of(triangle->corners[i]), vec3d_of(capsule->centre));
    const Vec3d face = vec3d_unit(triangle_cross(triangle));
    const double side = -vec3d_dot(face, corners[0]);
    const Vec3d normal = side < 0.0 ? vec3d_scale(face, -1.0) : face;

    /* Heights are above the triangle's plane, on the side that the centre is on. */
    const Vec3d half = vec3d_of(capsule->half_axis);
    const double tilt = vec3d_dot(normal, half);
    const Vec3d low_end = tilt > 0.0 ? vec3d_scale(half, -1.0) : half;
    const double low = fabs(side) - fabs(tilt);
    if ((float)((double)capsule->radius - low) <= deepest->depth)
        return;

    const Vec3d nearest = low < 0.0 ? vec3d_scale(low_end, fabs(side) / fabs(tilt))
                                    : vec3d_sub(low_end, vec3d_scale(normal, low));
    if (over_face(corners, face, nearest)) {
        keep_deeper(deepest, capsule, low, normal, nearest);
        return;
    }

    /* Any other part of the axis that is over the face is farther off than where it passes the rim.
     */
    const Segment3d axis = axis_from(capsule, capsule->centre);
    const PointPair closest = closest_to_edges(corners, &axis);
    const double distance = sqrt(closest.squared);
    if (distance < TOUCHING_M)
        keep_deeper(deepest, capsule, low, normal, closest.from);
    else
        keep_deeper(deepest, capsule, distance,
                    vec3d_scale(vec3d_sub(closest.to, closest.from), 1.0 / distance), closest.from);
}

Penetration hsim_capsule_overlap(const Capsule *a, const Capsule *b)
{
    const Segment3d axis_a = axis_from(a, a->centre);
    const Segment3d axis_b = axis_from(b, a->centre);
    const PointPair closest = closest_between(&axis_b, &axis_a);
    const double distance = sqrt(closest.squared);
    const Segment3d across = {closest.from, vec3d_sub(closest.to, closest.from)};
    return (Penetration){
        .depth = (float)((double)(a->radius + b->radius) - distance),
        .normal =
            vec3d_narrow(vec3d_scale(across.span, distance < TOUCHING_M ? 0.0 : 1.0 / distance)),
        .point = vec_add(a->centre, vec3d_narrow(point_along(&across, 0.5))),
    };
}

/* ---- Sphere casts. Points are measured from the cast's origin. ---- */

#define NO_TOUCH DBL_MAX

typedef struct SphereTouch {
    double distance;
    Vec3d point;
} SphereTouch;

/* When a point that leaves the origin at `velocity` comes within `radius` of `target`. */
static double time_to_reach(Vec3d target, Vec3d velocity, double radius)
{
    const double squared_speed = vec3d_dot(velocity, velocity);
    const double closing = vec3d_dot(target, velocity);
    if (closing <= 0.0 || squared_speed == 0.0)
        return NO_TOUCH;
    const double nearest = closing / squared_speed;
    const Vec3d miss = vec3d_sub(target, vec3d_scale(velocity, nearest));
    const double room = radius * radius - vec3d_dot(miss, miss);
    if (room < 0.0)
        return NO_TOUCH;
    const double time = nearest - sqrt(room / squared_speed);
    return time > 0.0 ? time : 0.0;
}

static double share_nearest(const Segment3d *segment, Vec3d point)
{
    return vec3d_dot(vec3d_sub(point, segment->start), segment->span) /
           vec3d_dot(segment->span, segment->span);
}

static Vec3d perpendicular_part(Vec3d v, Vec3d axis)
{
    return vec3d_sub(v, vec3d_scale(axis, vec3d_dot(v, axis) / vec3d_dot(axis, axis)));
}

/* The sphere touches either the segment's line between its ends, or else the nearer end. */
static SphereTouch touch_segment(const Segment3d *segment, Vec3d heading, double radius)
{
    const Vec3d nearest = point_along(segment, clamp_share(share_nearest(segment, (Vec3d){0})));
    const double squared = vec3d_dot(nearest, nearest);
    if (squared < radius * radius)
        return (SphereTouch){sqrt(squared) - radius, nearest};

    const double to_line = time_to_reach(perpendicular_part(segment->start, segment->span),
                                         perpendicular_part(heading, segment->span), radius);
    if (to_line != NO_TOUCH) {
        const double share = share_nearest(segment, vec3d_scale(heading, to_line));
        if (share >= 0.0 && share <= 1.0)
            return (SphereTouch){to_line, point_along(segment, share)};
    }
    const Vec3d end = point_along(segment, 1.0);
    const SphereTouch first = {time_to_reach(segment->start, heading, radius), segment->start};
    const SphereTouch last = {time_to_reach(end, heading, radius), end};
    return last.distance < first.distance ? last : first;
}

/* The surface that is touched lies `thickness` beyond the touch's point. `fallback` is the normal
 * if the sphere's centre is at that very point. */
static HsimRayHit describe_touch(const SphereCast *cast, SphereTouch touch, double thickness,
                                 Vec3d fallback)
{
    if (touch.distance == NO_TOUCH)
        return (HsimRayHit){0};
    const Vec3d centre = vec3d_scale(cast->heading, touch.distance > 0.0 ? touch.distance : 0.0);
    const Vec3d out = vec3d_sub(centre, touch.point);
    const Vec3d normal = vec3d_unit(vec3d_dot(out, out) > TOUCHING_M * TOUCHING_M ? out : fallback);
    const Vec3d to_origin = vec3d_sub(vec3d_scale(normal, -thickness), touch.point);
    return (HsimRayHit){.distance = (float)touch.distance,
                        .position = vec3d_narrow(vec3d_sub(cast->origin, to_origin)),
                        .normal = vec3d_narrow(normal),
                        .hit = true};
}

HsimRayHit hsim_sphere_cast_triangle(const SphereCast *cast, const Triangle *triangle)
{
    Vec3d corners[3];
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = vec3d_sub(vec3d_of(triangle->corners[i]), cast->origin);
    const Vec3d face = vec3d_unit(triangle_cross(triangle));
    const double side = -vec3d_dot(face, corners[0]);
    const Vec3d normal = side < 0.0 ? vec3d_scale(face, -1.0) : face;
    const double gap = fabs(side) - cast->radius;
    const double closing = -vec3d_dot(normal, cast->heading);
    if (gap >= 0.0 && closing <= 0.0)
        return (HsimRayHit){0};

    /* No part of the triangle is touched before its plane is. */
    SphereTouch touch = {gap, vec3d_scale(normal, -fabs(side))};
    if (gap >= 0.0) {
        touch.distance = gap / closing;
        touch.point = vec3d_sub(vec3d_scale(cast->heading, touch.distance),
                                vec3d_scale(normal, cast->radius));
    }
    if (!over_face(corners, face, touch.point)) {
        touch.distance = NO_TOUCH;
        for (uint32_t i = 0; i < 3; i++) {
            const Segment3d edge = edge_of(corners, i);
            const SphereTouch on_edge = touch_segment(&edge, cast->heading, cast->radius);
            touch = on_edge.distance < touch.distance ? on_edge : touch;
        }
    }
    return describe_touch(cast, touch, 0.0, normal);
}

HsimRayHit hsim_sphere_cast_capsule(const SphereCast *cast, const Capsule *capsule)
{
    const Segment3d axis = axis_from(capsule, vec3d_narrow(cast->origin));
    const double thickness = (double)capsule->radius;
    const Vec3d aside = fabs(axis.span.y) > fabs(axis.span.x) ? (Vec3d){1, 0, 0} : (Vec3d){0, 1, 0};
    return describe_touch(cast, touch_segment(&axis, cast->heading, cast->radius + thickness),
                          thickness, perpendicular_part(aside, axis.span));
}
