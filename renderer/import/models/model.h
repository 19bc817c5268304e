// Reading a model from an OBJ, STL, PLY, glTF or 3MF file, as shapes and the places where they
// stand.
#pragma once
#include "base/report.h"
#include "base/transform.h"
#include "renderer/mesh/mesh.h"

enum {
    /// Also what a 3MF file unpacks to, or a glTF file's buffers hold.
    MODEL_LARGEST_FILE = 768 << 20,
    MODEL_MAX_FACES = 4000000, ///< With the points of dots and lines, each time that it is placed.
    MODEL_MAX_VERTICES = 3 * MODEL_MAX_FACES,
    MODEL_MAX_CORNERS = 10000, ///< Of one face.
    MODEL_MAX_PARTS = 1000000,
    MODEL_MAX_TEXELS = 1 << 29, ///< Of all its textures.
};

/// A dot, or a point of a line.
typedef struct {
    vec3 at;
    uint32_t vertex;     ///< For readers: `at` is taken from the mesh when the shape is finished.
    tempera_color color; ///< Zero for none.
    bool starts_line;
} model_point;

typedef ARRAY(model_point) model_points;

typedef struct {
    poly_mesh mesh;
    model_points dots, lines;
} model_shape;

typedef struct {
    const model_shape *shape;
    transform3 place;
} model_part;

/// A model at one moment. Zeroed, it is empty.
typedef struct {
    ARRAY(model_part) parts;
    ARRAY(model_shape *) shapes; ///< Those that it owns. An animated pose borrows the rigid ones.
    size_t face_count, vertex_count; ///< Over all parts.
} model_pose;

typedef struct {
    const char *name; ///< "" if it has none.
    double duration;  ///< Seconds.
} model_animation;

/// It never changes once it is read, so threads may share it. Zeroed, it is empty.
typedef struct {
    model_pose rest;
    box3 bounds; ///< Of `rest`.
    ARRAY(mipmap *) textures;
    const model_animation *animations;
    uint32_t animation_count;
    struct gltf_rig *rig; ///< What animating needs, if there are animations.
    double crease_degrees;
} model;

typedef struct {
    source_text source; ///< Its name is its path, and gives its format.
    tempera_report *report;
    /// Told of each further file, such as an MTL or a texture, found or not. May be NULL.
    tempera_status (*note_input)(void *context, const char *path);
    void *context;
    double crease_degrees;     ///< See poly_mesh.
    tempera_color usual_color; ///< For a material that gives an opacity and no colour.
    bool skips_textures;
    bool only_notes_inputs; ///< Nothing is built, and most of the file is not even checked.
} model_file;

/// An error at `named_at` unless the extension is one that we read.
tempera_status model_check_name(const char *path, source_place named_at, tempera_report *report);

/// Fills an empty model. The caller frees it, on failure too.
tempera_status model_read(const model_file *file, model *out);
void model_free(model *read);

/// Fills an empty pose, which borrows from the model. Before its start and after its end, an
/// animation stands still. The caller frees the pose, on failure too; bad input has no message.
tempera_status model_animate(const model *read, uint32_t animation, double time, model_pose *out);
void model_pose_free(model_pose *pose);
