// The public mesh: a model from a file or from arrays, or a pose of one.
#include "base/file.h"
#include "base/sized.h"
#include "renderer/canvas/canvas.h"
#include "renderer/import/models/arrays.h"
#include "renderer/import/models/pose.h"
#include "renderer/import/models/pose_drawing.h"

static const double LINE_WIDTH = 2;

struct tempera_mesh {
    shared life;
    model own;          ///< Of a pose, only `rest` and `bounds`.
    tempera_mesh *base; ///< What a pose borrows from, and holds; otherwise NULL.
    transform3 fitting;
};

static void free_mesh(shared *life)
{
    tempera_mesh *mesh = (tempera_mesh *)life;
    model_free(&mesh->own);
    tempera_mesh_destroy(mesh->base);
    free(mesh);
}

static tempera_mesh *new_mesh(void)
{
    tempera_mesh *mesh = calloc(1, sizeof *mesh);
    if (mesh)
        shared_begin(&mesh->life, free_mesh);
    return mesh;
}

void tempera_mesh_destroy(tempera_mesh *mesh)
{
    if (mesh)
        shared_release(&mesh->life);
}

/// Gives the caller the mesh, or destroys it after a failure.
static tempera_status hand_over(tempera_mesh *mesh, tempera_status status, tempera_mesh **out)
{
    if (status == TEMPERA_OK)
        *out = mesh;
    else
        tempera_mesh_destroy(mesh);
    return status;
}

static tempera_status read_file(const tempera_mesh_def *def, model *out, tempera_report *report)
{
    TRY(model_check_name(def->path, NO_PLACE, report));
    buffer bytes = {0};
    tempera_status status = file_read(def->path, MODEL_LARGEST_FILE, NO_PLACE, &bytes, report);
    model_file file = {.source = {def->path, buffer_text(&bytes), bytes.size, 0},
                       .report = report,
                       .crease_degrees = def->crease,
                       .usual_color = MATERIAL_DEFAULT_FILL,
                       .skips_textures = def->skips_textures};
    if (status == TEMPERA_OK)
        status = model_read(&file, out);
    buffer_free(&bytes);
    return status;
}

static tempera_status check_faces(const tempera_mesh_def *def, size_t face_count,
                                  tempera_report *report)
{
    size_t taken = def->face_sizes ? 0 : 3 * face_count;
    for (size_t i = 0; def->face_sizes && i < face_count; taken += def->face_sizes[i++])
        if (def->face_sizes[i] < 2 || def->face_sizes[i] > MODEL_MAX_CORNERS)
            return report_error(report, NO_PLACE,
                                "face %zu takes %u indices, but a face has from 2 to %d", i,
                                def->face_sizes[i], MODEL_MAX_CORNERS);
    if (taken != def->index_count)
        return report_error(report, NO_PLACE,
                            "the mesh has %zu indices, but its %zu faces take %zu",
                            def->index_count, face_count, taken);
    if (!def->indices != !def->index_count)
        return report_error(report, NO_PLACE,
                            "a mesh needs both indices and index_count, or neither");
    for (size_t i = 0; i < def->index_count; i++)
        if (def->indices[i] >= def->vertex_count)
            return report_error(report, NO_PLACE,
                                "index %zu is %u, but the vertices are numbered from 0 to %zu", i,
                                def->indices[i], def->vertex_count - 1);
    return TEMPERA_OK;
}

static tempera_status read_arrays(const tempera_mesh_def *def, model *out, tempera_report *report)
{
    size_t face_count = def->face_sizes ? def->face_count : def->index_count / 3;
    if (!def->vertex_count)
        return report_error(report, NO_PLACE, "the mesh's vertex_count is zero");
    if (def->vertex_count > MODEL_MAX_VERTICES || face_count > MODEL_MAX_FACES)
        return report_error(report, NO_PLACE, POSE_TOO_LARGE);
    TRY(check_faces(def, face_count, report));
    model_arrays arrays = {.vertices = def->vertices,
                           .vertex_count = (uint32_t)def->vertex_count,
                           .normals = def->normals,
                           .uvs = def->uvs,
                           .colors = def->colors,
                           .indices = def->indices,
                           .face_sizes = def->face_sizes,
                           .face_count = (uint32_t)face_count,
                           .face_colors = def->face_colors,
                           .crease_degrees = def->crease};
    const char *cause = NULL;
    tempera_status status = model_from_arrays(&arrays, out, &cause);
    return status == TEMPERA_BAD_INPUT ? report_error(report, NO_PLACE, "%s", cause) : status;
}

