// Files built into the program, so that nothing is looked up at run time.
#pragma once
#include <stddef.h>

/// Defines `name`, the file's bytes followed by a zero byte. Use it at file scope.
#define EMBED_FILE(name, path)                               \
    __asm__(".pushsection .rodata\n"                         \
            ".balign 16\n"                                   \
            ".globl " #name ", " #name "_end\n"              \
            ".hidden " #name ", " #name "_end\n" #name ":\n" \
            ".incbin \"" path "\"\n" #name "_end:\n"         \
            ".byte 0\n"                                      \
            ".popsection");                                  \
    extern const char(name)[], name##_end[]

#define EMBEDDED_SIZE(name) ((size_t)(name##_end - (name)))
