#include "scenes/load/variables.h"

#include <string.h>

#include "base/sized.h"
#include "scenes/load/inputs.h"

enum {
    MAX_DIMENSIONS = 32,
    MAX_VALUES = 1 << 24, ///< In one array: its numbers, and the lists that hold them.
};

static bool fits(const tempera_array *given)
{
    double along = 1, values = 1;
    for (size_t i = 0; i < given->dimension_count; i++)
        values += along *= (double)given->shape[i];
    return values <= MAX_VALUES;
}

/// Takes the numbers of one list at `depth`, and counts them in *taken.
static bool nest(const tempera_array *given, size_t depth, size_t *taken, arena *pool, value *out)
{
    if (depth == given->dimension_count) {
        *out = value_number_or_gap(given->numbers[(*taken)++]);
        return true;
    }
    uint32_t count = (uint32_t)given->shape[depth];
    value *items = ARENA_NEW(pool, value, count);
    *out = value_list(items, count);
    for (uint32_t i = 0; items && i < count; i++)
        if (!nest(given, depth + 1, taken, pool, &items[i]))
            return false;
    return items;
}

static tempera_status check_array(const tempera_array *given, tempera_report *report)
{
    if (!given->name || !is_spelled_as_name(given->name))
        return report_error(
            report, NO_PLACE,
            "an array's name must be letters, digits and _, starting with a letter");
    if (!given->numbers || (given->dimension_count > 0 && !given->shape))
        return report_error(report, NO_PLACE, "the array '%s' has no numbers or no shape",
                            given->name);
    if (given->dimension_count > MAX_DIMENSIONS || !fits(given)) {
        report_error(report, NO_PLACE,
                     "the array '%s' passes the limit of %d dimensions or %d values", given->name,
                     MAX_DIMENSIONS, MAX_VALUES);
        return report_hint(report,
                           "save it as a .npy file, of which a frame reads only what it needs");
    }
    return TEMPERA_OK;
}

static tempera_status declare_array(loader *work, const tempera_array *given, name_scope *names)
{
    TRY(check_array(given, work->report));
    arena *pool = &work->scene->pool;
    size_t name_size = strlen(given->name), taken = 0;
    variable *made = ARENA_NEW(pool, variable, 1);
    const char *name = arena_copy(pool, given->name, name_size);
    value nested;
    TRY(status_of_memory(made && name && nest(given, 0, &taken, pool, &nested)));
    pool->settled = pool->total;
    inputs_mix(work, name, name_size);
    inputs_mix(work, given->shape, given->dimension_count * sizeof *given->shape);
    inputs_mix(work, given->numbers, taken * sizeof *given->numbers);
    *made = (variable){.known.name = name,
                       .state = VARIABLE_READY,
                       .signature = signature_mix(0, ++work->variable_serial),
                       .is_data = true};
    TRY(expression_of_value(pool, nested, NO_PLACE, &made->known.compiled));
    return status_of_memory(name_map_put(&names->variables, &work->pool, name, name_size, made));
}

tempera_status arrays_declare(loader *work, name_scope *names)
{
    const tempera_array *first = work->def->arrays;
    for (size_t i = 0; first && i < work->def->array_count; i++) {
        tempera_array given;
        TRY(definition_read(&given, sizeof given, (const char *)first + i * first->struct_size,
                            work->report));
        TRY(declare_array(work, &given, names));
    }
    return TEMPERA_OK;
}
