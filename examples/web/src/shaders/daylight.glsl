// The sun, the sky and the haze, which every surface shares.
uniform sampler2D noise; // A ripple's slope in xy, blotches in z, and a net of lines in w.
uniform float time;
uniform vec3 sun;
uniform vec3 haze;

const vec3 SUNLIGHT = vec3(1.0, 0.93, 0.8);

float fadeOut(float from, float to, float value)
{
    return 1.0 - smoothstep(from, to, value);
}

vec3 skyColour(vec3 direction)
{
    float up = max(direction.y, 0.0);
    vec3 colour = mix(vec3(0.03, 0.2, 0.68), vec3(0.2, 0.52, 0.92), exp(-3.5 * up));
    colour += 0.4 * SUNLIGHT * pow(max(dot(direction, sun), 0.0), 14.0);
    return mix(colour, haze, exp(-14.0 * up));
}

// Ends a fragment shader: adds the haze, and encodes for the screen.
vec4 finish(vec3 colour, vec3 world, float alpha)
{
    float clearness = exp(-distance(world, cameraPosition) / 2200.0);
    return linearToOutputTexel(vec4(mix(haze, colour, clearness), alpha));
}
