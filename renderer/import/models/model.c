#include "renderer/import/models/model.h"

#include <string.h>

#include "base/file.h"
#include "base/status.h"
#include "renderer/import/models/gltf_rig.h"
#include "renderer/import/models/readers.h"

#define LFS_POINTER "version https://git-lfs"

typedef struct {
    const char *extension;
    tempera_status (*read)(model_reader *reader);
    bool names_files;
} model_format;

static const model_format FORMATS[] = {{"obj", obj_read, true},  {"stl", stl_read, false},
                                       {"ply", ply_read, true},  {"gltf", gltf_read, true},
                                       {"glb", gltf_read, true}, {"3mf", three_mf_read, false}};

static const model_format *format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (file_has_extension(path, FORMATS[i].extension))
            return &FORMATS[i];
    return NULL;
}

tempera_status model_check_name(const char *path, source_place named_at, tempera_report *report)
{
    if (format_of(path))
        return TEMPERA_OK;
    report_error(report, named_at, "'%s' is in no mesh format that Tempera reads", path);
    return report_hint(report, "export it as .glb, .gltf, .3mf, .obj, .stl or .ply");
}

static tempera_status finish(const model_reader *reader)
{
    model *read = reader->out;
    const char *cause = NULL;
    tempera_status status = pose_finish(&read->rest, read->crease_degrees, &cause);
    if (status == TEMPERA_BAD_INPUT)
        return model_error(reader, "%s", cause);
    TRY(status);
    read->bounds = pose_bounds(&read->rest);
    if (read->bounds.low.x > read->bounds.high.x)
        return model_error(reader, "the file holds no faces, lines or points");
    vec3 size = box3_size(read->bounds);
    return isfinite(vec3_dot(size, size)) ? TEMPERA_OK
                                          : model_error(reader, "the model's size is not finite");
}

tempera_status model_read(const model_file *file, model *out)
{
    TRY(model_check_name(file->source.name, NO_PLACE, file->report));
    const model_format *format = format_of(file->source.name);
    if (file->only_notes_inputs && !format->names_files)
        return TEMPERA_OK;
    out->crease_degrees = file->crease_degrees;
    model_reader reader = {.file = file, .out = out};
    if (file->source.size >= strlen(LFS_POINTER) &&
        memcmp(file->source.text, LFS_POINTER, strlen(LFS_POINTER)) == 0) {
        model_error(&reader, "this is only Git LFS's pointer to the model");
        return report_hint(file->report, "run `git lfs pull`");
    }
    tempera_status status = format->read(&reader);
    ARRAY_FREE(&reader.texture_files);
    arena_free(&reader.scratch);
    TRY(status);
    return file->only_notes_inputs ? TEMPERA_OK : finish(&reader);
}

tempera_status model_animate(const model *read, uint32_t animation, double time, model_pose *out)
{
    const char *cause;
    TRY(gltf_pose(read->rig, &read->rig->animations[animation], time, out));
    return pose_finish(out, read->crease_degrees, &cause);
}

void model_free(model *read)
{
    model_pose_free(&read->rest);
    for (size_t i = 0; i < read->textures.count; i++)
        free(read->textures.items[i]);
    ARRAY_FREE(&read->textures);
    gltf_rig_destroy(read->rig);
    *read = (model){0};
}
