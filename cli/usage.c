#include "cli/usage.h"

#include <stdio.h>
#include <string.h>

enum {
    LINE_WIDTH = 80,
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

void usage_print_wrapped(const char *text, int column, int indent)
{
    // A label that reaches the text's column has the line to itself.
    bool starts_line = column > 0 && column + 2 > indent;
    for (bool is_first = true; *text; is_first = false) {
        int size = (int)strcspn(text, " \n");
        if (starts_line || (!is_first && column + 1 + size > LINE_WIDTH)) {
            putchar('\n');
            column = 0;
        }
        int gap = column < indent ? indent - column : column > 0;
        column += printf("%*s%.*s", gap, "", size, text);
        starts_line = text[size] == '\n';
        if (starts_line)
            putchar('\n');
        text += size + (text[size] != '\0');
    }
    putchar('\n');
}

static void print_examples(const char *command_name, const example *examples)
{
    if (examples)
        puts("\nExamples:");
    for (const example *each = examples; each && each->words; each++) {
        printf("  tempera %s%s%s\n", command_name, *command_name ? " " : "", each->words);
        usage_print_wrapped(each->meaning, 0, 6);
    }
}

void usage_print_program(void)
{
    printf("tempera: %s\n\nUsage: tempera COMMAND [ARGUMENTS]\n\nCommands:\n", program_summary);
    for (const command *const *each = commands; *each; each++)
        usage_print_wrapped((*each)->summary, printf("  %s", (*each)->name), COMMAND_HELP_COLUMN);
    print_examples("", program_examples);
    puts("\n'tempera COMMAND --help' lists a command's options, 'tempera help KIND' an item's\n"
         "keys, and 'tempera --version' prints the release.\n\nExit status:");
    usage_print_wrapped(program_exit_statuses, 0, 2);
}

static void print_option(const option *which)
{
    int column = which->letter ? printf("  -%c, ", which->letter) : printf("      ");
    column += printf("--%s", which->name);
    if (which->value)
        column += printf(" %s", which->value);
    usage_print_wrapped(which->help, column, OPTION_HELP_COLUMN);
}

void usage_print_command(const command *which)
{
    bool has_options = command_option(which, 0);
    printf("Usage: tempera %s%s%s%s\n\n", which->name, *which->operands ? " " : "", which->operands,
           has_options ? " [OPTIONS]" : "");
    usage_print_wrapped(which->description, 0, 0);
    if (has_options)
        puts("\nOptions:");
    const option *each;
    for (size_t i = 0; (each = command_option(which, i)); i++)
        print_option(each);
    print_examples(which->name, which->examples);
}
