// Clocks, and timing other programs.
#pragma once
#include <tempera/base.h>

/// Ends the benchmark with a message unless the condition holds.
void require(bool holds, const char *failure);
void require_ok(tempera_status status);

/// Whether a row's name holds one of the words, or there are none. They end with NULL.
bool is_chosen(const char *name, char *const *words);

double cpu_seconds(void);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    double cpu, wall; ///< Seconds.
    double peak_mib;
} process_cost;

/// The absolute path of the program that was built with the benchmark at `own_path`.
const char *program_beside(const char *own_path);

/// The least of each figure over some runs of a program found on PATH. `words` ends with NULL.
process_cost cost_of_command(int runs, const char *const *words);
