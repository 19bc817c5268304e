#include "bench/support/llvmpipe_peer.h"

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

#include "base/color.h"
#include "base/file_draft.h"
#include "bench/support/measure.h"
#include "renderer/codec/png_chunks.h"

// The picture is drawn upside down, so that OpenGL's rows come in a PNG's order. Depths from half
// the distance to twice it are kept.
static const char vertex_shader[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "uniform mat3 turn;\n"
    "uniform vec3 projection; // The scales of x and y, and the distance.\n"
    "out vec3 turned;\n"
    "void main() {\n"
    "    vec3 p = turn * position;\n"
    "    float depth = projection.z - p.z;\n"
    "    gl_Position = vec4(p.x * projection.x, -p.y * projection.y,\n"
    "                       (5 * depth - 4 * projection.z) / 3, depth);\n"
    "    turned = turn * normal;\n"
    "}\n";

static const char fragment_shader[] =
    "#version 330 core\n"
    "in vec3 turned;\n"
    "uniform vec3 direct, ambient, light;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    color = vec4(ambient + direct * max(dot(normalize(turned), light), 0), 1);\n"
    "}\n";

static struct {
    peer_scene scene;
    EGLDisplay display;
    EGLContext context;
    GLuint program, drawn, resolved; ///< The two framebuffers are one without multisampling.
    uint8_t *pixels, *filtered, *compressed, *match_tables;
    buffer file;
} peer;

static void open_context(void)
{
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    setenv("LP_NUM_THREADS", "0", 1); // Draws on the calling thread.
    peer.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    require(eglInitialize(peer.display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API),
            "cannot start Mesa");
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE};
    peer.context = eglCreateContext(peer.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    require(peer.context &&
                eglMakeCurrent(peer.display, EGL_NO_SURFACE, EGL_NO_SURFACE, peer.context) &&
                strstr((const char *)glGetString(GL_RENDERER), "llvmpipe"),
            "Mesa has no llvmpipe");
}

static void attach(GLenum place, GLenum format, int samples)
{
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples > 1 ? samples : 0, format,
                                     peer.scene.width, peer.scene.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, place, GL_RENDERBUFFER, storage);
}

static GLuint make_framebuffer(int samples)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    return framebuffer;
}

static void add_shader(GLenum kind, const char *source)
{
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(peer.program, shader);
}

static void set_vector(const char *name, vec3 value)
{
    glUniform3f(glGetUniformLocation(peer.program, name), (float)value.x, (float)value.y,
                (float)value.z);
}

static vec3 channels_of(uint32_t color)
{
    return vec3_scale((vec3){color_red(color), color_green(color), color_blue(color)}, 1.0 / 255);
}

static void load_program(const peer_scene *scene)
{
    peer.program = glCreateProgram();
    add_shader(GL_VERTEX_SHADER, vertex_shader);
    add_shader(GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(peer.program);
    glUseProgram(peer.program);
    sin_cos half_fov = maths_sin_cos_degrees(scene->fov_degrees / 2);
    double scale = half_fov.cos / half_fov.sin;
    set_vector("projection", (vec3){scale * scene->height / scene->width, scale, scene->distance});
    set_vector("light", vec3_unit(scene->light_from));
    set_vector("ambient", vec3_scale(channels_of(scene->fill), scene->ambient));
    set_vector("direct", vec3_scale(channels_of(scene->fill), 1 - scene->ambient));
}

static void load_mesh(const peer_scene *scene)
{
    GLuint layout, buffers[2];
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(scene->vertex_count * sizeof(peer_vertex)),
                 scene->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER,
                 (GLsizeiptr)(scene->triangle_count * 3 * sizeof(uint32_t)), scene->indices,
                 GL_STATIC_DRAW);
    glBindVertexBuffer(0, buffers[0], 0, sizeof(peer_vertex));
    const GLuint offsets[] = {offsetof(peer_vertex, position), offsetof(peer_vertex, normal)};
    for (GLuint i = 0; i < 2; i++) {
        glVertexAttribFormat(i, 3, GL_FLOAT, GL_FALSE, offsets[i]);
        glVertexAttribBinding(i, 0);
        glEnableVertexAttribArray(i);
    }
}

static size_t picture_size(void)
{
    return (size_t)peer.scene.width * (size_t)peer.scene.height * 4;
}

