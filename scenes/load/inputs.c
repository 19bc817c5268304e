#include "scenes/load/inputs.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/fingerprint.h"
#include "base/number.h"
#include "scenes/document/document.h"
#include "scenes/document/hints.h"
#include "scenes/eval/keys.h"
#include "scenes/model/scene_keys.h"

void inputs_mix(loader *work, const void *bytes, size_t size)
{
    // The size comes first, so that bytes that move from one input to the next are a change.
    uint64_t sized = fingerprint_add(work->scene->fingerprint, &size, sizeof size);
    work->scene->fingerprint = fingerprint_add(sized, bytes, size);
}

static tempera_status announce(loader *work, const char *path)
{
    size_t size = strlen(path);
    if (name_map_find(&work->inputs, path, size))
        return TEMPERA_OK;
    tempera_scene *scene = work->scene;
    char *kept = arena_copy(&scene->pool, path, size);
    path_list *input = ARENA_NEW(&scene->pool, path_list, 1);
    TRY(status_of_memory(kept && input &&
                         name_map_put(&work->inputs, &work->pool, kept, size, kept)));
    *input = (path_list){kept, scene->inputs};
    scene->inputs = input;
    if (work->def->on_input)
        work->def->on_input(work->def->user, path);
    return TEMPERA_OK;
}

tempera_status inputs_note(loader *work, const char *path)
{
    TRY(announce(work, path));
    // A pipe can be read only once, and a missing file is for its reader to report.
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISREG(about.st_mode))
        return TEMPERA_OK;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return TEMPERA_OK;
    char block[1 << 15];
    for (ssize_t size; (size = read(descriptor, block, sizeof block)) > 0;)
        inputs_mix(work, block, (size_t)size);
    close(descriptor);
    return TEMPERA_OK;
}

tempera_status inputs_read(loader *work, const char *path, size_t limit, source_place named_at,
                           buffer *out)
{
    TRY(announce(work, path));
    TRY(file_read(path, limit, named_at, out, work->report));
    inputs_mix(work, buffer_text(out), out->size);
    return TEMPERA_OK;
}

source_text *inputs_keep_text(loader *work, const char *name, const char *text, size_t size)
{
    arena *pool = &work->scene->pool;
    source_text source = {arena_copy_text(pool, name), arena_copy(pool, text, size), size, 0};
    return source.name && source.text ? arena_copy(pool, &source, sizeof source) : NULL;
}

const char *inputs_path(loader *work, const char *holder, const char *name)
{
    buffer path = {0};
    file_path_beside(&path, holder, name);
    return buffer_keep(&path, &work->scene->pool);
}

static tempera_status check_version(loader *work, const node *scene)
{
    const node *given = node_find(scene, scene_version_key.name);
    double version = 0;
    if (!given || given->type != NODE_SCALAR ||
        !number_parse(given->text, given->count, &version) || version <= SCENE_FORMAT_VERSION)
        return TEMPERA_OK;
    report_error(work->report, given->place,
                 "this scene has format version %.*s, but this release reads up to version %d",
                 quoted_size(given->text, given->count), given->text, SCENE_FORMAT_VERSION);
    return report_hint(work->report, "use a newer release of Tempera");
}

/// Gathers every id written in the file, so that a var such as `cue.at` can be told from the text
/// `teapot.obj` before any item is made.
static tempera_status collect_ids(loader *work, const node *tree)
{
    const node *id = node_find(tree, "id");
    size_t size = id && id->type == NODE_SCALAR ? strcspn(id->text, "{") : 0;
    if (size)
        TRY(status_of_memory(name_map_put(&work->written_ids, &work->pool, id->text, size, work)));
    for (uint32_t i = 0; tree->type != NODE_SCALAR && i < tree->count; i++)
        TRY(collect_ids(work, tree->type == NODE_MAP ? tree->entries[i].content : tree->items[i]));
    return TEMPERA_OK;
}

tempera_status inputs_parse_scene(loader *work, const char *name, const char *text, size_t size,
                                  const node **out)
{
    source_text *source = inputs_keep_text(work, name, text, size);
    TRY(status_of_memory(source));
    const node *root;
    tempera_status status = document_parse(source, &work->scene->pool, &root, work->report);
    if (!root)
        return status;
    TRY(loader_go_on(work, status));
    if (node_is_empty(root)) {
        report_error(work->report, (source_place){.source = source}, "the scene is empty");
        return report_hint(work->report, "if a blank picture is meant, write {}");
    }
    if (root->type != NODE_MAP) {
        if (lacks_space_after_colon(root))
            return report_missing_space(root->place, work->report);
        report_error(work->report, root->place, "a scene is a map of keys, but this is %s",
                     node_description(root));
        return report_hint(work->report, "items are listed under 'world:' or 'overlay:'");
    }
    TRY(check_version(work, root));
    TRY(collect_ids(work, root));
    *out = root;
    return TEMPERA_OK;
}

tempera_status inputs_read_scene(loader *work, const char *path, source_place named_at,
                                 const node **out)
{
    const node **known = name_map_find(&work->documents, path, strlen(path));
    if (known) {
        *out = *known;
        return *known ? TEMPERA_OK : TEMPERA_BAD_INPUT;
    }
    known = ARENA_NEW(&work->pool, const node *, 1);
    TRY(status_of_memory(known &&
                         name_map_put(&work->documents, &work->pool, path, strlen(path), known)));
    buffer text = {0};
    tempera_status status = inputs_read(work, path, DOCUMENT_LARGEST_FILE, named_at, &text);
    if (status == TEMPERA_OK)
        status = inputs_parse_scene(work, path, buffer_text(&text), text.size, known);
    buffer_free(&text);
    *out = *known;
    return status;
}

/// An error in a name is left for whoever draws that frame.
static tempera_status note_sequence(loader *work, const file_sequence *sequence, frame_state *frame)
{
    name_map seen = {0};
    for (int32_t number = 0; number < work->scene->frame_count; number++) {
        frame_begin(frame, number, NULL);
        item_context then = frame_context(frame, sequence->holder);
        const char *path = item_exists(&then) ? key_path(&then, sequence->key) : "";
        TRY(status_of_memory(item_status(&then) != TEMPERA_NO_MEMORY));
        size_t size = strlen(path);
        if (!size || name_map_find(&seen, path, size))
            continue;
        char *kept = arena_copy(&work->pool, path, size);
        TRY(status_of_memory(kept && name_map_put(&seen, &work->pool, kept, size, kept)));
        TRY(inputs_note(work, kept));
        item_context loading = loader_context(work, sequence->holder);
        TRY(sequence->visit(&loading, kept, sequence->data));
    }
    return TEMPERA_OK;
}

tempera_status inputs_note_sequences(loader *work)
{
    frame_state frame = {.scene = work->scene};
    tempera_status status = TEMPERA_OK;
    for (const file_sequence *at = work->sequences; at && status == TEMPERA_OK; at = at->next)
        status = note_sequence(work, at, &frame);
    frame_free(&frame);
    return status;
}

tempera_status inputs_on_release(loader *work, void (*release)(void *thing), void *thing)
{
    tempera_scene *scene = work->scene;
    scene_release *cleanup = ARENA_NEW(&scene->pool, scene_release, 1);
    if (!cleanup) {
        release(thing);
        return TEMPERA_NO_MEMORY;
    }
    *cleanup = (scene_release){scene->releases, release, thing};
    scene->releases = cleanup;
    return TEMPERA_OK;
}
