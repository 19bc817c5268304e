// The ready-made solids. Curved ones are as fine as their size on screen needs, and their meshes
// are kept for as long as each frame uses them.
#include "renderer/canvas/canvas.h"
#include "renderer/import/models/model.h"

static const double THICKEST_TUBE = 1e6; ///< In radii of its torus.

_Static_assert(TEMPERA_SOLID_ICOSAHEDRON - TEMPERA_SOLID_TETRAHEDRON == POLYHEDRON_ICOSA,
               "the polyhedra are in the same order");

static bool is_round(tempera_solid_kind kind)
{
    return kind >= TEMPERA_SOLID_SPHERE && kind <= TEMPERA_SOLID_TORUS;
}

static void free_solid(poly_mesh *mesh)
{
    if (mesh)
        mesh_free(mesh);
    free(mesh);
}

void canvas_age_solids(tempera_canvas *canvas)
{
    size_t kept = 0;
    for (size_t i = 0; i < canvas->solids.count; i++) {
        kept_solid solid = canvas->solids.items[i];
        if (!solid.is_used) {
            free_solid(solid.mesh);
            continue;
        }
        solid.is_used = false;
        canvas->solids.items[kept++] = solid;
    }
    canvas->solids.count = kept;
}

static bool are_alike(const kept_solid *one, const kept_solid *other)
{
    const round_recipe *a = &one->recipe, *b = &other->recipe;
    return a->radius == b->radius && a->top_radius == b->top_radius && one->kind == other->kind &&
           a->sides == b->sides && a->tube_sides == b->tube_sides && a->textured == b->textured;
}

static tempera_status build_mesh(const kept_solid *wanted)
{
    if (is_round(wanted->kind))
        return primitive_round(wanted->mesh, &wanted->recipe);
    if (wanted->kind == TEMPERA_SOLID_BOX)
        return primitive_box(wanted->mesh);
    return primitive_polyhedron(wanted->mesh,
                                (polyhedron)(wanted->kind - TEMPERA_SOLID_TETRAHEDRON));
}

static tempera_status find_mesh(tempera_canvas *canvas, kept_solid wanted, const poly_mesh **out)
{
    for (size_t i = canvas->solids.count; i--;) {
        kept_solid *kept = &canvas->solids.items[i];
        if (are_alike(kept, &wanted)) {
            kept->is_used = true;
            *out = kept->mesh;
            return TEMPERA_OK;
        }
    }
    wanted.is_used = true;
    wanted.mesh = calloc(1, sizeof *wanted.mesh);
    tempera_status status = wanted.mesh ? build_mesh(&wanted) : TEMPERA_NO_MEMORY;
    if (status == TEMPERA_OK)
        status = status_of_memory(ARRAY_PUSH(&canvas->solids, wanted));
    if (status == TEMPERA_OK)
        *out = wanted.mesh;
    else
        free_solid(wanted.mesh);
    return status;
}

typedef struct {
    tempera_solid solid;
    draw_list *world;
    transform3 place; ///< From its centre and axis to the world.
    material look;
} placed_solid;

/// The sides for a circle of that radius, somewhere within `reach` of the centre.
static uint32_t sides_for(const placed_solid *placed, double radius, double reach)
{
    if (placed->solid.sides)
        return placed->solid.sides;
    double pixels = draw_list_radius_in_pixels(placed->world, &placed->place, radius, reach);
    return placed->look.shading == SHADING_SMOOTH ? primitive_smooth_sides_for(pixels)
                                                  : primitive_sides_for(pixels);
}

/// `radius` is what its mesh is scaled by, and is above zero.
static round_recipe recipe_of(const placed_solid *placed, double radius)
{
    const tempera_solid *solid = &placed->solid;
    round_recipe recipe = {.textured = placed->look.texture.picture};
    if (solid->kind == TEMPERA_SOLID_SPHERE) {
        recipe.sides = sides_for(placed, radius, radius);
    } else if (solid->kind == TEMPERA_SOLID_TORUS) {
        double tube =
            solid->tube_radius > 0 ? solid->tube_radius : PRIMITIVE_TUBE_FRACTION * radius;
        recipe.form = ROUND_TORUS;
        recipe.radius = tube / radius;
        recipe.sides = sides_for(placed, radius + tube, radius + tube);
        recipe.tube_sides = solid->sides ? (uint32_t)maths_max(3, solid->sides / 2.0)
                                         : sides_for(placed, tube, radius + tube);
    } else {
        recipe.form = ROUND_FRUSTUM;
        recipe.radius = solid->radius / radius;
        recipe.top_radius = solid->kind == TEMPERA_SOLID_CONE ? solid->top_radius / radius : 1;
        recipe.sides = sides_for(placed, radius, radius + solid->height / 2);
    }
    return recipe;
}

