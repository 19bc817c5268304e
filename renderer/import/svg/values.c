#include "renderer/import/svg/values.h"

#include "base/array.h"
#include "base/color_names.h"
#include "base/units.h"
#include "renderer/path/path_data.h"

#define SPACES " \t\r\n"

enum {
    LONGEST_NUMBER = 600, ///< With the white space before it.
    DEFAULT_EM = 16,      ///< In pixels, as in browsers.
};

bool svg_take_number(const char **text, double *out)
{
    double number;
    size_t used = *text ? path_data_number(*text, strnlen(*text, LONGEST_NUMBER), &number) : 0;
    if (!used)
        return false;
    *text += used;
    *out = number;
    return true;
}

static bool take_word(const char **text, const char *word)
{
    bool is_there = ascii_spells(*text, strnlen(*text, strlen(word)), word);
    *text += is_there ? strlen(word) : 0;
    return is_there;
}

bool svg_take_length(const char **text, length_basis basis, double *out)
{
    const struct {
        const char *name;
        double pixels;
    } units[] = {{"px", 1},           {"pc", PIXELS_PER_INCH / 6},
                 {"em", basis.em},    {"ex", basis.em / 2},
                 {"rem", DEFAULT_EM}, {"%", basis.whole / 100}};
    if (!svg_take_number(text, out))
        return false;
    double on_paper = unit_in_pixels(*text, strnlen(*text, 2));
    if (on_paper > 0) {
        *text += 2;
        *out *= on_paper;
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (take_word(text, units[i].name)) {
            *out *= units[i].pixels;
            break;
        }
    }
    return true;
}

double svg_length(const char *text, length_basis basis, double fallback)
{
    svg_take_length(&text, basis, &fallback);
    return fallback;
}

double svg_fraction(const char *text, double fallback)
{
    return maths_clamp(svg_length(text, (length_basis){1, 1}, fallback), 0, 1);
}

static bool take_degrees(const char **text, double *out)
{
    if (!svg_take_number(text, out))
        return false;
    *out *= take_word(text, "rad")    ? 180 / MATHS_PI
            : take_word(text, "turn") ? 360
            : take_word(text, "grad") ? 0.9
                                      : 1;
    take_word(text, "deg");
    *out = fmod(maths_clamp(*out, -1e15, 1e15), 360);
    return true;
}

static bool read_color_function(const char *text, bool is_hsl, tempera_color *out)
{
    double parts[3], alpha = 1;
    for (int i = 0; i < 3; i++)
        if (!(is_hsl && i == 0
                  ? take_degrees(&text, &parts[i])
                  : svg_take_length(&text, (length_basis){is_hsl ? 100 : 255, 0}, &parts[i])))
            return false;
    alpha = svg_fraction(text + strspn(text, SPACES "/"), alpha);
    *out = is_hsl ? color_from_hsl(parts[0], parts[1] / 100, parts[2] / 100, alpha)
                  : color_from_levels(parts[0], parts[1], parts[2], 255 * alpha);
    return true;
}

bool svg_color(const char *text, tempera_color *out)
{
    // Of a pair for two themes the light one serves, and of a variable its fallback.
    for (;;) {
        text += strspn(text, SPACES);
        if (take_word(&text, "var(") && strchr(text, ','))
            text = strchr(text, ',') + 1;
        else if (!take_word(&text, "light-dark("))
            break;
    }
    if (take_word(&text, "rgb(") || take_word(&text, "rgba("))
        return read_color_function(text, false, out);
    if (take_word(&text, "hsl(") || take_word(&text, "hsla("))
        return read_color_function(text, true, out);
    return color_parse(text, strcspn(text, SPACES ",)"), out);
}

static double tangent(double degrees)
{
    sin_cos angle = maths_sin_cos_degrees(degrees);
    return angle.sin / angle.cos;
}

