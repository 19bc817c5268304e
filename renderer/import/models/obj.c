// Wavefront OBJ: faces, lines and points, with normals, texture coordinates and materials. Anything
// may be named before it is given, so names and numbers are looked up at the end.
#include <string.h>

#include "base/color.h"
#include "base/file.h"
#include "base/number.h"
#include "base/status.h"
#include "renderer/import/models/mtl.h"
#include "renderer/import/models/shape_builder.h"

enum {
    LARGEST_LIBRARY = 16 << 20,
    MAX_LIBRARIES = 64,
    MIN_SHININESS = 2, ///< Below it a highlight whitens the whole face: exporters mean none.
};

#define NO_INDEX UINT32_MAX

/// What one usemtl applies to: up to where the next run starts.
typedef struct {
    size_t first_face, first_dot, first_line_point;
    const char *name;
    size_t name_size;
    bool is_found; ///< When it was named. A later library may use the name again.
    mtl_material found;
} material_run;

typedef struct {
    shape_builder builder;
    ARRAY(mesh_normal) normals;
    ARRAY(mesh_uv) uvs;
    index_list corner_normals, corner_uvs; ///< By the mesh's corners; they may end before those do.
    mtl_set materials;
    ARRAY(material_run) runs;
    uint32_t libraries_tried;
    word_reader last_libraries; ///< Its latest word is all that the last mtllib named.
    bool has_warned;            ///< Of a missing library or material: once is enough.
    uint32_t highest_vertex;    ///< That anything names.
    const char *highest_word;
} obj_reader;

/// Three more numbers after the coordinates are a colour.
static tempera_status read_vertex(obj_reader *obj)
{
    word_reader *words = &obj->builder.words;
    vec3 vertex;
    TRY(words_vector(words, &vertex));
    double levels[3] = {0};
    int count = 0;
    while (count < 3 && words_next(words) && words_as_number(words, &levels[count]))
        count++;
    color_levels color = {narrow_float(levels[0]), narrow_float(levels[1]), narrow_float(levels[2]),
                          .is_given = count == 3};
    return builder_add_vertex(&obj->builder, vertex, &color);
}

/// A normal or coordinates that cannot be read count as none: the face still has its shape.
static tempera_status read_attribute(obj_reader *obj, bool is_normal)
{
    word_reader *words = &obj->builder.words;
    double parts[3] = {0};
    for (int i = 0; i < 3 && words_next(words); i++)
        if (!words_as_number(words, &parts[i]))
            parts[i] = is_normal ? NAN : 0;
    return status_of_memory(
        is_normal
            ? ARRAY_PUSH(&obj->normals, mesh_normal_along((vec3){parts[0], parts[1], parts[2]}))
            : ARRAY_PUSH(&obj->uvs, (mesh_uv){narrow_float(parts[0]), narrow_float(parts[1])}));
}

static tempera_status report_missing_vertex(const obj_reader *obj, double number)
{
    return words_error(&obj->builder.words,
                       "there is no vertex %.15g: the file has %zu, counted from 1", number,
                       obj->builder.shape->mesh.vertices.count);
}

/// Numbers count from 1, or back from the `count` so far.
static uint32_t index_of(double number, size_t count)
{
    double index = number < 0 ? (double)count + number : number - 1;
    return index >= 0 && index < NO_INDEX ? (uint32_t)index : NO_INDEX;
}

/// Reads the number after the slash at *at, if there is one, for the face's latest corner.
static tempera_status read_attribute_index(obj_reader *obj, size_t *at, size_t count,
                                           index_list *by_corner)
{
    const word_reader *words = &obj->builder.words;
    if (*at == words->word_size || words->word[*at] != '/')
        return TEMPERA_OK;
    double number = 0;
    *at += 1 + number_parse(words->word + *at + 1, words->word_size - *at - 1, &number);
    size_t corner = obj->builder.shape->mesh.corners.count + obj->builder.corners.count - 1;
    while (number != 0 && by_corner->count <= corner)
        TRY(status_of_memory(ARRAY_PUSH(
            by_corner, by_corner->count == corner ? index_of(number, count) : NO_INDEX)));
    return TEMPERA_OK;
}

