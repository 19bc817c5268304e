// Matrices, which are lists of rows, with the meanings that NumPy gives them.
#include "base/status.h"
#include "scenes/expression/functions.h"
#include "scenes/expression/operators.h"

enum {
    MAX_PRODUCT_TERMS = 100000000, ///< About half a second's work.
    LARGEST_SQUARE = 16,           ///< For a determinant or an inverse.
};

/// A vector counts as one row, or as one column.
typedef struct {
    value whole;
    uint32_t rows, columns;
    bool is_vector;
} matrix;

static bool is_row(operation_site site, value given, uint32_t count)
{
    for (uint32_t i = 0; given.type == VALUE_LIST && i < given.count; i++)
        if (given.items[i].type != VALUE_NUMBER &&
            !(given.items[i].is_gap && site.context->allows_gaps))
            return false;
    return given.type == VALUE_LIST && given.count == count && count > 0;
}

static tempera_status read_matrix(operation_site site, value given, bool vector_is_row, matrix *out)
{
    *out = (matrix){given, vector_is_row ? 1 : given.count, vector_is_row ? given.count : 1, true};
    if (is_row(site, given, given.count))
        return TEMPERA_OK;
    bool is_good = given.type == VALUE_LIST && given.count;
    for (uint32_t i = 0; is_good && i < given.count; i++)
        is_good = is_row(site, given.items[i], given.items[0].count);
    if (!is_good)
        return operation_wrong_type(site, "a matrix, with rows of numbers all as long", given);
    *out = (matrix){given, given.count, given.items[0].count, false};
    return TEMPERA_OK;
}

/// NaN for a gap.
static double entry_at(const matrix *of, uint32_t row, uint32_t column)
{
    value entry =
        of->is_vector ? of->whole.items[row + column] : of->whole.items[row].items[column];
    return entry.is_gap ? (double)NAN : entry.number;
}

static tempera_status inner_product(operation_site site, const matrix *left, uint32_t row,
                                    const matrix *right, uint32_t column, value *out)
{
    double sum = 0;
    for (uint32_t i = 0; i < left->columns; i++)
        sum += entry_at(left, row, i) * entry_at(right, i, column);
    return operation_result(site, sum, out);
}

static tempera_status product_row(operation_site site, const matrix *left, uint32_t row,
                                  const matrix *right, value *out)
{
    if (right->is_vector)
        return inner_product(site, left, row, right, 0, out);
    value *cells;
    TRY(operation_new_list(site, right->columns, &cells, out));
    for (uint32_t column = 0; column < right->columns; column++)
        TRY(inner_product(site, left, row, right, column, &cells[column]));
    return TEMPERA_OK;
}

tempera_status matrix_product(const expression_context *context, const expression_call *call,
                              value *out)
{
    operation_site site = operation_site_of(context, call);
    matrix left, right;
    TRY(read_matrix(site, call->arguments[0], true, &left));
    TRY(read_matrix(site, call->arguments[1], false, &right));
    if (left.columns != right.rows) {
        report_error(context->report, call->place, "cannot multiply %ux%u by %ux%u", left.rows,
                     left.columns, right.rows, right.columns);
        return report_hint(context->report, "for a list of points, write points @ transpose(m)");
    }
    if ((double)left.rows * left.columns * right.columns > MAX_PRODUCT_TERMS)
        return report_error(context->report, call->place,
                            "this product is past the limit of %d terms", MAX_PRODUCT_TERMS);
    if (left.is_vector)
        return product_row(site, &left, 0, &right, out);
    value *rows;
    TRY(operation_new_list(site, left.rows, &rows, out));
    for (uint32_t row = 0; row < left.rows; row++)
        TRY(product_row(site, &left, row, &right, &rows[row]));
    return TEMPERA_OK;
}

tempera_status matrix_transpose(const expression_context *context, const expression_call *call,
                                value *out)
{
    operation_site site = operation_site_of(context, call);
    matrix given;
    value *rows, *cells;
    TRY(read_matrix(site, call->arguments[0], true, &given));
    TRY(operation_new_list(site, given.columns, &rows, out));
    for (uint32_t column = 0; column < given.columns; column++) {
        TRY(operation_new_list(site, given.rows, &cells, &rows[column]));
        for (uint32_t row = 0; row < given.rows; row++)
            cells[row] = value_number_or_gap(entry_at(&given, row, column));
    }
    return TEMPERA_OK;
}

