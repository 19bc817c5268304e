#include "scenes/expression/node.h"

#include <string.h>

#include "base/status.h"
#include "scenes/expression/functions.h"
#include "scenes/expression/operators.h"

enum {
    MAX_STEPS = 64
};

typedef enum {
    STEP_END,
    STEP_PUSH_SLOT,
    STEP_PUSH_NUMBER,
    STEP_WITH_STACK,
    STEP_WITH_LEFT_NUMBER,
    STEP_WITH_RIGHT_NUMBER,
    STEP_MAP,
} step_kind;

struct bytecode_step {
    step_kind kind;
    operator_kind operation;
    union {
        double number;
        uint32_t slot;
        double (*map)(double);
    };
};

typedef struct {
    bytecode_step steps[MAX_STEPS + 1];
    uint32_t count;
} draft_program;

static bool add_step(draft_program *program, bytecode_step step)
{
    if (program->count == MAX_STEPS)
        return false;
    program->steps[program->count++] = step;
    return true;
}

static bool is_number(const expression *node)
{
    return node->kind == NODE_CONSTANT && node->constant.type == VALUE_NUMBER;
}

static bool translate(draft_program *program, const expression *node);

static double square(double x)
{
    return x * x;
}

/// `hypot` of numbers, which most surfaces and fields have.
static bool translate_length(draft_program *program, const expression *node)
{
    for (uint32_t i = 0; i < node->count; i++) {
        const expression *part = node->children[i];
        if (!(is_number(part) ? add_step(program, (bytecode_step){STEP_PUSH_NUMBER,
                                                                  .number = part->constant.number})
                              : translate(program, part)) ||
            !add_step(program, (bytecode_step){STEP_MAP, .map = square}) ||
            (i && !add_step(program,
                            (bytecode_step){.kind = STEP_WITH_STACK, .operation = OPERATOR_ADD})))
            return false;
    }
    return add_step(program, (bytecode_step){STEP_MAP, .map = sqrt});
}

static bool translate(draft_program *program, const expression *node)
{
    if (node->kind == NODE_FUNCTION && node->call.callback == list_length)
        return translate_length(program, node);
    if (node->kind == NODE_SLOT)
        return add_step(program, (bytecode_step){STEP_PUSH_SLOT, .slot = node->slot});
    if (node->kind == NODE_MAP)
        return translate(program, node->children[0]) &&
               add_step(program, (bytecode_step){STEP_MAP, .map = node->map});
    if (node->kind != NODE_OPERATOR)
        return false;
    const expression *left = node->children[0], *right = node->children[1];
    if (is_number(left))
        return translate(program, right) &&
               add_step(program, (bytecode_step){STEP_WITH_LEFT_NUMBER, node->operation,
                                                 .number = left->constant.number});
    if (is_number(right))
        return translate(program, left) &&
               add_step(program, (bytecode_step){STEP_WITH_RIGHT_NUMBER, node->operation,
                                                 .number = right->constant.number});
    return translate(program, left) && translate(program, right) &&
           add_step(program,
                    (bytecode_step){.kind = STEP_WITH_STACK, .operation = node->operation});
}

tempera_status bytecode_compile(arena *pool, const expression *root, const expression **out)
{
    draft_program program = {0};
    *out = root;
    if (!translate(&program, root))
        return TEMPERA_OK;
    bytecode_step *steps = ARENA_NEW(pool, bytecode_step, program.count + 1);
    expression *copy = ARENA_NEW(pool, expression, 1);
    TRY(status_of_memory(steps && copy));
    memcpy(steps, program.steps, program.count * sizeof *steps);
    *copy = *root;
    copy->bytecode = steps;
    *out = copy;
    return TEMPERA_OK;
}

double bytecode_run(const bytecode_step *program, const double *slots)
{
    double stack[MAX_STEPS], top = 0;
    uint32_t height = 0;
    for (const bytecode_step *step = program; isfinite(top); step++) {
        switch (step->kind) {
        case STEP_END:
            return top;
        case STEP_PUSH_SLOT:
            stack[height++] = top;
            top = slots[step->slot];
            break;
        case STEP_PUSH_NUMBER:
            stack[height++] = top;
            top = step->number;
            break;
        case STEP_WITH_STACK:
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): two pushes always come first.
            top = operator_on_numbers(step->operation, stack[--height], top);
            break;
        case STEP_WITH_LEFT_NUMBER:
            top = operator_on_numbers(step->operation, step->number, top);
            break;
        case STEP_WITH_RIGHT_NUMBER:
            top = operator_on_numbers(step->operation, top, step->number);
            break;
        case STEP_MAP:
            top = step->map(top);
            break;
        }
    }
    return NAN;
}
