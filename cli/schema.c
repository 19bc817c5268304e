#include <tempera/scenes.h>

#include "base/status.h"
#include "cli/arguments.h"
#include "cli/console.h"

static tempera_status run_schema(invocation *call)
{
    (void)call;
    char *text;
    TRY(tempera_scene_schema(&text));
    return console_print_text(text);
}

static const example examples[] = {
    {"> tempera.schema.json", "then start a scene with the line "
                              "# yaml-language-server: $schema=tempera.schema.json"},
    {0},
};

const command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "print a JSON Schema of scene files, for editors",
    .description = "Prints a JSON Schema, with which an editor completes and explains a scene's "
                   "keys. It comes from the tables that validate scenes.",
    .examples = examples,
    .run = run_schema,
};
