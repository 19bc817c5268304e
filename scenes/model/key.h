// What may be written under a key. Each key is one const object: tables list its address, getters
// take that address, and validation, help, the schema and the reference are all made from it.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct item_kind item_kind;
typedef struct key_spec key_spec;

/// Each names its getter, in "scenes/eval/keys.h".
typedef enum {
    KEY_NUMBER,   ///< key_number
    KEY_INTEGER,  ///< key_integer
    KEY_BOOL,     ///< key_bool
    KEY_TIME,     ///< key_number, in seconds: `4s`, `500ms` or bare. Always constant.
    KEY_VEC2,     ///< key_vec2
    KEY_VEC3,     ///< key_vec3
    KEY_COLOR,    ///< key_color; and key_gradient, if its `keys` are gradient_keys.
    KEY_NUMBERS,  ///< key_numbers: a list of any length, or one number.
    KEY_POINTS2,  ///< key_points2
    KEY_POINTS3,  ///< key_points3
    KEY_VALUE,    ///< key_value: an expression of any type.
    KEY_ROTATION, ///< key_rotation: `{z: 30, x: 10}` or its list form.
    KEY_STRING,   ///< key_string: literal but for its fields.
    KEY_TEXT,     ///< key_string: the same, with scripts, spans and formulas.
    KEY_STRINGS,  ///< key_value, a list of strings: a list of KEY_STRINGs, or one.
    KEY_FILE,     ///< load_file. Always constant.
    KEY_CHOICE,   ///< key_choice: one of `choices`, in any letter case; may hold fields.
    KEY_CHOICES,  ///< key_choices: a list of `choices`, or one. Always constant.
    KEY_IDS,      ///< key_items, but not while loading: a list of ids, or one.
    KEY_MAP,      ///< key_map: a map of `keys`.
    KEY_MAPS,     ///< key_count and key_map_at: a list of maps of `keys`, or one.
    KEY_TABLE,    ///< Any names, each with a `keys[0]`.
    KEY_ITEMS,    ///< key_items: items of `kinds`, with `repeat` unrolled. Their owner draws them.
    KEY_NODE,     ///< key_node: YAML as written, for the kind to read. The last resort.
} key_type;

typedef enum {
    KEY_REQUIRED = 1 << 0,
    KEY_CONSTANT = 1 << 1,     ///< May not vary, so `load` can read it. Passes down into maps.
    KEY_NOT_NEGATIVE = 1 << 2, ///< For a number, or each number of a vector or list.
    KEY_POSITIVE = 1 << 3,
    KEY_SPREADS = 1 << 4,   ///< For a vector: one number stands for all of its parts.
    KEY_SHORTHAND = 1 << 5, ///< For a map: anything that is no map stands for its first key.
                            ///< For items: one item stands for a list of it.
    KEY_DEFERRED = 1 << 6,  ///< The framework reads its YAML later, with more names in scope.
    KEY_PER_FRAME = 1 << 7, ///< For a KEY_FILE: its name may vary. See key_path.
    KEY_TARGET = 1 << 8,    ///< For a KEY_VALUE: a bare name is an id. See key_target.
    KEY_MARKUP = 1 << 9,    ///< For KEY_STRINGS: each is a KEY_TEXT.
    KEY_GAPS = 1 << 10,     ///< A result that is not finite is no error but a gap, read as NaN.
    KEY_TEX = 1 << 11,      ///< For KEY_TEXT: all of it is a formula.
    KEY_NAMES = 1 << 12,    ///< For KEY_VALUE: a list of strings and lists of numbers.
    KEY_AXIS = 1 << 13,     ///< For KEY_VEC3: `x`, `-y`, `+z` and the like are directions too.
} key_flag;

enum {
    KEY_NO_CHOICE = -1
};

struct key_spec {
    const char *name;
    key_type type;
    uint32_t flags;
    /// The default, as constant YAML: "1", "[0, 0]", "0.4s", "[contact]". With none, the getter
    /// gives zero, and `help` should say what happens.
    const char *fallback;
    const char *help; ///< One or two whole sentences.
    /// If max > min, the range of each number; for KEY_POINTS*, `min` is the fewest points.
    double min, max;
    /// On other types than KEY_CHOICE(S): words allowed instead of a value, as in `walls: none`.
    /// Ask key_choice first.
    const char *const *choices;
    /// Extra names for its expressions, such as u and v; see item_set_local.
    const char *const *locals;
    const key_spec *const *keys;
    const item_kind *const *kinds;
};

// Tables end with NULL. To share a group of keys, make a macro that lists their addresses.
#define KEYS(...) ((const key_spec *const[]){__VA_ARGS__, NULL})
#define KINDS(...) ((const item_kind *const[]){__VA_ARGS__, NULL})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/// An overlay kind that lists these is placed by them, through item_placement. World kinds take
/// `scale`, `rotate` and `at` without asking, and all kinds take `id`, `fill`, `stroke`,
/// `stroke_width`, `opacity`, `visible` and the keys of a span.
extern const key_spec overlay_at_key, overlay_angle_key, overlay_scale_key;
#define OVERLAY_PLACEMENT_KEYS &overlay_at_key, &overlay_angle_key, &overlay_scale_key