tempera_status tempera_mesh_create(const tempera_mesh_def *def, tempera_mesh **out,
                                   tempera_report *report)
{
    *out = NULL;
    tempera_mesh_def ours;
    TRY(definition_read(&ours, sizeof ours, def, report));
    if (!ours.path == !ours.vertices)
        return report_error(report, NO_PLACE, "a mesh needs either a path or vertices");
    if (!maths_is_within(ours.crease, 0, 180) || !is_length(ours.fit))
        return report_error(
            report, NO_PLACE,
            "a mesh's crease is from 0 to 180, and its fit finite and not negative");
    tempera_mesh *mesh = new_mesh();
    TRY(status_of_memory(mesh));
    tempera_status status = (ours.path ? read_file : read_arrays)(&ours, &mesh->own, report);
    mesh->fitting = model_fitting(mesh->own.bounds, ours.fit, ours.fit > 0);
    return hand_over(mesh, status, out);
}

void tempera_mesh_bounds(const tempera_mesh *mesh, tempera_vec3 *low, tempera_vec3 *high)
{
    box3 bounds = mesh->own.bounds;
    bool is_empty = bounds.low.x > bounds.high.x;
    *low = is_empty ? (vec3){0} : transform3_point(&mesh->fitting, bounds.low);
    *high = is_empty ? (vec3){0} : transform3_point(&mesh->fitting, bounds.high);
}

const char *tempera_mesh_animation(const tempera_mesh *mesh, size_t index, double *seconds)
{
    const model *read = mesh->base ? &mesh->base->own : &mesh->own;
    bool exists = index < read->animation_count;
    if (seconds)
        *seconds = exists ? read->animations[index].duration : 0;
    return exists ? read->animations[index].name : NULL;
}

tempera_status tempera_mesh_pose(tempera_mesh *mesh, size_t animation, double seconds,
                                 tempera_mesh **out, tempera_report *report)
{
    *out = NULL;
    double length;
    if (!mesh || !tempera_mesh_animation(mesh, animation, &length))
        return report_error(report, NO_PLACE, "the mesh has no animation %zu", animation);
    if (isnan(seconds))
        return report_error(report, NO_PLACE, "the time of a pose is not a number");
    tempera_mesh *pose = new_mesh();
    TRY(status_of_memory(pose));
    pose->base = mesh->base ? mesh->base : mesh;
    shared_retain(&pose->base->life);
    pose->fitting = mesh->fitting;
    tempera_status status = model_animate(&pose->base->own, (uint32_t)animation,
                                          maths_clamp(seconds, 0, length), &pose->own.rest);
    if (status == TEMPERA_BAD_INPUT)
        report_error(report, NO_PLACE, "the animation moves a vertex to no finite place");
    if (status == TEMPERA_OK)
        pose->own.bounds = pose_bounds(&pose->own.rest);
    return hand_over(pose, status, out);
}

tempera_status tempera_canvas_add_mesh(tempera_canvas *canvas, tempera_mesh *mesh,
                                       const tempera_material *given)
{
    tempera_material ours;
    pose_look look = {.faces = {.shading = SHADING_SMOOTH, .edges = OUTLINE_CREASES}};
    TRY(canvas_require(canvas, mesh, "the mesh is NULL"));
    TRY(canvas_read_material(canvas, given, &ours, &look.faces));
    TRY(canvas_hold(canvas, &mesh->life));
    TRY(canvas_continue_world(canvas));
    tempera_color line = ours.stroke ? ours.stroke : ours.fill;
    look.dots_keep_colors = !ours.fill;
    look.lines_keep_colors = !line;
    look.dot_radius = ours.dot_radius > 0 ? ours.dot_radius : -1;
    look.line_color = color_fade(line ? line : 0xFF000000, look.faces.opacity);
    look.line_width = ours.stroke_width > 0 ? ours.stroke_width : LINE_WIDTH;
    transform3 place = transform3_compose(&canvas->place, &mesh->fitting);
    return canvas_note_world(canvas, pose_draw(&mesh->own.rest, &place, &look, canvas->world));
}