static tempera_status read_corner(obj_reader *obj, bool is_of_face)
{
    const word_reader *words = &obj->builder.words;
    double number = 0;
    size_t used = number_parse(words->word, words->word_size, &number);
    if (!used || number != floor(number) || (used < words->word_size && words->word[used] != '/'))
        return words_expected(words, "the number of a vertex");
    uint32_t index = index_of(number, obj->builder.shape->mesh.vertices.count);
    if (index == NO_INDEX)
        return report_missing_vertex(obj, number);
    if (index >= obj->highest_vertex) {
        obj->highest_vertex = index;
        obj->highest_word = words->word;
    }
    TRY(builder_add_corner(&obj->builder, index));
    if (!is_of_face)
        return TEMPERA_OK;
    TRY(read_attribute_index(obj, &used, obj->uvs.count, &obj->corner_uvs));
    return read_attribute_index(obj, &used, obj->normals.count, &obj->corner_normals);
}

static tempera_status read_element(obj_reader *obj)
{
    shape_builder *builder = &obj->builder;
    bool is_face = words_is(&builder->words, "f"), is_line = words_is(&builder->words, "l");
    builder->corners.count = 0;
    while (words_next(&builder->words))
        TRY(read_corner(obj, is_face));
    return is_face   ? builder_add_face(builder, 0)
           : is_line ? builder_add_line(builder)
                     : builder_add_dots(builder);
}

/// Reads the library that the latest word of `name` names.
static tempera_status read_library(obj_reader *obj, const word_reader *name, bool *is_found)
{
    if (++obj->libraries_tried > MAX_LIBRARIES)
        return words_error(name, "more material libraries than the limit of %d", MAX_LIBRARIES);
    const char *path;
    TRY(model_find_file(obj->builder.reader, name->source->name, name->word, name->word_size, &path,
                        is_found));
    if (!*is_found)
        return TEMPERA_OK;
    buffer text = {0};
    tempera_status status =
        file_read(path, LARGEST_LIBRARY, words_place(name), &text, name->report);
    if (status == TEMPERA_OK)
        status = mtl_parse(&(source_text){path, buffer_text(&text), text.size, 0}, &obj->materials,
                           name->report);
    buffer_free(&text);
    return status;
}

static void warn_of_missing(obj_reader *obj, const char *what, const char *name, size_t size)
{
    word_reader blamed = obj->builder.words;
    blamed.word = name;
    if (!obj->has_warned)
        report_warning(blamed.report, words_place(&blamed),
                       "cannot find the %s '%.*s', so its faces get the usual colour", what,
                       quoted_size(name, size), name);
    obj->has_warned = true;
}

static bool same_word(const word_reader *a, const word_reader *b)
{
    return a->word_size == b->word_size && memcmp(a->word, b->word, a->word_size) == 0;
}

/// The format lists names with spaces between, but most exporters write one that may hold spaces.
static tempera_status read_libraries(obj_reader *obj)
{
    word_reader *all = &obj->builder.words, each = *all;
    words_take_rest(all);
    // A file may name its library again for each object, which must not use up the limit.
    if (obj->libraries_tried && same_word(all, &obj->last_libraries))
        return TEMPERA_OK;
    obj->last_libraries = *all;
    bool is_found = false;
    TRY(read_library(obj, all, &is_found));
    if (is_found)
        return TEMPERA_OK;
    while (words_next(&each)) {
        if (each.word_size < all->word_size)
            TRY(read_library(obj, &each, &is_found));
        if (!is_found)
            warn_of_missing(obj, "material library", all->word, all->word_size);
    }
    return TEMPERA_OK;
}

static void look_up(const obj_reader *obj, material_run *run)
{
    const mtl_material *found = mtl_find(&obj->materials, run->name, run->name_size);
    run->is_found = found;
    if (found)
        run->found = *found;
}

static material_run run_starting_here(const obj_reader *obj)
{
    const model_shape *shape = obj->builder.shape;
    return (material_run){shape->mesh.faces.count, shape->dots.count, shape->lines.count,
                          .name = obj->builder.words.word,
                          .name_size = obj->builder.words.word_size};
}

