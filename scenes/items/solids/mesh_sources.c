#include "scenes/items/solids/mesh_sources.h"

#include <assert.h>
#include <string.h>

#include "base/file.h"
#include "base/number.h"
#include "scenes/items/world/looks.h"
#include "scenes/load/loading.h"
#include "scenes/model/item_keys.h"

enum {
    LONGEST_NAME_LIST = 200 ///< Bytes of the names of animations that a hint gives.
};

const key_spec mesh_file_key = {
    "file", KEY_FILE, KEY_PER_FRAME,
    .help =
        "A glTF, GLB, 3MF, OBJ, STL or PLY file. Its name may vary, as in `sim{frame:04d}.ply`."};
const key_spec mesh_textures_key = {
    "textures", KEY_BOOL, KEY_CONSTANT,
    .help =
        "Whether the file's textures are read; by default, unless it has a `fill` or a `texture`."};
const key_spec mesh_animation_key = {
    "animation", KEY_STRING, KEY_CONSTANT,
    .help = "One of a glTF file's animations, by its name or by its number from 0."};
const key_spec mesh_time_key = {"time", KEY_NUMBER,
                                .help = "Seconds into the animation; by default `t`."};
const key_spec mesh_loop_key = {"loop", KEY_BOOL, .fallback = "false",
                                .help = "Whether the animation starts again when it ends."};

static bool wants_textures(item_context *context)
{
    if (key_given(context, &mesh_textures_key))
        return key_bool(context, &mesh_textures_key);
    return !key_given(context, &item_fill_key) && !key_given(context, &look_texture_key);
}

/// With its name, but no text yet.
static model_file describe_file(item_context *context, const char *path)
{
    return (model_file){.source = {.name = path},
                        .report = item_report(context),
                        .context = context,
                        .crease_degrees = crease_read(context, MESH_CREASE_DEGREES),
                        .usual_color = MATERIAL_DEFAULT_FILL,
                        .skips_textures = !wants_textures(context)};
}

static tempera_status note_input(void *context, const char *path)
{
    return load_note_input(context, path);
}

/// An item's only file is read and recorded as an input in one pass, since it may be a pipe.
static tempera_status read_model(item_context *context, model_file file, bool is_only_file,
                                 model *out)
{
    source_place place = key_place(context, &mesh_file_key);
    TRY(model_check_name(file.source.name, place, file.report));
    buffer bytes = {0};
    tempera_status status =
        is_only_file ? load_file(context, &mesh_file_key, MODEL_LARGEST_FILE, &bytes)
                     : file_read(file.source.name, MODEL_LARGEST_FILE, place, &bytes, file.report);
    file.source.text = buffer_text(&bytes);
    file.source.size = bytes.size;
    if (status == TEMPERA_OK)
        status = model_read(&file, out);
    buffer_free(&bytes);
    return status;
}

static void release_model(void *read)
{
    model_free(read);
}

/// An empty one that lasts as long as the scene.
static tempera_status new_model(item_context *context, model **out)
{
    *out = ARENA_NEW(load_arena(context), model, 1);
    return *out ? load_on_release(context, release_model, *out) : TEMPERA_NO_MEMORY;
}

/// Items that read a file alike share one model.
static tempera_status load_only_file(item_context *context, const model **out)
{
    model_file file = describe_file(context, load_path(context, &mesh_file_key));
    TRY(item_status(context));
    file.note_input = note_input;
    buffer label = {0};
    buffer_format(&label, "%a %d %s", file.crease_degrees, file.skips_textures, file.source.name);
    void **shared = label.failed ? NULL : load_shared(context, &mesh_file_key, label.bytes);
    buffer_free(&label);
    TRY(status_of_memory(shared));
    if (!*shared) {
        model *read;
        TRY(new_model(context, &read));
        TRY(read_model(context, file, true, read));
        *shared = read;
    }
    *out = *shared;
    return TEMPERA_OK;
}

/// Only the first file is read whole. An error in any is left for the frame that draws it.
static tempera_status visit_frame_file(item_context *context, const char *path, void *data)
{
    mesh_source *source = data;
    model_file file = describe_file(context, path);
    file.report = NULL;
    file.note_input = note_input;
    file.only_notes_inputs = source->bounds.low.x <= source->bounds.high.x;
    model read = {0};
    tempera_status status = read_model(context, file, false, &read);
    if (status == TEMPERA_OK && !file.only_notes_inputs) {
        source->bounds = read.bounds;
        load_note_faces(context, read.rest.face_count);
    }
    model_free(&read);
    return status == TEMPERA_BAD_INPUT ? TEMPERA_OK : status;
}

static tempera_status refuse_animation(item_context *context, const model *read, const char *asked)
{
    if (!read->animation_count)
        return key_error(context, &mesh_animation_key, "the model has no animations");
    key_error(context, &mesh_animation_key, "the model has no animation '%.*s'",
              quoted_size(asked, strlen(asked)), asked);
    buffer names = {0};
    for (uint32_t i = 0; i < read->animation_count && names.size < LONGEST_NAME_LIST; i++)
        if (*read->animations[i].name)
            buffer_format(&names, "'%s', ", read->animations[i].name);
    report_hint(item_report(context), "it has %s%sthe numbers from 0 to %u", buffer_text(&names),
                names.size ? "or " : "", read->animation_count - 1);
    buffer_free(&names);
    return TEMPERA_BAD_INPUT;
}

