// Initializers of constant tables: rule(first), rule(first + 1) and so on, for a macro `rule`.
#pragma once

#define EACH_OF_4(rule, first) rule(first), rule((first) + 1), rule((first) + 2), rule((first) + 3)
#define EACH_OF_16(rule, first)                                                         \
    EACH_OF_4(rule, first), EACH_OF_4(rule, (first) + 4), EACH_OF_4(rule, (first) + 8), \
        EACH_OF_4(rule, (first) + 12)
#define EACH_OF_32(rule, first) EACH_OF_16(rule, first), EACH_OF_16(rule, (first) + 16)
#define EACH_OF_64(rule) EACH_OF_32(rule, 0), EACH_OF_32(rule, 32)
