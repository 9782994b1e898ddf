#include "gpu.h"

#include <EGL/egl.h>
#include <GLES3/gl32.h>

enum {
    WATER_BINDING,
    SHORE_BINDING
};

/* One triangle that covers the screen, and one sample for each pixel. */
static const char VERTEX_MAIN[] =
    "void main() { gl_Position = vec4(4 * ivec2(gl_VertexID % 2, gl_VertexID / 2) - 1, 0, 1); }\n";
static const char FRAGMENT_MAIN[] =
    "uniform vec4 grid;\n"
    "out vec4 result;\n"
    "void main() { result = hsim_water_sample(grid.xy + floor(gl_FragCoord.xy) * grid.zw); }\n";

static void use_context(EGLContext *context, EGLenum api, EGLint minor_version)
{
    EGLDisplay display = eglGetDisplay(EGL_DEFAULT_DISPLAY);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(api))
        skip();
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                              minor_version, EGL_NONE};
    const bool is_new = *context == EGL_NO_CONTEXT;
    if (is_new)
        *context = eglCreateContext(display, NULL, EGL_NO_CONTEXT, version);
    if (*context == EGL_NO_CONTEXT)
        skip();
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, *context));
    if (is_new)
        print_message("%s, %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));
}

void gpu_start(void)
{
    static EGLContext context = EGL_NO_CONTEXT;
    use_context(&context, EGL_OPENGL_ES_API, 2);
}

void gpu_start_desktop(void)
{
    static EGLContext context = EGL_NO_CONTEXT;
    use_context(&context, EGL_OPENGL_API, 3);
}

static void attach(GLuint program, GLenum stage, const char *const *parts, GLsizei count)
{
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, parts, NULL);
    glCompileShader(shader);
    GLint compiled;
    char log[4096];
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!compiled)
        fail_msg("%s", log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint compile(const GpuJob *job)
{
    char *water = read_file(job->shader_path, NULL);
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, (const char *[]){job->preamble, VERTEX_MAIN}, 2);
    attach(program, GL_FRAGMENT_SHADER, (const char *[]){job->preamble, water, FRAGMENT_MAIN}, 3);
    free(water);
    glLinkProgram(program);
    glUseProgram(program);
    if (job->host_binds) {
        glUniformBlockBinding(program, glGetUniformBlockIndex(program, "HsimWaterBlock"),
                              WATER_BINDING);
        glUniform1i(glGetUniformLocation(program, "hsim_shore"), SHORE_BINDING);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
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
    const GLsizei width = (GLsizei)grid->columns, height = (GLsizei)grid->rows;
    const GLuint program = compile(job);
    GLuint buffer, texture, framebuffer, pixels, vertices;
    glGenVertexArrays(1, &vertices); /* Desktop OpenGL draws nothing without one. */
    glBindVertexArray(vertices);
    glGenBuffers(1, &buffer);
    glGenTextures(1, &texture);
    upload_water(job, buffer, texture);
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, width, height);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);

    glUniform4f(glGetUniformLocation(program, "grid"), grid->origin_x, grid->origin_z, grid->step_x,
                grid->step_z);
    glViewport(0, 0, width, height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_FLOAT, samples);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    glDeleteFramebuffers(1, &framebuffer);
    glDeleteRenderbuffers(1, &pixels);
    glDeleteBuffers(1, &buffer);
    glDeleteTextures(1, &texture);
    glDeleteVertexArrays(1, &vertices);
    glDeleteProgram(program);
}
