#include "scenes/items/common/text_keys.h"

#include "base/file.h"
#include "renderer/text/font/face.h"
#include "renderer/text/font/names.h"
#include "scenes/load/loading.h"

enum {
    MAX_FONTS = 32, ///< In one list.
    LAST_FACE = 0xFFFF,
};

static const key_spec name_key = {
    "name", KEY_FILE, KEY_REQUIRED,
    .help = "A TrueType or OpenType file; `sans`, `serif`, `mono` or `Latin Modern`, which are "
            "built in; or the name of an installed family."};
static const key_spec face_key = {
    "face",   KEY_INTEGER,      .fallback = "0",
    .min = 0, .max = LAST_FACE, .help = "Which font of a collection (.ttc), counted from 0."};
static const key_spec weight_key = {
    "weight", KEY_INTEGER, .min = 1, .max = WEIGHT_HEAVIEST,
    .help = "The weight that this font has in regular text, instead of 400."};

const key_spec text_font_key = {
    "font", KEY_MAPS, KEY_SHORTHAND | KEY_CONSTANT, .keys = KEYS(&name_key, &face_key, &weight_key),
    .help = "A font's file or family, or a list of them to try in turn for each character. The "
            "default, DejaVu Sans, is built in."};

static tempera_status read_file(item_context *entry, const char *path, font_family *out)
{
    font_source *source = ARENA_NEW(load_arena(entry), font_source, 1);
    TRY(status_of_memory(source));
    TRY(load_note_input(entry, path));
    *out = (font_family){source, .count = 1};
    return font_source_read(path, (uint32_t)key_integer(entry, &face_key),
                            key_place(entry, &name_key), load_arena(entry), source,
                            item_report(entry));
}

static void release_installed(void *fonts)
{
    installed_fonts_destroy(fonts);
}

static tempera_status list_installed(item_context *context, const installed_fonts **out)
{
    void **shared = load_shared(context, &weight_key, "installed");
    if (!shared)
        return TEMPERA_NO_MEMORY;
    if (!*shared) {
        installed_fonts *fonts;
        TRY(installed_fonts_create(&fonts));
        TRY(load_on_release(context, release_installed, fonts));
        *shared = fonts;
    }
    *out = *shared;
    return TEMPERA_OK;
}

/// The family has no faces if it is not installed.
static tempera_status find_family(item_context *entry, const char *name, font_family *out)
{
    const font_family *built_in = font_built_in_named(name);
    if (built_in) {
        *out = *built_in;
        return TEMPERA_OK;
    }
    const installed_fonts *fonts;
    TRY(list_installed(entry, &fonts));
    TRY(installed_family(fonts, name, load_arena(entry), out));
    for (uint32_t i = 0; i < out->count; i++)
        TRY(load_note_input(entry, out->faces[i].path));
    return TEMPERA_OK;
}

/// Tells one entry of a list from another.
static void append_label(item_context *entry, buffer *out)
{
    buffer_format(out, "%d %d %s\n", key_integer(entry, &face_key), key_integer(entry, &weight_key),
                  key_string(entry, &name_key));
}

/// The place that the scene shares for the entries from `first` up to `end`.
static void **shared_for(item_context *context, const void *owner, uint32_t first, uint32_t end)
{
    buffer label = {0};
    for (uint32_t i = first; i < end; i++) {
        item_context entry = key_map_at(context, &text_font_key, i);
        append_label(&entry, &label);
    }
    bool is_whole = item_fail(context, buffer_status(&label)) == TEMPERA_OK;
    void **shared = is_whole ? load_shared(context, owner, buffer_text(&label)) : NULL;
    buffer_free(&label);
    return shared;
}

static tempera_status load_family(item_context *context, uint32_t index, font_family *out)
{
    item_context entry = key_map_at(context, &text_font_key, index);
    const char *path = key_string(&entry, &name_key);
    void **shared = shared_for(context, &name_key, index, index + 1);
    if (!shared)
        return item_status(context);
    if (!*shared) {
        bool is_file = font_name_is_file(key_node(&entry, &name_key)->text, path);
        TRY(is_file ? read_file(&entry, path, out) : find_family(&entry, file_name(path), out));
        out->weight = (uint32_t)key_integer(&entry, &weight_key);
        *shared = arena_copy(load_arena(context), out, sizeof *out);
        TRY(status_of_memory(*shared));
    }
    *out = *(const font_family *)*shared;
    return TEMPERA_OK;
}

/// A missing font is only a warning if the list names another that can be used.
static tempera_status report_missing(item_context *context, uint32_t index, bool is_error)
{
    item_context entry = key_map_at(context, &text_font_key, index);
    const char *name = file_name(key_string(&entry, &name_key));
    const installed_fonts *fonts;
    TRY(list_installed(context, &fonts));
    return font_report_missing(fonts, name, is_error, key_place(&entry, &name_key),
                               item_report(context));
}

static tempera_status load_list(item_context *context, uint32_t count, font_list *out)
{
    font_family *families = ARENA_NEW(load_arena(context), font_family, count);
    TRY(status_of_memory(families));
    *out = (font_list){families, 0};
    bool is_missing[MAX_FONTS];
    for (uint32_t i = 0; i < count; i++) {
        TRY(load_family(context, i, &families[out->count]));
        is_missing[i] = !families[out->count].count;
        out->count += !is_missing[i];
    }
    for (uint32_t i = 0; i < count; i++)
        if (is_missing[i])
            TRY(report_missing(context, i, !out->count));
    return TEMPERA_OK;
}

tempera_status text_font_load(item_context *context, const void **font)
{
    *font = NULL;
    uint32_t count = key_count(context, &text_font_key);
    if (count > MAX_FONTS)
        return key_error(context, &text_font_key, "'font' lists %u fonts, past the limit of %d",
                         count, MAX_FONTS);
    // Items with the same fonts share one list, and so their shaped words.
    void **shared = count ? shared_for(context, &text_font_key, 0, count) : NULL;
    if (!shared)
        return item_status(context);
    if (!*shared) {
        font_list list;
        TRY(load_list(context, count, &list));
        *shared = arena_copy(load_arena(context), &list, sizeof list);
    }
    *font = *shared;
    return status_of_memory(*font);
}
