/* Turning a route into a racing line. Each point slides sideways, within its corridor, to lower the
 * integral of curvature^2 + 1 / NATURAL_RADIUS_M^2 along the route: the first term rounds corners
 * and the second pulls the line taut. The problem is linearised about the present route, and solved
 * by projected over-relaxation. */
#include "route/planner.h"

/* The radius that a free U-turn takes: about the tightest that costs a bike little speed. */
#define NATURAL_RADIUS_M 20.0f
#define TENSION_PER_M2 (0.5f / (NATURAL_RADIUS_M * NATURAL_RADIUS_M))
#define OVER_RELAXATION 1.85f
/* Tighter bends than this are corners, for which the linearisation would overshoot. */
#define MAX_SMOOTH_CURVATURE_PER_M 0.12f
/* A point may go this share of the way to the centre of its bend. */
#define MAX_INWARD_SHARE 0.5f

/* The line keeps this far from a gate's posts, or this share of its half-width if that is less. */
#define POST_MARGIN_M 5.5f
#define POST_MARGIN_SHARE 0.7f
/* To keep off a wall or an edge, it may come this near. */
#define LEAST_POST_MARGIN_M 1.5f
/* It crosses a gate no more askew than this, and a narrow one more squarely. */
#define MAX_SKEW_RAD 0.75f
#define MIN_SKEW_RAD 0.2f
#define SKEW_PER_HALF_WIDTH_RAD_M 0.09f
/* A crossing that has been held at its limit stays held, whatever rounding has done to it. */
#define SKEW_SLACK_RAD 0.05f

/* It bends to take in a pad that it can reach, this far inside the pad's edge. */
#define PAD_MARGIN_M 2.0f

enum {
    MAX_SWEEPS = 100,
    MIN_SWEEPS = 4,
    /* Point updates for a round; a huge route gets fewer sweeps. */
    SWEEP_BUDGET = 2000000,
    PAD_SEARCH_EFFORT = 256,
    /* Only points this near to a gate can have slid past its plane. */
    GATE_NEIGHBOURS = 2
};

typedef struct PathNode {
    float offset, low, high; /* m to starboard */
    float curvature;         /* With the offsets so far. */
    float per_length;        /* Of the stretch that follows. */
    float width, per_width;  /* The mean of its two stretches. */
    float spread; /* The push that widens a tight bend, whose length is part of its cost. */
    float gain;
} PathNode;

static void init_nodes(const Route *route, PathNode *nodes)
{
    for (uint32_t i = 0; i < route->count; i++) {
        const RoutePoint *point = &route->points[i];
        const float width = 0.5f * (route->points[route_previous(route, i)].length + point->length);
        const float curvature = route_curvature(route, i);
        const float smooth =
            clamp_f(curvature, -MAX_SMOOTH_CURVATURE_PER_M, MAX_SMOOTH_CURVATURE_PER_M);
        const float inward = MAX_INWARD_SHARE / max_f(fabsf(curvature), NEGLIGIBLE);
        nodes[i] = (PathNode){
            .low = curvature < 0.0f ? clamp_f(-inward, point->low, point->high) : point->low,
            .high = curvature > 0.0f ? clamp_f(inward, point->low, point->high) : point->high,
            .curvature = curvature,
            .per_length = 1.0f / point->length,
            .width = width,
            .per_width = 1.0f / width,
            .spread = 0.5f * smooth * smooth * smooth * width,
        };
    }
    for (uint32_t i = 0; i < route->count; i++) {
        const PathNode *before = &nodes[route_previous(route, i)];
        const float in = before->per_length, out = nodes[i].per_length;
        const float stiffness = in * in * before->per_width +
                                out * out * nodes[route_next(route, i)].per_width +
                                (in + out) * ((in + out) * nodes[i].per_width + TENSION_PER_M2);
        nodes[i].gain = OVER_RELAXATION / stiffness;
    }
}

/* Narrows a node's range to [low, high], which wins where they do not meet. */
static void confine(PathNode *node, float low, float high)
{
    node->low = clamp_f(node->low, low, high);
    node->high = clamp_f(node->high, low, high);
}

static void attract_to_pads(const Planner *planner, PathNode *nodes)
{
    const Route *route = &planner->route;
    uint32_t at = 0;
    for (uint32_t i = 0; i < planner->course->pad_count; i++) {
        const Pad *pad = &planner->course->pads[i];
        at = hsim_route_nearest(route, route_whole(route), at, pad->position, PAD_SEARCH_EFFORT);
        const RoutePoint *point = &route->points[at];
        const Vec2 local = route_local(point, pad->position);
        const float slack = max_f(min_f(pad->half_size.x, pad->half_size.z) - PAD_MARGIN_M, 0.0f);
        PathNode *node = &nodes[at];
        if (pad->strength > 1.0f && fabsf(local.z) < 2.0f * ROUTE_SPACING_M &&
            fabsf(pad->position.y - point->position.y) < pad->half_size.y + WALK_STEP_M &&
            local.x - slack <= node->high && local.x + slack >= node->low)
            confine(node, local.x - slack, local.x + slack);
    }
}

static float usable_half_width(const Gate *gate)
{
    return gate->half_width - min_f(POST_MARGIN_M, POST_MARGIN_SHARE * gate->half_width);
}

