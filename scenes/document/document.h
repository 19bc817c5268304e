// Reading YAML or JSON into a tree of nodes.
#pragma once
#include "base/arena.h"
#include "scenes/document/node.h"

enum {
    DOCUMENT_LARGEST_FILE = 32 << 20,
    DOCUMENT_NODE_WEIGHT = 8, ///< What a node weighs, besides one for each byte of its text.
    DOCUMENT_HEAVIEST = 40000000,
};

/// `source` holds the file's bytes, and is left holding text that messages can quote. It must
/// outlive the tree. After an error *root is NULL, unless the tree is still worth checking.
tempera_status document_parse(source_text *source, arena *pool, const node **root,
                              tempera_report *report);

/// The part of that which reads JSON, once it is text. JSON is not quite a part of the YAML that
/// libyaml reads: it has surrogate pairs, keys of any length and more characters in its strings.
/// It reports nothing, since what it refuses is then read as YAML.
tempera_status document_parse_json(const source_text *source, arena *pool, const node **root);
