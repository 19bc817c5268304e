// The script that completes commands in bash, from the command tables.
#pragma once
#include <tempera/base.h>

tempera_status completion_print(void);
