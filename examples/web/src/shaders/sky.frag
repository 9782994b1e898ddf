in vec3 direction;

float cloudDensity(vec2 at)
{
    return 0.8 * texture(noise, at).z + 0.2 * texture(noise, 3.7 * at).z;
}

void main()
{
    vec3 ray = normalize(direction);
    vec3 colour = skyColour(ray);
    float toSun = max(dot(ray, sun), 0.0);
    colour += SUNLIGHT * (0.5 * pow(toSun, 350.0) + 3.0 * smoothstep(0.9993, 0.9997, toSun));

    // A layer of cloud, which is darker where more of it lies toward the sun.
    vec2 at = 0.085 * ray.xz / (abs(ray.y) + 0.12) + 0.0015 * time;
    float density = cloudDensity(at);
    float sunward = cloudDensity(0.975 * at + 0.006 * sun.xz);
    float shade = clamp(0.35 + 5.0 * (sunward - density), 0.0, 1.0);
    vec3 cloud = mix(vec3(1.05, 1.02, 0.98), vec3(0.62, 0.72, 0.86), shade);
    colour = mix(colour, cloud, smoothstep(0.53, 0.68, density) * smoothstep(0.01, 0.14, ray.y));

    // Clear water shows this where no ground lies under it.
    colour = mix(colour, vec3(0.01, 0.22, 0.3), fadeOut(-0.02, -0.002, ray.y));
    gl_FragColor = linearToOutputTexel(vec4(colour, 1.0));
}