/// A square matrix with the identity beside it.
typedef struct {
    uint32_t size;
    double cells[LARGEST_SQUARE][2 * LARGEST_SQUARE];
} augmented;

static tempera_status read_square(operation_site site, value given, augmented *out)
{
    matrix square;
    TRY(read_matrix(site, given, true, &square));
    *out = (augmented){0};
    if (square.is_vector || square.rows != square.columns || square.rows > LARGEST_SQUARE)
        return report_error(site.context->report, site.place,
                            "expected a square matrix of up to %d rows, not one of %ux%u",
                            LARGEST_SQUARE, square.rows, square.columns);
    out->size = square.rows;
    for (uint32_t row = 0; row < out->size; row++) {
        for (uint32_t column = 0; column < out->size; column++)
            out->cells[row][column] = entry_at(&square, row, column);
        out->cells[row][out->size + row] = 1;
    }
    return TEMPERA_OK;
}

/// Brings the largest entry at or below the diagonal onto it. Returns whether rows were swapped.
static bool choose_pivot(augmented *system, uint32_t step)
{
    uint32_t best = step;
    for (uint32_t row = step; row < system->size; row++)
        if (fabs(system->cells[row][step]) > fabs(system->cells[best][step]))
            best = row;
    for (uint32_t column = 0; column < 2 * system->size; column++) {
        double held = system->cells[step][column];
        system->cells[step][column] = system->cells[best][column];
        system->cells[best][column] = held;
    }
    return best != step;
}

/// Bareiss's fraction-free Gauss-Jordan elimination, which is exact for whole numbers. It leaves
/// the inverse on the right, times the last pivot, and returns the determinant.
static double eliminate(augmented *system)
{
    double previous = 1, sign = 1;
    for (uint32_t step = 0; step < system->size; step++) {
        sign = choose_pivot(system, step) ? -sign : sign;
        double pivot = system->cells[step][step];
        if (pivot == 0)
            return 0;
        for (uint32_t row = 0; row < system->size; row++) {
            double factor = system->cells[row][step];
            for (uint32_t column = 0; row != step && column < 2 * system->size; column++)
                system->cells[row][column] =
                    (pivot * system->cells[row][column] - factor * system->cells[step][column]) /
                    previous;
        }
        previous = pivot;
    }
    return sign * previous;
}

tempera_status matrix_determinant(const expression_context *context, const expression_call *call,
                                  value *out)
{
    augmented system;
    TRY(read_square(operation_site_of(context, call), call->arguments[0], &system));
    return operation_result(operation_site_of(context, call), eliminate(&system), out);
}

tempera_status matrix_inverse(const expression_context *context, const expression_call *call,
                              value *out)
{
    operation_site site = operation_site_of(context, call);
    augmented system;
    value *rows, *cells;
    TRY(read_square(site, call->arguments[0], &system));
    if (eliminate(&system) == 0)
        return context->allows_gaps
                   ? operation_result(site, NAN, out)
                   : report_error(context->report, call->place,
                                  "this matrix has no inverse: its determinant is 0");
    TRY(operation_new_list(site, system.size, &rows, out));
    for (uint32_t row = 0; row < system.size; row++) {
        TRY(operation_new_list(site, system.size, &cells, &rows[row]));
        for (uint32_t column = 0; column < system.size; column++)
            TRY(operation_result(site,
                                 system.cells[row][system.size + column] / system.cells[row][row],
                                 &cells[column]));
    }
    return TEMPERA_OK;
}

tempera_status matrix_rotation(const expression_context *context, const expression_call *call,
                               value *out)
{
    operation_site site = operation_site_of(context, call);
    double degrees;
    value *rows;
    TRY(operation_need_number(site, call->arguments[0], &degrees));
    sin_cos angle = maths_sin_cos_degrees(degrees);
    TRY(operation_new_list(site, 2, &rows, out));
    TRY(value_make_vector(context->scratch, (double[]){angle.cos, -angle.sin}, 2, &rows[0]));
    return value_make_vector(context->scratch, (double[]){angle.sin, angle.cos}, 2, &rows[1]);
}
