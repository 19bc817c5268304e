// A JSON Schema (draft 7) of scene files. It accepts every scene that loads; what only loading can
// judge, such as an expression or a key that `defaults` may supply, it lets pass.
//
// Jansson's packing and setting accept NULL and then fail, so a lack of memory rises to the top.
#include <jansson.h>
#include <stdio.h>
#include <string.h>

#include "base/json.h"
#include "scenes/expression/easing.h"
#include "scenes/help/catalogue.h"
#include "scenes/help/help.h"
#include "scenes/model/item_keys.h"
#include "scenes/model/scene_keys.h"

enum {
    LONGEST_LIST_NAME = 128
};

/// The list that an item stands in.
typedef struct {
    const item_family *const *families;
    json_t *definitions;
    const char *name;
    bool is_in_world;
} list_place;

/// Adds to an object, and takes both. NULL if either is NULL.
static json_t *with(json_t *object, const char *name, json_t *member)
{
    if (json_object_set_new(object, name, member) == 0)
        return object;
    json_decref(object);
    return NULL;
}

/// The same for an array.
static json_t *then(json_t *array, json_t *element)
{
    if (json_array_append_new(array, element) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *of_type(const char *name)
{
    return json_pack("{ss}", "type", name);
}

/// YAML's null is a key with nothing after it.
static json_t *or_nothing(const char *type)
{
    return json_pack("{s[ss]}", "type", type, "null");
}

/// In an expression, `true` and `false` are the numbers 1 and 0.
static json_t *or_truth(const char *type)
{
    return json_pack("{s[ss]}", "type", type, "boolean");
}

static json_t *defined(const char *name)
{
    return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

static json_t *defined_kind(const char *list, const item_kind *kind)
{
    return json_pack("{ss+++}", "$ref", "#/definitions/", list, ".", kind->name);
}

static json_t *either(json_t *first, json_t *second)
{
    return with(json_object(), "anyOf", then(then(json_array(), first), second));
}

static json_t *list_of(json_t *element)
{
    return with(of_type("array"), "items", element);
}

static json_t *one_or_list(json_t *element)
{
    return either(element, with(or_nothing("array"), "items", json_deep_copy(element)));
}

static json_t *closed_map(json_t *properties)
{
    json_t *map = with(or_nothing("object"), "properties", with(properties, "<<", json_object()));
    return with(map, "additionalProperties", json_false());
}

/// A word may be in any letter case, or hold fields. YAML makes booleans and numbers of some.
static json_t *one_of_words(const char *const *words)
{
    json_t *listed = json_array();
    for (; *words; words++) {
        json_t *scalar = json_loads(*words, JSON_DECODE_ANY, NULL);
        listed = then(listed, scalar ? scalar : json_string(*words));
    }
    return either(with(json_object(), "enum", listed),
                  json_pack("{ssss}", "type", "string", "pattern", "[A-Z{]"));
}

static json_t *literal_or_formula(json_t *literal)
{
    return either(literal, defined("formula"));
}

static json_t *number_schema(const key_spec *key)
{
    json_t *number = or_truth(key->type == KEY_INTEGER ? "integer" : "number");
    if (key->max > key->min)
        return with(with(number, "minimum", json_real(key->min)), "maximum", json_real(key->max));
    if (key->flags & (KEY_POSITIVE | KEY_NOT_NEGATIVE))
        return with(number, key->flags & KEY_POSITIVE ? "exclusiveMinimum" : "minimum",
                    json_integer(0));
    return number;
}

static json_t *vector_schema(int parts, bool spreads)
{
    json_t *vector = list_of(defined("number"));
    vector = with(with(vector, "minItems", json_integer(parts)), "maxItems", json_integer(parts));
    return literal_or_formula(spreads ? either(vector, or_truth("number")) : vector);
}

static json_t *keys_schema(const key_spec *const *keys, list_place place);
static bool define_list(list_place place, const item_kind *const *kinds);

static json_t *items_schema(const key_spec *key, list_place place)
{
    // Keys of one name may hold other kinds in the world than in the overlay.
    char name[LONGEST_LIST_NAME];
    snprintf(name, sizeof name, "%s-%s", place.name, key->name);
    if (key->kinds) {
        place = (list_place){place.families, place.definitions, name, false};
        if (!define_list(place, key->kinds))
            return NULL;
    }
    bool is_named = key == &scene_world_key || key == &scene_overlay_key;
    json_t *list = defined(is_named ? key->name : place.name);
    if (!(key->flags & KEY_SHORTHAND))
        return list;
    return either(list, json_pack("{ss++}", "$ref", "#/definitions/", place.name, "/items"));
}

static json_t *type_schema(const key_spec *key, list_place place);

static json_t *key_schema(const key_spec *key, list_place place)
{
    json_t *schema = type_schema(key, place);
    if (key->choices && key->type != KEY_CHOICE && key->type != KEY_CHOICES)
        schema = either(one_of_words(key->choices), schema);
    // Draft 7 ignores whatever stands beside a reference.
    if (json_object_get(schema, "$ref"))
        schema = with(json_object(), "allOf", then(json_array(), schema));
    return with(schema, "description",
                key->fallback ? json_sprintf("%s Default: %s", key->help, key->fallback)
                              : json_string(key->help));
}

static json_t *map_schema(const key_spec *key, list_place place)
{
    json_t *map = keys_schema(key->keys, place);
    return key->flags & KEY_SHORTHAND ? either(map, key_schema(key->keys[0], place)) : map;
}

static json_t *type_schema(const key_spec *key, list_place place)
{
    switch (key->type) {
    case KEY_NUMBER:
    case KEY_INTEGER:
    case KEY_TIME:
        return literal_or_formula(number_schema(key));
    case KEY_BOOL:
        return literal_or_formula(or_truth("number"));
    case KEY_VEC2:
    case KEY_VEC3:
        return vector_schema(key->type == KEY_VEC2 ? 2 : 3, key->flags & KEY_SPREADS);
    case KEY_COLOR:
        return key->keys ? either(defined("formula"), defined("gradient")) : defined("formula");
    case KEY_NUMBERS:
        return one_or_list(defined("number"));
    case KEY_POINTS2:
    case KEY_POINTS3:
        return literal_or_formula(list_of(vector_schema(key->type == KEY_POINTS2 ? 2 : 3, false)));
    case KEY_ROTATION:
        return one_or_list(defined("turn"));
    case KEY_STRING:
    case KEY_TEXT:
    case KEY_FILE:
        return defined("text");
    case KEY_STRINGS:
    case KEY_IDS:
        return one_or_list(defined("text"));
    case KEY_CHOICE:
        return one_of_words(key->choices);
    case KEY_CHOICES:
        return one_or_list(one_of_words(key->choices));
    case KEY_MAP:
        return map_schema(key, place);
    case KEY_MAPS:
        return one_or_list(map_schema(key, place));
    case KEY_TABLE:
        return with(or_nothing("object"), "additionalProperties", key_schema(key->keys[0], place));
    case KEY_ITEMS:
        return items_schema(key, place);
    case KEY_VALUE:
    case KEY_NODE:
        break;
    }
    return key == &scene_defaults_key ? defined("defaults") : json_object();
}

static json_t *keys_schema(const key_spec *const *keys, list_place place)
{
    json_t *properties = json_object();
    for (; *keys; keys++)
        properties = with(properties, (*keys)->name, key_schema(*keys, place));
    return closed_map(properties);
}

/// Defines LIST.KIND, and adds a reference to it to the choices of an item.
static json_t *with_kind(json_t *choices, const item_kind *kind, list_place place)
{
    const key_spec *keys[KIND_MAX_KEYS + 1];
    kind_keys(kind, place.is_in_world, keys);
    json_t *body = with(keys_schema(keys, place), "description", json_string(kind->help));
    json_t *name = json_sprintf("%s.%s", place.name, kind->name);
    bool is_defined = json_object_set_new(place.definitions, json_string_value(name), body) == 0;
    json_decref(name);
    return with(choices, kind->name, is_defined ? defined_kind(place.name, kind) : NULL);
}

static bool define_items(list_place place, json_t *choices)
{
    json_t *one = with(closed_map(choices), "minProperties", json_integer(1));
    one = with(with(one, "maxProperties", json_integer(1)), "type", json_string("object"));
    json_t *list = with(or_nothing("array"), "items", one);
    return json_object_set_new(place.definitions, place.name, list) == 0;
}

static bool define_list(list_place place, const item_kind *const *kinds)
{
    const item_kind *repeat = catalogue_kind_named(place.families, LIST_OVERLAY, "repeat");
    json_t *choices = with_kind(json_object(), repeat, place);
    for (; *kinds; kinds++)
        choices = with_kind(choices, *kinds, place);
    return define_items(place, choices);
}

static bool define_scene_list(const item_family *const *families, json_t *definitions,
                              scene_list list)
{
    list_place place = {families, definitions, catalogue_list_key(list)->name, list == LIST_WORLD};
    json_t *choices = json_object();
    const item_kind *kind;
    for (size_t i = 0; (kind = catalogue_kind_at(families, list, i)); i++)
        choices = with_kind(choices, kind, place);
    return define_items(place, choices);
}

/// Each kind's name, with its keys in any of the lists where it may stand.
static json_t *defaults_schema(json_t *definitions)
{
    json_t *properties = json_object(), *body;
    const char *name;
    json_object_foreach(definitions, name, body)
    {
        const char *dot = strchr(name, '.');
        if (!dot)
            continue;
        json_t *earlier = json_incref(json_object_get(properties, dot + 1));
        properties =
            with(properties, dot + 1, earlier ? either(earlier, defined(name)) : defined(name));
    }
    return closed_map(properties);
}

static json_t *value_definitions(void)
{
    json_t *keyframes = with(json_object(), "keys", of_type("object"));
    keyframes = closed_map(with(keyframes, "ease", one_of_words(easing_names)));
    keyframes = with(keyframes, "type", json_string("object"));
    keyframes = with(keyframes, "required", json_pack("[s]", "keys"));

    json_t *turn = with(json_object(), "axis", vector_schema(3, false));
    for (const char *const *name = WORDS("angle", "x", "y", "z"); *name; name++)
        turn = with(turn, *name, defined("number"));

    json_t *all = with(json_object(), "formula", either(of_type("string"), keyframes));
    all = with(all, "number", literal_or_formula(or_truth("number")));
    all = with(all, "text", json_pack("{s[ssss]}", "type", "string", "number", "boolean", "null"));
    return with(all, "turn", closed_map(turn));
}

static json_t *whole_schema(const item_family *const *families)
{
    json_t *definitions =
        with(value_definitions(), "gradient", keys_schema(gradient_keys, (list_place){0}));
    if (!define_scene_list(families, definitions, LIST_WORLD) ||
        !define_scene_list(families, definitions, LIST_OVERLAY)) {
        json_decref(definitions);
        return NULL;
    }
    json_t *schema = keys_schema(scene_keys, (list_place){families, definitions, "overlay", false});
    schema = with(schema, "$schema", json_string("http://json-schema.org/draft-07/schema#"));
    schema = with(schema, "title", json_string("A Tempera scene"));
    return with(schema, "definitions", with(definitions, "defaults", defaults_schema(definitions)));
}

tempera_status help_schema(const item_family *const *families, char **out)
{
    buffer text = {0};
    json_t *schema = whole_schema(families);
    json_append(&text, schema, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    json_decref(schema);
    buffer_append_text(&text, "\n");
    return catalogue_hand_over(&text, out);
}
