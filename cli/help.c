#include "cli/arguments.h"
#include "cli/usage.h"

static tempera_status run_help(invocation *call)
{
    const command *which = call->operands.count ? command_named(call->operands.items[0]) : NULL;
    if (which)
        usage_print_command(which);
    else
        usage_print_program();
    return TEMPERA_OK;
}

const command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .summary = "explain a command",
    .description = "Explains a command.",
    .most_operands = 1,
    .run = run_help,
};
