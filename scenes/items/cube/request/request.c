#include "scenes/items/cube/request/request.h"

#include <string.h>

#include "base/utf8.h"
#include "scenes/items/cube/figure/keys.h"

const key_spec cube_url_option = {"url", .type = KEY_STRING};
const key_spec cube_picture_option = {"size", .type = KEY_STRING};
const key_spec cube_background_option = {"background", .type = KEY_COLOR};
const key_spec cube_fps_option = {"fps", .type = KEY_NUMBER};
const key_spec cube_azimuth_option = {"azimuth", .type = KEY_NUMBER};
const key_spec cube_elevation_option = {"elevation", .type = KEY_NUMBER};
const key_spec cube_unlit_option = {"unlit", .type = KEY_BOOL};

/// These are looked up before the cube's keys, so `size` means the picture's and not the cube's
/// edge.
static const key_spec *const scene_options[] = {
    &cube_url_option,     &cube_picture_option,   &cube_background_option, &cube_fps_option,
    &cube_azimuth_option, &cube_elevation_option, &cube_unlit_option,      NULL,
};

static const key_spec *const *const option_tables[] = {scene_options, cube_keys};

static bool spells(const char *typed, const char *name)
{
    for (typed += strspn(typed, "-"); *typed && *name; typed++, name++)
        if (*name == '_' ? !strchr("_- ", *typed) : ascii_lower(*typed) != *name)
            return false;
    return *typed == *name;
}

const key_spec *cube_option_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(option_tables); i++)
        for (const key_spec *const *key = option_tables[i]; *key; key++)
            if (spells(name, (*key)->name))
                return *key;
    return NULL;
}

void cube_options_offer(suggestion *search)
{
    for (size_t i = 0; i < COUNT_OF(option_tables); i++)
        for (const key_spec *const *key = option_tables[i]; *key; key++)
            suggestion_offer(search, (*key)->name);
}

static size_t index_of(const cube_request *request, const key_spec *key)
{
    size_t index = 0;
    while (index < request->count && request->options[index].key != key)
        index++;
    return index;
}

tempera_status cube_request_set(cube_request *request, const key_spec *key, const char *text)
{
    size_t index = index_of(request, key);
    const char *kept = arena_copy_text(&request->pool, text);
    if (!kept || index == CUBE_MAX_OPTIONS)
        return TEMPERA_NO_MEMORY;
    request->options[index] = (cube_option){key, kept};
    request->count += index == request->count;
    return TEMPERA_OK;
}

tempera_status cube_request_take(cube_request *request, const key_spec *key, buffer *text)
{
    TRY(buffer_status(text));
    TRY(cube_request_set(request, key, buffer_text(text)));
    buffer_clear(text);
    return TEMPERA_OK;
}

const char *cube_request_get(const cube_request *request, const key_spec *key)
{
    size_t index = index_of(request, key);
    return index < request->count ? request->options[index].value : NULL;
}
