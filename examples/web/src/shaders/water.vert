// Lifts a flat mesh to the water that the bikes feel. hoversim_water.glsl comes before this.
uniform vec2 meshCentre;
out vec3 world;
out vec2 slope;

// Between these distances the waves shrink to nothing, and the sea is flat from there on.
const float EXACT_RANGE_M = 200.0;
const float WAVE_RANGE_M = 380.0;

void main()
{
    world = vec3(meshCentre.x + position.x, hsim_water.level, meshCentre.y + position.z);
    slope = vec2(0.0);
    float share = 1.0 - smoothstep(EXACT_RANGE_M, WAVE_RANGE_M, length(position.xz));
    if (share > 0.0) {
        vec4 water = hsim_water_sample(world.xz);
        world.y = mix(world.y, water.w, share);
        slope = -water.xz / water.y;
    }
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
