// The schema must accept whatever loads. One key of each sort is given each of many values; the
// loader says which of them load, and Python's jsonschema judges those.
#include <tempera/scenes.h>

#include "scenes/help/catalogue.h"
#include "scenes/items/families.h"
#include "scenes/model/item_keys.h"
#include "scenes/model/scene_keys.h"
#include "tests/support/program.h"

TestSuite(schema, .init = enter_scratch_folder);

static const char *const VALUES[] = {"null",
                                     "true",
                                     "off",
                                     "0",
                                     "1",
                                     "2.0",
                                     "2.5",
                                     "-1",
                                     "''",
                                     "a",
                                     "red",
                                     "'1'",
                                     "1s",
                                     "t",
                                     "none",
                                     "[]",
                                     "{}",
                                     "[1]",
                                     "[1, 2]",
                                     "[true, '2']",
                                     "[1, 2, 3]",
                                     "[red, blue]",
                                     "[null]",
                                     "[[0, 0], [1, 0], [0, 1]]",
                                     "[[0, 0, 0], [1, 0, 0], [0, 1, 0]]",
                                     "[{}]",
                                     "{x: true}",
                                     "{a: null}",
                                     "{keys: {0s: 1}, ease: LINEAR}",
                                     "{keys: {0s: [1, 2]}}",
                                     "{keys: {0s: red}}"};

typedef struct {
    const key_spec *sorts[256];
    size_t sort_count;
    buffer loaded; ///< A scene on each line.
} trial;

static bool is_new_sort(trial *tried, const key_spec *key)
{
    for (size_t i = 0; i < tried->sort_count; i++) {
        const key_spec *known = tried->sorts[i];
        if (known->type == key->type && known->flags == key->flags &&
            !known->choices == !key->choices && known->keys == key->keys &&
            known->kinds == key->kinds && (known->max > known->min) == (key->max > key->min))
            return false;
    }
    cr_assert_lt(tried->sort_count, COUNT_OF(tried->sorts));
    tried->sorts[tried->sort_count++] = key;
    return true;
}

static void try_scene(trial *tried, const char *before, const char *key, const char *given,
                      const char *after)
{
    buffer text = {0};
    buffer_format(&text, "%s%s: %s%s", before, key, given, after);
    tempera_scene *scene;
    if (tempera_scene_load(&(tempera_scene_def){sizeof(tempera_scene_def), .text = text.bytes},
                           &scene, NULL) == TEMPERA_OK)
        buffer_format(&tried->loaded, "%s\n", text.bytes);
    tempera_scene_destroy(scene);
    buffer_free(&text);
}

static void try_keys(trial *tried, const key_spec *const *keys, const char *before,
                     const char *after)
{
    for (; *keys; keys++) {
        if (!is_new_sort(tried, *keys))
            continue;
        for (size_t i = 0; i < COUNT_OF(VALUES); i++)
            try_scene(tried, before, (*keys)->name, VALUES[i], after);
        if ((*keys)->choices)
            try_scene(tried, before, (*keys)->name, (*keys)->choices[0], after);
        if ((*keys)->keys)
            try_keys(tried, (*keys)->keys, format_text("%s%s: {", before, (*keys)->name),
                     format_text("}%s", after));
    }
}

static void try_kinds(trial *tried, scene_list list)
{
    const item_kind *kind;
    for (size_t i = 0; (kind = catalogue_kind_at(scene_families, list, i)); i++) {
        const key_spec *keys[KIND_MAX_KEYS + 1];
        kind_keys(kind, list == LIST_WORLD, keys);
        const char *example = kind->example ? kind->example : "{}";
        const char *before = format_text("{frames: 1, %s: [{", catalogue_list_key(list)->name);
        try_scene(tried, before, kind->name, example, "}]}");
        try_keys(tried, keys, format_text("%s%s: {<<: %s, ", before, kind->name, example), "}}]}");
    }
}

/// The scenes that Python's jsonschema refuses, of those in the files that the shell words name. A
/// .txt file holds a scene on each line.
static const char *refused_by_schema(const char *files)
{
    write_text("judge.py",
               "import json, sys, jsonschema, yaml\n"
               "schema = json.load(sys.stdin)\n"
               "jsonschema.Draft7Validator.check_schema(schema)\n"
               "judge = jsonschema.Draft7Validator(schema)\n"
               "for path in sys.argv[1:]:\n"
               "    file = open(path, encoding='utf-8')\n"
               "    for text in file if path.endswith('.txt') else [file.read()]:\n"
               "        scene = json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader)))\n"
               "        if not judge.is_valid(scene): print(text, end='')\n");
    return SHELL("tempera schema | /usr/bin/python3 judge.py %s", files).out;
}

Test(schema, accepts_all_that_loads)
{
    trial tried = {0};
    try_keys(&tried, scene_keys, "{", "}");
    try_kinds(&tried, LIST_OVERLAY);
    try_kinds(&tried, LIST_WORLD);
    for (size_t i = 0; i < COUNT_OF(VALUES); i++) {
        try_scene(&tried, "{", "overlay: [circle", VALUES[i], "]}");
        try_scene(&tried, "{", "overlay", VALUES[i], "}");
        try_scene(&tried, "{defaults: {", "text", VALUES[i], "}}");
    }
    cr_assert_gt(tried.loaded.size, 10000);
    write_text("scenes.txt", tried.loaded.bytes);
    buffer_free(&tried.loaded);
    const char *refused = refused_by_schema("scenes.txt");
    cr_assert_str_empty(refused, "%s", refused);
}

Test(schema, accepts_the_gallery)
{
    const char *refused =
        refused_by_schema(format_text("'%s'/*.yaml", project_path("scenes/gallery")));
    cr_assert_str_empty(refused, "%s", refused);
}

Test(schema, refuses_mistakes)
{
    const char *mistakes = "sise: [1, 2]\n"
                           "overlay: [circle: {radius: -1}]\n"
                           "world: [group: {items: [circle: {}]}]\n"
                           "camera: {projection: flat}\n"
                           "defaults: {text: {radius: 1}}\n"
                           "world: [box: {at: [1, 2]}]\n";
    write_text("scenes.txt", mistakes);
    cr_assert_str_eq(refused_by_schema("scenes.txt"), mistakes);
}