static void constrain_to_gate(const Route *route, const Gate *gate, uint32_t index, PathNode *nodes)
{
    const Vec2 forward = gate_forward(gate);
    const Vec2 tangent = route_tangent(route, index);
    const float skew = vec2_bearing(tangent, forward);
    const float limit =
        clamp_f(SKEW_PER_HALF_WIDTH_RAD_M * gate->half_width, MIN_SKEW_RAD, MAX_SKEW_RAD);
    if (fabsf(skew) < limit - SKEW_SLACK_RAD) {
        const float across = gate_local(gate, route->points[index].position).x;
        const float half = usable_half_width(gate), square = vec2_dot(tangent, forward);
        const float most = max_f(half, gate->half_width - LEAST_POST_MARGIN_M);
        PathNode *node = &nodes[index];
        confine(node, clamp_f(node->high, (-most - across) * square, (-half - across) * square),
                clamp_f(node->low, (half - across) * square, (most - across) * square));
        return;
    }
    const uint32_t before = route_previous(route, index);
    const RoutePoint *in = &route->points[before], *out = &route->points[index];
    const float wanted = copysignf(limit, skew);
    const float turn_in = clamp_f(wanted - vec2_bearing(in->along, forward), -1.0f, 1.0f);
    const float turn_out = clamp_f(wanted - vec2_bearing(out->along, forward), -1.0f, 1.0f);
    confine(&nodes[before], -turn_in * in->length, -turn_in * in->length);
    confine(&nodes[index], 0.0f, 0.0f);
    confine(&nodes[route_next(route, index)], turn_out * out->length, turn_out * out->length);
}

/* Flagged stretches stay, and so do the two ends of an open path. */
static void pin_nodes(const Route *route, PathNode *nodes)
{
    for (uint32_t i = 0; i < route->count; i++)
        if (is_pinned(route, i) || (!route->loop && (i <= 1 || i + 1 == route->count)))
            nodes[i].low = nodes[i].high = 0.0f;
}

static void sweep(PathNode *nodes, uint32_t count)
{
    PathNode *before = &nodes[count - 1];
    for (uint32_t i = 0; i < count; i++) {
        PathNode *node = &nodes[i], *after = &nodes[i + 1 < count ? i + 1 : 0];
        const float in = before->per_length, out = node->per_length;
        const float push = before->curvature * in + after->curvature * out + node->spread -
                           node->curvature * (in + out + TENSION_PER_M2 * node->width);
        const float offset = clamp_f(node->offset - node->gain * push, node->low, node->high);
        const float change = snap_to_zero(offset - node->offset);
        node->offset = offset;
        before->curvature += change * in * before->per_width;
        node->curvature -= change * (in + out) * node->per_width;
        after->curvature += change * out * after->per_width;
        before = node;
    }
}

/* `point`, moved `offset` to starboard of `forward`, or as far as the ground allows. */
static RoutePoint moved(const Land *land, RoutePoint point, Vec2 forward, float offset)
{
    const HsimVec3 wanted = vec2_move(point.position, vec2_starboard(forward), offset);
    if (offset != 0.0f)
        point.position = hsim_land_sweep(land, point.position, wanted, false).end;
    return point;
}

/* The point in the gate slides along the gate, so it may overtake its neighbours. */
static void emit_leg(Planner *planner, const PathNode *nodes, uint32_t leg)
{
    const Route *route = &planner->route;
    const RouteSpan span = route_leg(route, leg);
    const Gate *from = planner_gate(planner, leg), *to = planner_gate(planner, leg + 1);
    const Vec2 forward = gate_forward(from);
    const float square = max_f(vec2_dot(route_tangent(route, span.first), forward), 0.5f);
    hsim_planner_add(planner, moved(planner->land, route->points[span.first], forward,
                                    nodes[span.first].offset / square));
    for (uint32_t i = span.first + 1; i < span.end; i++) {
        const RoutePoint point =
            moved(planner->land, route->points[i], route_tangent(route, i), nodes[i].offset);
        const float least = 0.25f * point.length;
        const bool overtaken =
            (i <= span.first + GATE_NEIGHBOURS && gate_local(from, point.position).z <= least) ||
            (i + GATE_NEIGHBOURS >= span.end && gate_local(to, point.position).z >= -least);
        if (!overtaken || is_pinned(route, i))
            hsim_planner_add(planner, point);
    }
}

void hsim_planner_smooth(Planner *planner)
{
    const Route *route = &planner->route;
    const Course *course = planner->course;
    PathNode *nodes =
        hsim_allocate(&planner->next.allocator, route->count, sizeof *nodes, planner->error);
    if (!nodes) {
        planner->status = HSIM_ERROR_NO_MEMORY;
        return;
    }
    init_nodes(route, nodes);
    attract_to_pads(planner, nodes);
    for (uint32_t gate = 0; gate < course->gate_count; gate++)
        constrain_to_gate(route, &course->gates[gate], route->gate_points[gate], nodes);
    pin_nodes(route, nodes);
    const uint32_t affordable = MIN_SWEEPS + SWEEP_BUDGET / route->count;
    for (uint32_t i = 0; i < MAX_SWEEPS && i < affordable; i++)
        sweep(nodes, route->count);
    for (uint32_t leg = 0; leg < course->gate_count; leg++)
        emit_leg(planner, nodes, leg);
    hsim_planner_commit(planner);
    hsim_release(&planner->next.allocator, nodes);
}
