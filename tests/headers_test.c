#include "tests/support/program.h"

Test(headers, declare_exactly_the_listed_symbols)
{
    SHELL(
        "cd '%s'; for layer in base collision renderer scenes jobs; do cat $layer/$layer.h; done | "
        "grep -v '^#' | tr '\\n' ' ' | grep -oP 'TEMPERA_API[^(]*\\b\\Ktempera_\\w+(?=\\()' | "
        "LC_ALL=C sort | diff tests/exported-symbols.txt -",
        project_path(""));
}
