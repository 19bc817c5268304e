// The text of --help, from the command tables.
#pragma once
#include "cli/command.h"

extern const char program_summary[], program_exit_statuses[];

/// Each is a whole command line after "tempera".
extern const example program_examples[];

/// Goes on from `column` and ends the line. Lines start at `indent`.
void usage_print_wrapped(const char *text, int column, int indent);

void usage_print_program(void);
void usage_print_command(const command *which);
