#include "scenes/eval/cache.h"

#include <criterion/criterion.h>

typedef struct {
    int *live;
    int serial;
} counted;

static int built, live;

static tempera_status build(const void *recipe, void *thing, size_t *face_count)
{
    *(counted *)thing = (counted){&live, ++built};
    live++;
    *face_count = 1;
    return recipe ? TEMPERA_BAD_INPUT : TEMPERA_OK;
}

static void release(void *thing)
{
    --*((counted *)thing)->live;
}

static const cached_kind kind = {sizeof(counted), build, release};

static int serial_of(geometry_cache *cache, double number)
{
    const void *thing = NULL;
    cr_assert_eq(cache_find(cache, (cache_key){&kind, &number, 1}, NULL, &thing), TEMPERA_OK);
    return ((const counted *)thing)->serial;
}

Test(geometry_cache, builds_each_thing_once_and_keeps_all_that_a_frame_uses)
{
    geometry_cache cache = {0};
    for (int frame = 0; frame < 3; frame++, cache_next_frame(&cache))
        for (int i = 1; i <= 1000; i++)
            cr_assert_eq(serial_of(&cache, i), i);
    cache_free(&cache);
    cr_assert_eq(live, 0);
}

Test(geometry_cache, stays_small_when_each_frame_wants_something_new)
{
    geometry_cache cache = {0};
    for (int frame = 1; frame < 5000; frame++, cache_next_frame(&cache)) {
        cr_assert_eq(serial_of(&cache, 0), 1);
        serial_of(&cache, frame);
        cr_assert_lt(live, 300);
    }
    cache_free(&cache);
}

Test(geometry_cache, does_not_keep_a_failure)
{
    geometry_cache cache = {0};
    const void *thing = NULL;
    double number = 1;
    cr_assert_eq(cache_find(&cache, (cache_key){&kind, &number, 1}, "fail", &thing),
                 TEMPERA_BAD_INPUT);
    cr_assert_eq(live, 0);
    cr_assert_eq(serial_of(&cache, 1), 2);
    cache_free(&cache);
}
