// Any text as an expression and as a string with fields, in which each short name varies.
#include "scenes/expression/expression.h"

#include "fuzz/fuzz.h"

static tempera_status resolve(void *host, const expression_name *name, expression_binding *out)
{
    (void)host;
    if (name->size == 1 && !name->is_function)
        *out = (expression_binding){BINDING_SLOT, .slot = (uint32_t)name->text[0] % 4};
    return TEMPERA_OK;
}

static void try_as(bool is_string, const uint8_t *bytes, size_t size)
{
    static const double slots[] = {0, 1.5, -3, 1e300};
    arena pool = {0};
    expression_compiler compiler = {.pool = &pool, .report = fuzz_begin(), .resolve = resolve};
    source_text source = {"expression", arena_copy(&pool, bytes, size), size, 0};
    source_place place = {&source, 1, 1};
    const expression *compiled;
    tempera_status status =
        is_string ? expression_compile_string(&compiler, source.text, size, place, STRING_MARKUP,
                                              &compiled)
                  : expression_compile(&compiler, source.text, size, place, &compiled);
    expression_context context = {.slots = slots, .scratch = &pool, .report = compiler.report};
    value result;
    if (status == TEMPERA_OK)
        status = expression_evaluate(compiled, &context, &result);
    double quick;
    if (status == TEMPERA_OK && result.type == VALUE_NUMBER)
        fuzz_require(expression_number(compiled, &context, &quick) == TEMPERA_OK &&
                     quick == result.number);
    arena_free(&pool);
    fuzz_end(status, compiler.report);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    try_as(false, bytes, size);
    try_as(true, bytes, size);
    return 0;
}
