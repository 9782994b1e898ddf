// Colours the water. hoversim_water.glsl, daylight.glsl and foam.glsl come before this.
uniform sampler2D seabed; // The depth, as a share of DEEP_M, on the grid of the shore's texture.
in vec3 world;
in vec2 slope;

float depthAt(vec2 xz)
{
    vec2 size = vec2(textureSize(seabed, 0));
    vec2 cell = (xz - hsim_water.shore_origin) / hsim_water.shore_cell;
    float outside = length((cell - clamp(cell, vec2(0.0), size - 1.0)) * hsim_water.shore_cell);
    float depth = DEEP_M * texture(seabed, (cell + 0.5) / size).r + outside + hsim_water.tide;
    return hsim_water.has_shore != 0 ? clamp(depth, 0.0, DEEP_M) : DEEP_M;
}

// Far off, the mesh is too coarse for the waves, so their slope is summed for each pixel. A wave
// fades out as it nears the size of a pixel.
vec2 distantSlope(vec2 xz)
{
    vec2 turn = hsim_water.banks[0].turn, at = xz - hsim_water.banks[0].centre, sum = vec2(0.0);
    vec2 pixelX = dFdx(xz), pixelY = dFdy(xz);
    for (int i = 0; i < hsim_water.wave_count; i++) {
        vec2 number = mat2(turn.x, turn.y, -turn.y, turn.x) * hsim_water.waves[i].number;
        float phase = dot(at, number) + hsim_water.banks[0].phases[i / 4][i % 4];
        float sharpness = fadeOut(0.1, 0.4, abs(dot(pixelX, number)) + abs(dot(pixelY, number)));
        sum += sharpness * hsim_water.waves[i].amplitude * cos(HSIM_TAU * fract(phase)) * number;
    }
    return HSIM_TAU * sum;
}

vec2 ripples(vec2 xz)
{
    return 0.3 * (texture(noise, xz / 5.0 + vec2(0.05, 0.03) * time).xy - 0.5) +
           0.42 * (texture(noise, xz / vec2(13.0, 19.0) - vec2(0.03, 0.01) * time).xy - 0.5) +
           0.25 * (texture(noise, xz / 97.0 + 0.006 * time).xy - 0.5);
}

void main()
{
    vec3 toEye = normalize(cameraPosition - world);
    float range = distance(cameraPosition, world);
    float depth = depthAt(world.xz), rise = world.y - hsim_water.level;
    vec2 swell = mix(slope, distantSlope(world.xz) * smoothstep(0.0, 5.0, depth),
                     smoothstep(60.0, 130.0, range));
    vec2 tilt = swell + ripples(world.xz);
    vec3 normal = normalize(vec3(-tilt.x, 1.0, -tilt.y));

    // Light that comes out of the water: greener in the shallows and through the crests.
    vec3 colour = mix(vec3(0.002, 0.06, 0.19), vec3(0.02, 0.52, 0.5), exp(-depth / 3.6));
    colour += vec3(0.0, 0.14, 0.13) * smoothstep(-0.6, 2.0, rise);
    colour *= 0.4 + 1.35 * max(dot(normal, sun), 0.0);

    // Churned water is pale, and its foam breaks up into a net as it thins.
    float amount = foamAt(world.xz, rise, depth, length(slope)) * fadeOut(300.0, 900.0, range);
    colour = mix(colour, vec3(0.12, 0.62, 0.68), 0.6 * amount);
    float net = 0.4 * texture(noise, world.xz / 11.0).w + 0.35 * texture(noise, world.zx / 3.1).w +
                0.25 * texture(noise, world.xz / 0.9).z;
    float cover = min(amount, 0.5 + 0.18 * amount);
    float foam = smoothstep(0.85, 1.3, net + cover) * smoothstep(0.0, 0.2, amount);

    // Fresnel's law, in Schlick's form. A rough sea never becomes a full mirror.
    vec3 bounce = reflect(-toEye, normal);
    bounce.y = abs(bounce.y);
    float mirror = 0.02 + 0.62 * pow(1.0 - clamp(dot(toEye, normal), 0.0, 1.0), 5.0);
    colour = mix(colour, skyColour(normalize(bounce + vec3(0.0, 0.12, 0.0))), mirror);
    float toSun = max(dot(bounce, sun), 0.0);
    float facets = texture(noise, world.xz / 1.9 + 0.1 * time).x;
    float sparkle = 0.7 + 4.0 * smoothstep(0.5, 0.72, facets);
    colour += SUNLIGHT * (sparkle * pow(toSun, 700.0) + 0.08 * pow(toSun, 50.0));

    colour = mix(colour, vec3(0.8, 0.88, 0.93) + 0.3 * dot(normal, sun) * SUNLIGHT, foam);
    float opacity = max(max(foam, mirror), 1.0 - 0.95 * exp(-max(depth + rise, 0.0) / 0.9));
    gl_FragColor = finish(colour, world, opacity);
}
