in float material;
flat out int kind;
out vec3 world;
out vec3 local;

void main()
{
    kind = int(material);
    local = position;
    world = (instanceMatrix * vec4(position, 1.0)).xyz;
    gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
