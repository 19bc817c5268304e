#include "scenes/model/item_keys.h"

#include <assert.h>
#include <string.h>

#include "base/array.h"
#include "base/color_maps.h"
#include "base/utf8.h"
#include "scenes/model/layout_keys.h"

const key_spec gradient_colors_key = {"gradient", KEY_VALUE, KEY_REQUIRED,
                                      .choices = color_map_names,
                                      .help = "A list of colours, or the name of a colour map."};
const key_spec gradient_offsets_key = {
    "offsets", KEY_NUMBERS,
    .help = "Where each colour lies, from 0 to 1. By default they are evenly spaced."};
const key_spec gradient_angle_key = {
    "angle", KEY_NUMBER, .fallback = "0",
    .help = "Its direction across the item's box: 0 is left to right, and 90 top to bottom."};
const key_spec gradient_radial_key = {
    "radial", KEY_BOOL,
    .help = "Whether it runs outward from a centre; by default, if `center` or `radius` is given."};
const key_spec gradient_center_key = {"center", KEY_VEC2, .fallback = "[0.5, 0.5]",
                                      .help =
                                          "The centre, in fractions of the box from its top left."};
const key_spec gradient_radius_key = {
    "radius", KEY_NUMBER, KEY_NOT_NEGATIVE, "1",
    .help = "Where a radial one ends; 1 is half of the box's width and height away."};

const key_spec *const gradient_keys[] = {&gradient_colors_key,
                                         &gradient_offsets_key,
                                         &gradient_angle_key,
                                         &gradient_radial_key,
                                         &gradient_center_key,
                                         &gradient_radius_key,
                                         NULL};

const key_spec item_id_key = {"id", KEY_STRING, KEY_CONSTANT,
                              .help = "A name by which expressions and other items refer to it."};
const key_spec item_fill_key = {"fill", KEY_COLOR, .keys = gradient_keys,
                                .help = "The colour inside. A group's passes down to its items."};
const key_spec item_stroke_key = {"stroke", KEY_COLOR, .keys = gradient_keys,
                                  .help = "The colour of the outline. A group's passes down too."};
const key_spec item_stroke_width_key = {"stroke_width", KEY_NUMBER, KEY_NOT_NEGATIVE,
                                        .help = "The width of the outline, in pixels."};
const key_spec item_opacity_key = {
    "opacity", KEY_NUMBER, .fallback = "1",
    .help = "From 0 to 1. In the overlay, an item or group fades as one picture; in the world, a "
            "group's multiplies that of its items."};
const key_spec item_visible_key = {"visible", KEY_BOOL, .fallback = "true",
                                   .help = "Whether it is drawn."};
const key_spec item_start_key = {
    "start", KEY_TIME, .choices = WORDS("after"),
    .help = "When it appears; `after` is the end of the item before it, and `id.start` and "
            "`id.end` are an earlier item's. Its time counts from here."};
const key_spec item_duration_key = {"duration", KEY_TIME, KEY_POSITIVE,
                                    .help = "How long it exists."};
const key_spec item_fade_key = {"fade", KEY_TIME, KEY_NOT_NEGATIVE,
                                .help = "The time that it takes to come, and to go."};

const key_spec world_scale_key = {"scale", KEY_VEC3, KEY_SPREADS, "1",
                                  .help = "Stretches it along its own axes, first."};
const key_spec world_rotate_key = {
    "rotate", KEY_ROTATION,
    .help = "Then turns it about the fixed axes, in the order written: `{z: 30, x: 10}`, or a "
            "list, which also takes `{axis: [x, y, z], angle: a}`."};
const key_spec world_at_key = {"at", KEY_VEC3, .fallback = "[0, 0, 0]",
                               .help = "Then moves its origin here."};

const key_spec overlay_at_key = {"at", KEY_VEC2, .fallback = "[0, 0]",
                                 .help = "Where its origin is, in pixels."};
const key_spec overlay_angle_key = {"angle", KEY_NUMBER, .fallback = "0",
                                    .help = "Turns it about its origin: degrees, clockwise."};
const key_spec overlay_scale_key = {"scale", KEY_VEC2, KEY_SPREADS, "1",
                                    .help = "Magnifies it about its origin."};

const key_spec *const common_keys[] = {
    &item_id_key,
    &item_fill_key,
    &item_stroke_key,
    &item_stroke_width_key,
    &item_opacity_key,
    &item_visible_key,
    &item_start_key,
    &item_duration_key,
    &item_end_key,
    &item_fade_key,
    &item_enter_key,
    &item_exit_key,
    NULL,
};

const key_spec *const world_placement_keys[] = {&world_scale_key, &world_rotate_key,
                                                &world_matrix_key, &world_at_key, NULL};

const key_spec *key_named(const key_spec *const *keys, const char *name)
{
    for (; keys && *keys; keys++)
        if ((*keys)->name[0] == name[0] && strcmp((*keys)->name, name) == 0)
            return *keys;
    return NULL;
}

void kind_keys(const item_kind *kind, bool is_in_world, const key_spec *out[KIND_MAX_KEYS + 1])
{
    const key_spec *const *tables[] = {
        kind->keys, is_in_world ? world_placement_keys : overlay_common_keys, common_keys};
    size_t count = 0;
    out[0] = NULL;
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const key_spec *const *key = tables[i]; key && *key; key++) {
            if (key_named(out, (*key)->name))
                continue;
            assert(count < KIND_MAX_KEYS);
            out[count++] = *key;
            out[count] = NULL;
        }
    }
}

void words_append(buffer *out, const char *const *words)
{
    for (size_t i = 0; words[i]; i++)
        buffer_format(out, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
}

void words_offer(const char *const *words, suggestion *search)
{
    for (; words && *words; words++)
        suggestion_offer(search, *words);
}

int choice_spelled(const key_spec *key, const char *word)
{
    for (int i = 0; key->choices && key->choices[i]; i++)
        if (ascii_equal(word, key->choices[i]))
            return i;
    return KEY_NO_CHOICE;
}

tempera_status report_unknown_choice(const key_spec *key, const char *word, source_place place,
                                     tempera_report *report)
{
    report_error(report, place, "'%s' cannot be '%.*s'", key->name, quoted_size(word, strlen(word)),
                 word);
    suggestion search = suggestion_for(word, strlen(word));
    words_offer(key->choices, &search);
    if (suggestion_report(&search, report))
        return TEMPERA_BAD_INPUT;
    buffer words = {0};
    words_append(&words, key->choices);
    report_hint(report, "write %s%s", buffer_text(&words), key->keys ? ", or a map" : "");
    buffer_free(&words);
    return TEMPERA_BAD_INPUT;
}