void llvmpipe_peer_open(const peer_scene *scene, int samples)
{
    peer.scene = *scene;
    open_context();
    peer.resolved = make_framebuffer(1);
    peer.drawn = samples > 1 ? make_framebuffer(samples) : peer.resolved;
    load_program(scene);
    load_mesh(scene);
    vec3 background = channels_of(scene->background);
    glClearColor((float)background.x, (float)background.y, (float)background.z, 1);
    glViewport(0, 0, scene->width, scene->height);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    // The pixels follow a row of zeros, which the first row is filtered against.
    peer.pixels = calloc(picture_size() + (size_t)scene->width * 4, 1);
    peer.filtered = malloc(picture_size());
    peer.compressed = malloc(picture_size());
    peer.match_tables = malloc(ISAL_DEF_LVL1_DEFAULT);
    require(glGetError() == GL_NO_ERROR && peer.pixels && peer.filtered && peer.compressed &&
                peer.match_tables,
            "cannot set up llvmpipe");
}

/// PNG's Up filter, from RGBA to RGB. Returns the size.
static size_t filter_rows(void)
{
    enum {
        FILTER_UP = 2
    };
    typedef uint8_t four_pixels __attribute__((vector_size(16)));
    size_t row_size = (size_t)peer.scene.width * 4;
    uint8_t *out = peer.filtered;
    for (const uint8_t *above = peer.pixels; above < peer.pixels + picture_size();) {
        *out++ = FILTER_UP;
        for (const uint8_t *end = above + row_size; above < end; above += sizeof(four_pixels)) {
            four_pixels upper, lower;
            uint32_t differences[4];
            memcpy(&upper, above, sizeof upper);
            memcpy(&lower, above + row_size, sizeof lower);
            lower -= upper;
            memcpy(differences, &lower, sizeof lower);
#pragma GCC unroll 4
            for (int i = 0; i < 4; i++, out += 3)
                memcpy(out, differences + i, sizeof *differences);
        }
    }
    return (size_t)(out - peer.filtered);
}

static void write_png(const char *path)
{
    static struct isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.level = 1;
    stream.level_buf = peer.match_tables;
    stream.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream.gzip_flag = IGZIP_ZLIB;
    stream.next_in = peer.filtered;
    stream.avail_in = (uint32_t)filter_rows();
    stream.next_out = peer.compressed;
    stream.avail_out = (uint32_t)picture_size();
    buffer_clear(&peer.file);
    require(isal_deflate_stateless(&stream) == COMP_OK &&
                png_append_header(&peer.file, peer.scene.width, peer.scene.height, false) ==
                    TEMPERA_OK &&
                png_append_chunk(&peer.file, "IDAT", peer.compressed, stream.total_out) ==
                    TEMPERA_OK &&
                png_append_chunk(&peer.file, "IEND", NULL, 0) == TEMPERA_OK &&
                file_write(path, peer.file.bytes, peer.file.size, NULL) == TEMPERA_OK,
            "cannot write llvmpipe's picture");
}

double llvmpipe_peer_seconds(const transform3 *turn, const char *path)
{
    int32_t width = peer.scene.width, height = peer.scene.height;
    require(width % 4 == 0, "llvmpipe's picture must be a multiple of four wide");
    const vec3 axes[] = {turn->x, turn->y, turn->z};
    float columns[3][3];
    for (int i = 0; i < 3; i++)
        memcpy(columns[i], (float[]){(float)axes[i].x, (float)axes[i].y, (float)axes[i].z},
               sizeof columns[i]);
    double start = cpu_seconds();
    glBindFramebuffer(GL_FRAMEBUFFER, peer.drawn);
    glUniformMatrix3fv(glGetUniformLocation(peer.program, "turn"), 1, GL_FALSE, columns[0]);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * peer.scene.triangle_count), GL_UNSIGNED_INT, NULL);
    if (peer.drawn != peer.resolved) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, peer.resolved);
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, peer.resolved);
    }
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, peer.pixels + (size_t)width * 4);
    write_png(path);
    return cpu_seconds() - start;
}

void llvmpipe_peer_close(void)
{
    eglMakeCurrent(peer.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(peer.display, peer.context);
    free(peer.pixels);
    free(peer.filtered);
    free(peer.compressed);
    free(peer.match_tables);
}