/// A name wins over a number. With only `time` given, it is the first.
static tempera_status choose_animation(item_context *context, mesh_source *source)
{
    const model *read = source->loaded;
    const char *asked =
        key_given(context, &mesh_animation_key) ? key_string(context, &mesh_animation_key) : "0";
    TRY(item_status(context));
    uint32_t index = 0;
    while (index < read->animation_count && strcmp(read->animations[index].name, asked) != 0)
        index++;
    double number;
    if (index == read->animation_count && *asked &&
        number_parse(asked, strlen(asked), &number) == strlen(asked) && number >= 0 &&
        number < read->animation_count && number == floor(number))
        index = (uint32_t)number;
    if (index == read->animation_count)
        return refuse_animation(context, read, asked);
    source->animation = index;
    if (!key_given(context, &mesh_time_key))
        load_set_length(context, read->animations[index].duration);
    return TEMPERA_OK;
}

static tempera_status check_keys(item_context *context, const mesh_source *source, bool *lists_vary)
{
    static const key_spec *const lists[] = {&mesh_vertices_key, &mesh_faces_key, &mesh_colors_key,
                                            &mesh_face_colors_key, &mesh_uv_key};
    bool has_file = key_given(context, &mesh_file_key);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (has_file && key_given(context, lists[i]))
            return key_error(context, lists[i], "a mesh with a 'file' takes no '%s'",
                             lists[i]->name);
        *lists_vary |= key_varies(context, lists[i]);
    }
    if (!has_file && !key_given(context, &mesh_vertices_key))
        return key_error(context, &mesh_file_key,
                         "a mesh needs a 'file', or 'vertices' and 'faces'");
    if (source->is_animated && (!has_file || key_varies(context, &mesh_file_key)))
        return key_error(context,
                         key_given(context, &mesh_time_key) ? &mesh_time_key : &mesh_animation_key,
                         "only a mesh from one glTF file has animations");
    return TEMPERA_OK;
}

tempera_status mesh_source_load(item_context *context, mesh_source *out)
{
    out->bounds = BOX3_EMPTY;
    out->is_animated =
        key_given(context, &mesh_animation_key) || key_given(context, &mesh_time_key);
    bool lists_vary = false;
    TRY(check_keys(context, out, &lists_vary));
    if (lists_vary)
        return TEMPERA_OK;
    if (key_varies(context, &mesh_file_key))
        return load_visit_files(context, &mesh_file_key, visit_frame_file, out);
    if (key_given(context, &mesh_file_key)) {
        TRY(load_only_file(context, &out->loaded));
    } else {
        model *written;
        TRY(new_model(context, &written));
        TRY(mesh_read_lists(context, written));
        out->loaded = written;
    }
    out->bounds = out->loaded->bounds;
    load_note_faces(context, out->loaded->rest.face_count);
    return out->is_animated ? choose_animation(context, out) : TEMPERA_OK;
}

typedef struct {
    item_context *context;
    const mesh_source *source;
    const char *path; ///< Of this frame's file, if it varies.
    double time;
} frame_recipe;

/// Of an animated model, only `rest` is filled in: with the pose of the moment.
static tempera_status build_for_frame(const void *recipe, void *thing, size_t *face_count)
{
    const frame_recipe *wanted = recipe;
    item_context *context = wanted->context;
    model *built = thing;
    if (wanted->path) {
        TRY(read_model(context, describe_file(context, wanted->path), false, built));
    } else if (wanted->source->is_animated) {
        tempera_status status = model_animate(wanted->source->loaded, wanted->source->animation,
                                              wanted->time, &built->rest);
        if (status == TEMPERA_BAD_INPUT)
            return key_error(context, &mesh_animation_key,
                             "the animation moves a vertex to no finite place");
        TRY(status);
    } else {
        TRY(mesh_read_lists(context, built));
    }
    // The cache reckons memory in faces, and a face takes about as much as 16 pixels of a texture.
    *face_count = built->rest.face_count;
    for (size_t i = 0; i < built->textures.count; i++) {
        mipmap_level full = built->textures.items[i]->levels[0];
        *face_count += (size_t)full.width * (size_t)full.height / 16;
    }
    return TEMPERA_OK;
}

static double animation_time(item_context *context, const mesh_source *source)
{
    assert(source->loaded); // A model that varies from frame to frame is never animated.
    double time = key_number_or(context, &mesh_time_key, item_time(context));
    double duration = source->loaded->animations[source->animation].duration;
    return key_bool(context, &mesh_loop_key) && duration > 0 ? maths_mod(time, duration)
                                                             : maths_clamp(time, 0, duration);
}

const model_pose *mesh_source_pose(item_context *context, const mesh_source *source, box3 *bounds)
{
    static const cached_kind kind = {sizeof(model), build_for_frame, release_model};
    *bounds = source->bounds;
    if (source->loaded && !source->is_animated)
        return &source->loaded->rest;
    frame_recipe recipe = {context, source, .time = item_time(context)};
    if (source->is_animated)
        recipe.time = animation_time(context, source);
    else if (key_given(context, &mesh_file_key))
        recipe.path = key_path(context, &mesh_file_key);
    // The key is the item's source, and then the time or else the letters of the path.
    size_t letters = recipe.path ? strlen(recipe.path) : 0;
    double *numbers = item_take(context, 2 + letters, sizeof *numbers);
    if (!numbers)
        return NULL;
    numbers[0] = (double)(uintptr_t)source;
    numbers[1] = recipe.path ? 0 : recipe.time;
    for (size_t i = 0; i < letters; i++)
        numbers[2 + i] = (uint8_t)recipe.path[i];
    const model *built = item_cached(context, (cache_key){&kind, numbers, 2 + letters}, &recipe);
    if (built && bounds->low.x > bounds->high.x)
        *bounds = built->bounds;
    return built ? &built->rest : NULL;
}
