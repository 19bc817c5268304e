// The manual page, from the command tables.
#pragma once
#include <tempera/base.h>

tempera_status manual_print(void);
