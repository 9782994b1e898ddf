#include "gpu.h"

#include <EGL/egl.h>
#include <GLES3/gl32.h>

enum {
    WATER_BINDING,
    SHORE_BINDING,
    SAMPLES_BINDING
};

static const char MAIN[] =
    "layout(local_size_x = 1) in;\n"
    "layout(location = 0) uniform vec4 grid;\n"
    "layout(std430, binding = 2) writeonly buffer Samples { vec4 samples[]; };\n"
    "void main() {\n"
    "    uvec2 at = gl_GlobalInvocationID.xy;\n"
    "    samples[at.y * gl_NumWorkGroups.x + at.x] =\n"
    "        hsim_water_sample(grid.xy + vec2(at) * grid.zw);\n"
    "}\n";

void gpu_start(void)
{
    if (eglGetCurrentContext() != EGL_NO_CONTEXT)
        return;
    static const EGLint VERSION[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2,
                                     EGL_NONE};
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (!eglInitialize(display, NULL, NULL))
        skip();
    EGLContext context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, VERSION);
    if (context == EGL_NO_CONTEXT)
        skip();
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    print_message("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
}

static GLuint compile(const GpuJob *job)
{
    char *shader = read_file(job->shader_path, NULL);
    const char *parts[] = {"#version 320 es\n", job->defines, shader, MAIN};
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, COUNT_OF(parts), parts);
    free(shader);
    GLint linked;
    char log[4096];
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        fail_msg("%s", log);
    return program;
}

static void upload_water(const GpuJob *job, GLuint buffer, GLuint texture)
{
    static HsimWaterBlock block;
    assert_ok(hsim_water_fill_block(job->world, job->blend, &block, NULL));
    glBindBufferBase(GL_UNIFORM_BUFFER, WATER_BINDING, buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, WATER_BINDING, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)hsim_water_block_size(job->world), &block,
                 GL_STREAM_DRAW);

    HsimWorldDef def;
    assert_ok(hsim_world_get_def(job->world, &def));
    glActiveTexture(GL_TEXTURE0 + SHORE_BINDING);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, HSIM_SHORE_TEXTURE_WIDTH, HSIM_SHORE_TEXTURE_HEIGHT, 0,
                 GL_RED, GL_FLOAT, hsim_track_shore_texture(def.track));
}

void gpu_sample(const GpuJob *job, GpuSample *samples)
{
    const HsimGrid *grid = &job->grid;
    const size_t size = (size_t)grid->columns * grid->rows * sizeof *samples;
    const GLuint program = compile(job);
    GLuint buffers[2];
    GLuint texture;
    glGenBuffers(COUNT_OF(buffers), buffers);
    glGenTextures(1, &texture);
    upload_water(job, buffers[0], texture);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, SAMPLES_BINDING, buffers[1]);
    glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);

    glUseProgram(program);
    glUniform4f(0, grid->origin_x, grid->origin_z, grid->step_x, grid->step_z);
    glDispatchCompute(grid->columns, grid->rows, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void *results =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    memcpy(samples, results, size);
    glDeleteBuffers(COUNT_OF(buffers), buffers);
    glDeleteTextures(1, &texture);
    glDeleteProgram(program);
}
