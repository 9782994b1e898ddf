out vec3 direction;

void main()
{
    direction = position;
    // A depth of 1 puts it behind everything.
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}
