// A drop flies by itself from where and when it was thrown.
uniform float time;
uniform float viewHeight; // In pixels.
in vec3 velocity;
in vec2 birth; // Its time, and its size in metres.
out float opacity;

const float LIFE_S = 0.9;
const float GRAVITY_M_S2 = 12.0;

void main()
{
    float age = time - birth.x, life = age / LIFE_S;
    vec3 world = position + velocity * age - vec3(0.0, 0.5 * GRAVITY_M_S2 * age * age, 0.0);
    vec4 eye = viewMatrix * vec4(world, 1.0);
    // Large ones are mist, and none may fill the screen.
    opacity = (1.0 - life) * min(0.9, 0.07 / birth.y) * smoothstep(1.5, 4.5, -eye.z);
    gl_PointSize = birth.y * (0.6 + life) * 0.5 * viewHeight * projectionMatrix[1][1] / -eye.z;
    gl_Position = life < 1.0 && opacity > 0.0 ? projectionMatrix * eye : vec4(2.0, 2.0, 2.0, 1.0);
}