/// From its mesh's size to its own.
static vec3 scale_of(const tempera_solid *solid)
{
    double radius = solid->radius, widest = maths_max(radius, solid->top_radius);
    switch (solid->kind) {
    case TEMPERA_SOLID_BOX:
        return solid->size;
    case TEMPERA_SOLID_PRISM:
        return (vec3){1, 1, solid->height};
    case TEMPERA_SOLID_CYLINDER:
        return (vec3){radius, solid->height, radius};
    case TEMPERA_SOLID_CONE:
        return (vec3){widest, solid->height, widest};
    default:
        return (vec3){radius, radius, radius};
    }
}

static tempera_status make_mesh(tempera_canvas *canvas, const placed_solid *placed, double radius,
                                const poly_mesh **out)
{
    const tempera_solid *solid = &placed->solid;
    if (solid->kind == TEMPERA_SOLID_PRISM) {
        poly_mesh *made = draw_list_take_mesh(placed->world);
        *out = made;
        return made ? primitive_prism(made, solid->points, (uint32_t)solid->point_count)
                    : TEMPERA_NO_MEMORY;
    }
    kept_solid wanted = {.kind = solid->kind};
    if (is_round(solid->kind))
        wanted.recipe = recipe_of(placed, radius);
    return find_mesh(canvas, wanted, out);
}

static tempera_status check_solid(tempera_canvas *canvas, const tempera_solid *solid)
{
    canvas_require(canvas, (unsigned)solid->kind <= TEMPERA_SOLID_ICOSAHEDRON,
                   "a solid's kind is unknown");
    const double lengths[] = {solid->size.x, solid->size.y,     solid->size.z,     solid->radius,
                              solid->height, solid->top_radius, solid->tube_radius};
    bool is_sound = ARE_FINITE(&solid->center, 1) && isfinite(vec3_length(solid->axis));
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        is_sound &= is_length(lengths[i]);
    canvas_require(canvas, is_sound, "a solid must be finite, and its lengths not negative");
    canvas_require(canvas, !solid->sides || maths_is_within(solid->sides, 3, PRIMITIVE_MAX_SIDES),
                   "a solid has from 3 to 1024 sides");
    canvas_require(canvas,
                   solid->radius == 0 || !(solid->tube_radius > solid->radius * THICKEST_TUBE),
                   "a tube_radius is at most a million times the radius");
    return canvas_require(canvas,
                          solid->kind != TEMPERA_SOLID_PRISM ||
                              (solid->point_count >= 3 && solid->point_count <= MODEL_MAX_FACES &&
                               ARE_FINITE(solid->points, solid->point_count)),
                          "a prism needs from 3 to 4,000,000 finite points");
}

tempera_status tempera_canvas_add_solid(tempera_canvas *canvas, const tempera_solid *solid,
                                        const tempera_material *look)
{
    placed_solid placed = {.look = {.edges = OUTLINE_ALL}};
    const tempera_solid *ours = &placed.solid;
    TRY(canvas_require(canvas, solid, "the solid is NULL"));
    TRY(canvas_read(canvas, &placed.solid, sizeof placed.solid, solid));
    TRY(check_solid(canvas, ours));
    if (is_round(ours->kind))
        placed.look = (material){.shading = ours->sides ? SHADING_FLAT : SHADING_SMOOTH,
                                 .edges = OUTLINE_CREASES};
    TRY(canvas_read_material(canvas, look, &(tempera_material){0}, &placed.look));
    placed.look.own_colors = false;
    TRY(canvas_continue_world(canvas));
    vec3 scale = scale_of(ours);
    if (is_round(ours->kind) && scale.x == 0)
        return TEMPERA_OK;

    transform3 own = camera_upright(ours->axis), scaling = transform3_scaling(scale);
    own.origin = ours->center;
    placed.world = canvas->world;
    placed.place = transform3_compose(&canvas->place, &own);
    const poly_mesh *mesh = NULL;
    TRY(canvas_explain(canvas, make_mesh(canvas, &placed, scale.x, &mesh),
                       "a concave prism has too many corners, or crosses itself too often"));
    transform3 whole = transform3_compose(&placed.place, &scaling);
    return canvas_note_world(canvas, draw_list_add_mesh(canvas->world, mesh, &whole, &placed.look));
}
