// The text of --help, from the command tables.
#pragma once
#include "cli/command.h"

extern const char program_summary[], program_exit_statuses[];

/// Each is a whole command line after "tempera".
extern const example program_examples[];

tempera_status usage_print_program(void);
tempera_status usage_print_command(const command *which);