static tempera_status use_material(obj_reader *obj)
{
    words_take_rest(&obj->builder.words);
    material_run run = run_starting_here(obj);
    look_up(obj, &run);
    // A run with nothing in it gives way, so that there are no more runs than faces and points.
    if (obj->runs.count) {
        const material_run *last = &obj->runs.items[obj->runs.count - 1];
        obj->runs.count -= last->first_face + last->first_dot + last->first_line_point ==
                           shape_size(obj->builder.shape);
    }
    return status_of_memory(ARRAY_PUSH(&obj->runs, run));
}

static tempera_status read_statement(obj_reader *obj)
{
    const word_reader *words = &obj->builder.words;
    if (!obj->builder.reader->file->only_notes_inputs) {
        if (words_is(words, "v"))
            return read_vertex(obj);
        if (words_is(words, "f") || words_is(words, "l") || words_is(words, "p"))
            return read_element(obj);
        if (words_is(words, "vn") || words_is(words, "vt"))
            return read_attribute(obj, words_is(words, "vn"));
        if (words_is(words, "usemtl"))
            return use_material(obj);
    }
    return words_is(words, "mtllib") ? read_libraries(obj) : TEMPERA_OK;
}

static uint32_t index_at(const index_list *by_corner, size_t corner)
{
    return corner < by_corner->count ? by_corner->items[corner] : NO_INDEX;
}

/// Exporters leave numbers for attributes that they did not write, so one out of range means none.
static tempera_status apply_attributes(const obj_reader *obj, poly_mesh *mesh)
{
    mesh_attributes *all = &mesh->by_corner;
    size_t count = mesh->corners.count;
    TRY(status_of_memory(ARRAY_RESIZE(&all->normals, obj->corner_normals.count ? count : 0) &&
                         ARRAY_RESIZE(&all->uvs, obj->corner_uvs.count ? count : 0)));
    for (size_t i = 0; i < all->normals.count; i++) {
        uint32_t index = index_at(&obj->corner_normals, i);
        all->normals.items[i] =
            index < obj->normals.count ? obj->normals.items[index] : (mesh_normal){0};
    }
    for (size_t i = 0; i < all->uvs.count; i++) {
        uint32_t index = index_at(&obj->corner_uvs, i);
        all->uvs.items[i] = index < obj->uvs.count ? obj->uvs.items[index] : (mesh_uv){0};
    }
    return TEMPERA_OK;
}

static tempera_status read_texture(obj_reader *obj, const mtl_material *given, const mipmap **out)
{
    return model_read_texture(obj->builder.reader, given->library, given->texture,
                              (texture_options){IMAGE_AS_SHOWN, .keeps_alpha = true}, out);
}

static bool has_uvs(const obj_reader *obj, const mesh_face *face)
{
    return index_at(&obj->corner_uvs, face->first_corner) < obj->uvs.count;
}

/// *out is the number of the mesh's material for the faces of a run, or zero if they need none.
static tempera_status add_material(obj_reader *obj, const mtl_material *given, bool is_textured,
                                   uint32_t *out)
{
    mesh_material made = {0};
    if (is_textured)
        TRY(read_texture(obj, given, &made.texture.picture));
    made.texture.wrap_u = made.texture.wrap_v = given->clamps_texture ? WRAP_CLAMP : WRAP_REPEAT;
    if (!given->is_matte && given->shininess >= MIN_SHININESS) {
        made.gloss = (float)maths_clamp(given->gloss, 0, 1);
        made.shininess = (float)maths_min(given->shininess, 1000);
    }
    poly_mesh *mesh = &obj->builder.shape->mesh;
    *out = 0;
    if (!made.texture.picture && !(made.gloss > 0))
        return TEMPERA_OK;
    while (mesh->face_materials.count < mesh->faces.count)
        TRY(status_of_memory(ARRAY_PUSH(&mesh->face_materials, 0)));
    return mesh_add_material(mesh, &made, out);
}

