#include "scenes/cube/figure/loader.h"

#include "base/utf8.h"
#include "scenes/expression/color_names.h"
#include "scenes/load/loading.h"

enum {
    MOST_WORK = 100000000 ///< Stickers times moves: about a second.
};

tempera_status cube_loader_spend(const cube_loader *loader, size_t stickers)
{
    void **shared = load_shared(loader->context, cube_keys, "work");
    if (shared && !*shared)
        *shared = ARENA_NEW(load_arena(loader->context), uint64_t, 1);
    if (!shared || !*shared)
        return TEMPERA_NO_MEMORY;
    uint64_t *spent = *shared;
    *spent += stickers;
    if (*spent <= MOST_WORK)
        return TEMPERA_OK;
    report_fault(item_report(loader->context), item_place(loader->context->item),
                 "the scene's cubes are past the limit of %d stickers times moves", MOST_WORK);
    return report_mend(item_report(loader->context), "use fewer cubes, layers or moves");
}

tempera_status cube_read_color(cube_reader *reader, tempera_color *out)
{
    const char *start = reader->at;
    cube_take(reader, "#");
    while (reader->at < reader->end &&
           (ascii_is_letter(*reader->at) || ascii_is_digit(*reader->at)))
        reader->at++;
    size_t size = (size_t)(reader->at - start);
    if (size == 0)
        return cube_expected(reader, "a colour");
    if (color_parse(start, size, out))
        return TEMPERA_OK;
    report_fault(reader->report, cube_place(reader, start), "'%.*s' is not a colour",
                 quoted_size(start, size), start);
    suggestion search = suggestion_for(start, size);
    color_offer_names(&search);
    if (!suggestion_report(&search, reader->report))
        report_mend(reader->report, "write a name such as gold, or digits such as #f5c542");
    return TEMPERA_BAD_INPUT;
}
