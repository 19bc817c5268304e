#include "cli/usage.h"

#include "base/wrap.h"
#include "cli/console.h"

enum {
    MEANING_COLUMN = 6,
    OPTION_HELP_COLUMN = 26,
    COMMAND_HELP_COLUMN = 14,
};

const char program_summary[] = "draw scene files as pictures and animations";
const char program_exit_statuses[] =
    "0 done, 1 check found a difference, 2 bad input or usage, 3 the system failed (disk, "
    "permissions, a missing ffmpeg).";

const example program_examples[] = {
    {"new showcase", "write showcase.yaml, a scene to start from"},
    {"render showcase.yaml", "draw its frames into out/showcase/"},
    {"render showcase.yaml -o loop.mp4", "or into a video"},
    {"watch showcase.yaml", "draw it again on every save"},
    {"cube \"R U R' U'\" -o trigger.png", "draw a cube with no scene file"},
    {0},
};

static void append_examples(buffer *out, const char *command_name, const example *examples)
{
    if (examples)
        buffer_append_text(out, "\nExamples:\n");
    for (const example *each = examples; each && each->words; each++) {
        buffer_format(out, "  tempera %s%s%s\n", command_name,
                      *command_name && *each->words ? " " : "", each->words);
        wrap_append(out, each->meaning, MEANING_COLUMN);
    }
}

tempera_status usage_print_program(void)
{
    buffer text = {0};
    buffer_format(&text, "tempera: %s\n\nUsage: tempera COMMAND [ARGUMENTS]\n\nCommands:\n",
                  program_summary);
    for (const command *const *each = commands; *each; each++) {
        buffer_format(&text, "  %s", (*each)->name);
        wrap_append(&text, (*each)->summary, COMMAND_HELP_COLUMN);
    }
    append_examples(&text, "", program_examples);
    buffer_append_text(
        &text, "\n'tempera COMMAND --help' lists a command's options, 'tempera help KIND' an "
               "item's\nkeys, and 'tempera --version' prints the release.\n\nExit status:\n");
    wrap_append(&text, program_exit_statuses, 2);
    return console_print_result(&text);
}

static void append_option(buffer *out, const option *which)
{
    if (which->letter)
        buffer_format(out, "  -%c, --%s", which->letter, which->name);
    else
        buffer_format(out, "      --%s", which->name);
    if (which->value)
        buffer_format(out, " %s", which->value);
    wrap_append(out, which->help, OPTION_HELP_COLUMN);
}

tempera_status usage_print_command(const command *which)
{
    buffer text = {0};
    bool has_options = command_option(which, 0);
    buffer_format(&text, "Usage: tempera %s%s%s%s\n\n", which->name, *which->operands ? " " : "",
                  which->operands, has_options ? " [OPTIONS]" : "");
    wrap_append(&text, which->description, 0);
    if (has_options)
        buffer_append_text(&text, "\nOptions:\n");
    const option *each;
    for (size_t i = 0; (each = command_option(which, i)); i++)
        append_option(&text, each);
    append_examples(&text, which->name, which->examples);
    return console_print_result(&text);
}