static void place_texture(poly_mesh *mesh, const mesh_face *face, const mtl_material *given)
{
    mesh_uv *uvs = mesh->by_corner.uvs.items + face->first_corner;
    for (uint32_t i = 0; i < face->corner_count; i++)
        uvs[i] =
            (mesh_uv){narrow_float(uvs[i].u * given->texture_scale.x + given->texture_offset.x),
                      narrow_float(uvs[i].v * given->texture_scale.y + given->texture_offset.y)};
}

static tempera_status apply_run(obj_reader *obj, const material_run *run, const material_run *next)
{
    model_shape *shape = obj->builder.shape;
    poly_mesh *mesh = &shape->mesh;
    const mtl_material *given = &run->found;
    tempera_color base =
        given->has_diffuse ? given->diffuse : obj->builder.reader->file->usual_color;
    tempera_color color = given->has_diffuse || given->opacity < 1
                              ? mesh_own_color(color_fade(base, given->opacity))
                              : 0;
    uint32_t numbers[2] = {NO_INDEX, NO_INDEX}; // Of the material without its texture, and with it.
    for (size_t i = run->first_face; i < next->first_face; i++) {
        mesh_face *face = &mesh->faces.items[i];
        bool is_textured = given->texture && has_uvs(obj, face);
        if (numbers[is_textured] == NO_INDEX)
            TRY(add_material(obj, given, is_textured, &numbers[is_textured]));
        uint32_t number = numbers[is_textured];
        face->color = color;
        if (number)
            mesh->face_materials.items[i] = number;
        if (number && mesh->materials.items[number - 1].texture.picture) {
            face->color = color_fade(0xFFFFFFFF, given->opacity);
            place_texture(mesh, face, given);
        }
    }
    for (size_t i = run->first_dot; i < next->first_dot; i++)
        shape->dots.items[i].color = color;
    for (size_t i = run->first_line_point; i < next->first_line_point; i++)
        shape->lines.items[i].color = color;
    return TEMPERA_OK;
}

static tempera_status apply_materials(obj_reader *obj)
{
    material_run end = run_starting_here(obj);
    for (size_t i = 0; i < obj->runs.count; i++) {
        material_run *run = &obj->runs.items[i];
        if (!run->is_found)
            look_up(obj, run);
        if (run->is_found)
            TRY(apply_run(obj, run, i + 1 < obj->runs.count ? run + 1 : &end));
        else if (obj->libraries_tried)
            warn_of_missing(obj, "material", run->name, run->name_size);
    }
    return TEMPERA_OK;
}

static tempera_status note_textures(obj_reader *obj)
{
    const mipmap *unused;
    for (size_t i = 0; i < obj->materials.sorted.count; i++)
        if (obj->materials.sorted.items[i].texture)
            TRY(read_texture(obj, &obj->materials.sorted.items[i], &unused));
    return TEMPERA_OK;
}

static tempera_status read_file(obj_reader *obj, model_reader *reader)
{
    TRY(builder_open(&obj->builder, reader));
    word_reader *words = &obj->builder.words;
    poly_mesh *mesh = &obj->builder.shape->mesh;
    for (; words_next_anywhere(words); words_take_rest(words))
        TRY(read_statement(obj));
    if (reader->file->only_notes_inputs)
        return note_textures(obj);
    if (obj->highest_word && obj->highest_vertex >= mesh->vertices.count) {
        words->word = obj->highest_word;
        return report_missing_vertex(obj, obj->highest_vertex + 1.0);
    }
    TRY(apply_attributes(obj, mesh));
    TRY(apply_materials(obj));
    return builder_finish(&obj->builder, true);
}

tempera_status obj_read(model_reader *reader)
{
    obj_reader obj = {0};
    tempera_status status = read_file(&obj, reader);
    builder_free(&obj.builder);
    ARRAY_FREE(&obj.normals);
    ARRAY_FREE(&obj.uvs);
    ARRAY_FREE(&obj.corner_normals);
    ARRAY_FREE(&obj.corner_uvs);
    ARRAY_FREE(&obj.runs);
    mtl_set_free(&obj.materials);
    return status;
}