/// `n` holds `count` arguments, and then zeros.
static bool make_transform(const char *name, size_t size, const double *n, size_t count,
                           transform2 *out)
{
    *out = TRANSFORM2_IDENTITY;
    if (ascii_spells(name, size, "matrix") && count == 6)
        *out = (transform2){{n[0], n[1]}, {n[2], n[3]}, {n[4], n[5]}};
    else if (ascii_spells(name, size, "translate") || ascii_spells(name, size, "translateX"))
        out->origin = (vec2){n[0], n[1]};
    else if (ascii_spells(name, size, "translateY"))
        out->origin.y = n[0];
    else if (ascii_spells(name, size, "scale"))
        *out = (transform2){{n[0], 0}, {0, n[count > 1]}, {0, 0}};
    else if (ascii_spells(name, size, "scaleX"))
        out->x.x = n[0];
    else if (ascii_spells(name, size, "scaleY"))
        out->y.y = n[0];
    else if (ascii_spells(name, size, "rotate"))
        *out = svg_within(transform2_place((vec2){1, 1}, n[0], (vec2){n[1], n[2]}),
                          transform2_translation((vec2){-n[1], -n[2]}));
    else if (ascii_spells(name, size, "skewX"))
        out->y.x = tangent(n[0]);
    else if (ascii_spells(name, size, "skewY"))
        out->x.y = tangent(n[0]);
    else
        return false;
    return true;
}

/// A translation's percentages are of the viewport, and a scale's are of one.
static length_basis argument_basis(const char *name, size_t size, size_t index, vec2 viewport)
{
    bool is_down = index || ascii_spells(name, size, "translateY");
    return (length_basis){*name != 't' ? 1 : is_down ? viewport.y : viewport.x, DEFAULT_EM};
}

bool svg_transform(const char *text, vec2 viewport, transform2 *out)
{
    *out = TRANSFORM2_IDENTITY;
    if (!text || svg_says(text, "none"))
        return true;
    while (*(text += strspn(text, SPACES ","))) {
        const char *name = text;
        size_t size = strcspn(text, SPACES "("), count = 0;
        text += size + strspn(text + size, SPACES);
        if (*text++ != '(')
            return false;
        double numbers[6] = {0};
        if (*name == 'r' || strncmp(name, "skew", 4) == 0)
            count = take_degrees(&text, &numbers[0]);
        while (count < COUNT_OF(numbers) &&
               svg_take_length(&text, argument_basis(name, size, count, viewport), &numbers[count]))
            count++;
        text += strspn(text, SPACES);
        transform2 step;
        if (!count || *text++ != ')' || !make_transform(name, size, numbers, count, &step))
            return false;
        *out = svg_within(*out, step);
    }
    return true;
}

bool svg_view_box(const char *text, box2 *out)
{
    vec2 low, size;
    if (!svg_take_number(&text, &low.x) || !svg_take_number(&text, &low.y) ||
        !svg_take_number(&text, &size.x) || !svg_take_number(&text, &size.y) ||
        !(size.x > 0 && size.y > 0))
        return false;
    *out = (box2){low, vec2_add(low, size)};
    return true;
}

transform2 svg_fit(box2 view, box2 port, const char *aspect)
{
    aspect = aspect ? aspect : "";
    vec2 from = box2_size(view), to = box2_size(port);
    vec2 scale = {to.x / from.x, to.y / from.y};
    if (!strstr(aspect, "none"))
        scale.x = scale.y =
            strstr(aspect, "slice") ? maths_max(scale.x, scale.y) : maths_min(scale.x, scale.y);
    double across = strstr(aspect, "xMin") ? 0 : strstr(aspect, "xMax") ? 1 : 0.5;
    double down = strstr(aspect, "YMin") ? 0 : strstr(aspect, "YMax") ? 1 : 0.5;
    return (transform2){{scale.x, 0},
                        {0, scale.y},
                        {port.low.x + (to.x - from.x * scale.x) * across - view.low.x * scale.x,
                         port.low.y + (to.y - from.y * scale.y) * down - view.low.y * scale.y}};
}
