#include "renderer/codec/deflate/huffman.h"

#include <criterion/criterion.h>
#include <math.h>

#include "base/array.h"

Test(huffman, codes_are_complete_and_short_enough_however_uneven_the_counts)
{
    uint32_t fibonacci[32] = {1, 1};
    for (size_t i = 2; i < COUNT_OF(fibonacci); i++)
        fibonacci[i] = fibonacci[i - 1] + fibonacci[i - 2];
    for (uint32_t longest = 7; longest <= HUFFMAN_MAX_LENGTH; longest++) {
        bit_code codes[COUNT_OF(fibonacci)];
        huffman_fit(fibonacci, COUNT_OF(codes), longest, codes);
        double kraft_sum = 0;
        for (size_t i = 0; i < COUNT_OF(codes); i++) {
            cr_assert_leq(code_length(codes[i]), longest);
            kraft_sum += ldexp(1, -(int)code_length(codes[i]));
        }
        cr_assert_eq(kraft_sum, 1);
    }
}
