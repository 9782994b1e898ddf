// How much foam lies at a point, from 0 to 1. It is all read from the water block.

// What age has left of the strength at one point of a trail.
float strengthOf(int trail, int point)
{
    float age = hsim_water.trails[trail].points[point].w;
    float strength = hsim_water.trails[trail].strengths[point / 4][point % 4];
    return strength * exp(-age / HSIM_WAKE_AGE_CONSTANT_S);
}

// White water along the path of a bike, and on the two ridges that spread from it.
float wakeFoam(int trail, vec2 xz)
{
    float tail = hsim_water.trails[trail].tail;
    if (tail <= 0.0 || any(lessThan(xz, hsim_water.trails[trail].low)) ||
        any(greaterThan(xz, hsim_water.trails[trail].high)))
        return 0.0;

    // The distance to the path, and there the way behind the bike and the strength. Those two are
    // averaged with weights that favour the nearest segments, so that a tight turn shows no seam.
    float away = 1e9;
    vec3 sums = vec3(0.0, 0.0, 1e-30);
    for (int i = 1; i < hsim_water.trails[trail].point_count; i++) {
        vec4 older = hsim_water.trails[trail].points[i - 1];
        vec4 newer = hsim_water.trails[trail].points[i];
        vec2 along = newer.xy - older.xy;
        float share = clamp(dot(xz - older.xy, along) / max(dot(along, along), 1e-6), 0.0, 1.0);
        vec4 point = mix(older, newer, share);
        float strength = mix(strengthOf(trail, i - 1), strengthOf(trail, i), share);
        float gap = distance(xz, point.xy);
        away = min(away, gap);
        sums += exp(-2.5 * gap) * vec3(point.z, strength, 1.0);
    }
    float behind = sums.x / sums.z, strength = sums.y / sums.z;

    float spread = HSIM_WAKE_HALF_WIDTH_M + HSIM_WAKE_SPREAD * behind;
    float ridge = (away - spread) / (0.3 + 0.035 * behind);
    float churn = away / (0.55 + 0.05 * behind);
    float amount = max(exp(-ridge * ridge - 0.025 * behind), exp(-churn * churn));
    amount = max(amount, 0.25 * fadeOut(-1.0, 0.0, ridge));
    return amount * sqrt(strength) * fadeOut(0.45 * tail, 0.92 * tail, behind);
}

float ringFoam(HsimRing ring, vec2 xz)
{
    float widths = (distance(xz, ring.centre) - ring.radius) / HSIM_RING_WIDTH_M;
    return min(3.0 * ring.height, 0.7) * exp(-widths * widths);
}

// `rise` is the height above still water, and `depth` that of the still water.
float foamAt(vec2 xz, float rise, float depth, float steepness)
{
    float surf = fadeOut(0.6, 3.6, depth) * (0.22 + 0.6 * smoothstep(-0.05, 0.35, rise));
    float swash = 0.85 * fadeOut(0.05, 0.5, depth);
    float whitecap = 0.55 * smoothstep(0.9, 2.6, rise + 2.0 * steepness - 0.5);
    float amount = max(max(surf, swash), whitecap);
    for (int i = 0; i < hsim_water.ring_count; i++)
        amount = max(amount, ringFoam(hsim_water.rings[i], xz));
    for (int i = 0; i < hsim_water.trail_count; i++)
        amount = max(amount, wakeFoam(i, xz));
    return amount;
}
