// Colours solid ground by its material. daylight.glsl comes before this.
uniform float seaLevel;
flat in int kind;
in vec3 world;
in vec3 local;

// 1 on the lines of a grid, and 0 between them or where they are too fine to draw.
float gridLines(vec2 cells, float width)
{
    vec2 blurred = width + fwidth(cells) + 1e-5, away = abs(fract(cells) - 0.5);
    vec2 on = (1.0 - smoothstep(vec2(width), blurred, away)) * width / blurred;
    return max(on.x, on.y);
}

vec3 paint(vec3 normal, vec2 at)
{
    float blotch = texture(noise, at / 57.0).z, grain = texture(noise, at / 3.0).z;
    float height = world.y - seaLevel, joints = gridLines(at / 4.0, 0.012);
#if defined(BUOY)
    return abs(local.y - 0.12) < 0.12 ? vec3(0.9) : vec3(1.0, 0.16, 0.02);
#elif defined(LOG)
    return vec3(0.2, 0.1, 0.04) * (0.5 + texture(noise, local.xy * vec2(0.1, 1.0)).z);
#endif
    if (kind == SAND) {
        vec3 sand = vec3(0.8, 0.64, 0.38) * (0.8 + 0.2 * blotch + 0.2 * grain);
        vec3 scrub = mix(vec3(0.05, 0.2, 0.03), vec3(0.24, 0.38, 0.06), 0.6 * blotch + 0.4 * grain);
        return mix(sand, scrub, smoothstep(5.4, 6.2, height + 4.0 * blotch + grain));
    }
    if (kind == ASPHALT)
        return mix(vec3(0.36, 0.35, 0.34), vec3(0.11, 0.115, 0.13), normal.y) *
               (0.7 + 0.3 * blotch + 0.3 * grain - 0.5 * joints);
    if (kind == METAL)
        return mix(vec3(0.3, 0.35, 0.42) * (0.8 + 0.4 * blotch), vec3(1.0, 0.62, 0.03),
                   gridLines(at / 4.0, 0.04));
    if (kind == ICE)
        return mix(vec3(0.5, 0.78, 0.92), vec3(0.95), pow(texture(noise, at / 20.0).w, 4.0));
    if (kind == WATER)
        return vec3(0.03, 0.3, 0.42) * (0.7 + 0.6 * blotch);
    float strata = texture(noise, vec2(at.x / 90.0, world.y / 9.0)).z;
    return vec3(0.36, 0.31, 0.26) * (0.35 + 0.9 * strata + 0.4 * grain);
}

void main()
{
    vec3 normal = normalize(cross(dFdx(world), dFdy(world)));
    vec3 facing = abs(normalize(cross(dFdx(local), dFdy(local))));
    vec2 at = facing.y > 0.6 ? local.xz : facing.x > facing.z ? local.zy : local.xy;
    vec3 skylight = mix(vec3(0.36, 0.37, 0.36), vec3(0.46, 0.55, 0.68), 0.5 + 0.5 * normal.y);
    vec3 colour = paint(normal, at) * (skylight + 1.05 * SUNLIGHT * max(dot(normal, sun), 0.0));
#if !defined(BUOY)
    // Ground is dark where the sea wets it, and fades into the water below.
    colour *= mix(0.68, 1.0, smoothstep(0.25, 0.7, world.y - seaLevel));
    colour = mix(colour, vec3(0.01, 0.22, 0.3), smoothstep(0.0, 6.0, seaLevel - world.y));
#endif
    gl_FragColor = finish(colour, world, 1.0);
}
