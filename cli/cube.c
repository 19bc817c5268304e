#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "base/status.h"
#include "base/utf8.h"
#include "cli/loading.h"
#include "cli/rendering.h"

#define DEFAULT_FIGURE "out/cube"
#define DEFAULT_FOLDER "out/figures"
#define CONTACT_SHEET "contact-sheet.png"

/// Each is passed on to the library under its own name.
static const option figure_options[] = {
    {"moves", "ALG", .help = "the algorithm, instead of MOVES"},
    {"url", "URL", .help = "a link to start from: of VisualCube, alg.cubing.net or Twizzle"},
    {"layers", "N", .help = "pieces along an edge (3)"},
    {"case", "ALG", .help = "start from the state that this algorithm solves"},
    {"tilted", .help = "let a case that ends tilted have another colour on top"},
    {"setup", "ALG", .help = "moves to make first, which are never played"},
    {"scramble", "SEED", .help = "start from the random state of this number"},
    {"facelets", "LETTERS", .help = "start from this state, written as --print facelets writes it"},
    {"stage", "NAME", .help = "colour only a stage's pieces: oll, f2l, cross-x2 and others",
     .choices =
         "fl f2l ll cll ell oll ocll oell coll ocell pll wv vh els cls cmll cross f2l_1 f2l_2 "
         "f2l_3 f2l_sm f2b line 2x2x2 2x2x3 zbll zbls eo eoline lse centers"},
    {"show", "NAMES", .help = "colour only these pieces (UFR), stickers (U0) or faces (U*)"},
    {"mask", "NAMES", .help = "grey these out"},
    {"highlight", "NAMES", .help = "dim all but these"},
    {"paint", "COLORS", .help = "colour pieces or stickers, as in UFR=gold"},
    {"labels", "LABELS", .help = "letters on stickers, as in UFR=C; or faces, numbers or speffz",
     .choices = "faces numbers speffz"},
    {"arrows", "ARROWS", .help = "as in UF>UB or U0<>U8; or auto, corners or edges",
     .choices = "auto corners edges"},
    {"turn", "MOVE", .help = "a turn arrow for a move, or for the next", .choices = "next"},
    {"view", "NAME", .help = "solid, see-through, plan or net",
     .choices = "solid see-through plan net"},
    {"hints", .help = "float copies of the hidden stickers behind the cube"},
    {"explode", "GAP", .help = "part the pieces by so many pieces"},
    {"stickerless", .help = "colour the pieces to their edges"},
    {"colors", "SCHEME", .help = "a scheme's name, or the colours of U R F D L B with commas",
     .choices = "standard yellow-top japanese colorblind visualcube"},
    {"body", "COLOR", .help = "the plastic's colour"},
    {"body-opacity", "FRACTION", .help = "from 0 to 1"},
    {"sticker-opacity", "FRACTION", .help = "from 0 to 1"},
    {"pictures", "FILE", .help = "a picture for the top face; a scene can give each face one"},
    {"logo", "FILE", .help = "a picture for the top centre"},
    {"mask-color", "COLOR", .help = "the colour of masked stickers"},
    {"arrow-color", "COLOR", .help = "the colour of arrows"},
    {"title", "TEXT", .help = "a line above the cube"},
    {"title-size", "FRACTION", .help = "the title's size beside the usual (1)"},
    {"caption", .help = "write the algorithm below as typed, with the current move marked"},
    {"strip", .help = "draw one small cube for each move"},
    {"columns", "N", .help = "the cubes in a row of a strip"},
    {"step", "N", .help = "show the state after so many moves; 2.5 is in mid-turn"},
    {"move-time", "TIME", .help = "how long each move takes (0.4s)"},
    {"move-pause", "TIME", .help = "the rest between two moves"},
    {"delay", "TIME", .help = "the rest before the first move"},
    {"ease", "NAME", .help = "how a move gathers and loses speed (smooth)"},
    {"size", "W[xH]",
     .help = "pixels; a lone width is one cube's (512), and the height suits the figure"},
    {"background", "COLOR", .help = "a colour, or transparent"},
    {"azimuth", "DEGREES", .help = "where the camera stands, from F toward R"},
    {"elevation", "DEGREES", .help = "how high it stands, toward U"},
    {"unlit", .help = "paint the colours exactly as given"},
    {"fps", "N", .help = "frames a second (30)"},
    {0},
};

static const option own_options[] = {
    {"print", "WHAT", .help = "draw nothing, but print the facelets after MOVES, or the scene",
     .choices = "facelets scene"},
    {"batch", "SHEET",
     .help = "draw a figure for each row of a CSV or TSV file, into the folder or .pdf -o"},
    {"paper", "SIZE", .help = "of a batch's PDF: a4, the default, or letter",
     .choices = "a4 letter"},
    {"format", "EXT", .help = "the format of a batch's figures (png)",
     .choices = "png svg pdf jpg gif apng mp4 webm html"},
    {0},
};

enum {
    MAX_PAIRS = COUNT_OF(figure_options)
};

/// MOVES may be a URL instead, which no algorithm resembles outside its comments.
static const char *operand_name(const char *operand)
{
    size_t uncommented = strcspn(operand, "/");
    bool has_query = operand[uncommented] == '/' && !strchr("/*", operand[uncommented + 1]) &&
                     strpbrk(operand, "?=");
    bool has_scheme =
        strncmp(operand, "http", 4) == 0 ||
        (strncmp(operand, "//", 2) == 0 && !strpbrk(operand, "\n\r") && strchr(operand, '?'));
    return has_scheme || has_query || memchr(operand, '=', uncommented) ? "url" : "moves";
}

static tempera_status gather_options(const invocation *call, const char **pairs, size_t *count)
{
    for (const option *flag = figure_options; flag->name; flag++) {
        const char *value = argument_text(call, flag->name);
        if (call->operands.count &&
            strcmp(flag->name, operand_name(call->operands.items[0])) == 0) {
            if (value)
                return report_error(call->report, NO_PLACE, "--%s is given as an argument too",
                                    flag->name);
            value = call->operands.items[0];
        }
        if (value) {
            pairs[2 * *count] = flag->name;
            pairs[2 * (*count)++ + 1] = value;
        }
    }
    return TEMPERA_OK;
}

static bool is_output(const argument *given)
{
    return argument_is(given, "output") || argument_is(given, "contact-sheet") ||
           argument_is(given, "sprite-sheet");
}

/// Whether this argument makes the moves play.
static bool asks_for_motion(const argument *given)
{
    if (argument_is(given, "output"))
        return !tempera_output_is_still(given->value);
    return is_output(given) || argument_is(given, "frames");
}

static bool is_animated(const invocation *call)
{
    for (size_t i = 0; i < call->arguments.count; i++)
        if (asks_for_motion(&call->arguments.items[i]))
            return true;
    return false;
}

static tempera_status print_figure(const invocation *call, const tempera_cube_figure *figure,
                                   const char *what)
{
    bool wants_facelets = strcmp(what, "facelets") == 0;
    if (!wants_facelets && strcmp(what, "scene") != 0)
        return argument_refuse(call, "print", "facelets or scene");
    char *text;
    TRY(wants_facelets ? tempera_cube_figure_facelets(figure, &text, call->report)
                       : tempera_cube_figure_text(figure, &text, call->report));
    printf("%s%s", text, wants_facelets ? "\n" : "");
    tempera_free(text);
    return TEMPERA_OK;
}

static tempera_status draw_once(const invocation *call, tempera_cube_figure figure)
{
    char output[sizeof DEFAULT_FIGURE + 8];
    snprintf(output, sizeof output, DEFAULT_FIGURE ".%s", tempera_cube_figure_format(&figure));
    figure.animated = is_animated(call);
    if (!figure.animated && !argument_text(call, "output") && !tempera_output_is_still(output) &&
        !tempera_output_is_animation(output)) {
        report_error(call->report, NO_PLACE, "Tempera does not write the format '%s'",
                     tempera_cube_figure_format(&figure));
        return report_hint(call->report, "name another with -o, as in -o cube.png");
    }
    tempera_scene *scene;
    TRY(tempera_cube_figure_load(&figure, &scene, call->report));
    tempera_status status =
        render_scene(call, scene, figure.animated ? DEFAULT_FIGURE "/" : output);
    tempera_scene_destroy(scene);
    return status;
}

static bool is_lossy_output(const argument *given)
{
    static const char *const extensions[] = {"jpg", "jpeg", "mp4", "webm"};
    for (size_t i = 0; is_output(given) && i < COUNT_OF(extensions); i++)
        if (file_has_extension(given->value, extensions[i]))
            return true;
    return false;
}

/// Whether an argument is for the job of the animations, or else for that of the stills. A job
/// warns of an option that none of its outputs heeds, so it does not get one that is meant for the
/// other.
static bool is_for_job(const invocation *call, const argument *given, bool moving)
{
    if (is_output(given))
        return asks_for_motion(given) == moving;
    if (!argument_is(given, "quality"))
        return moving || !(argument_is(given, "loop") || argument_is(given, "pause"));
    bool has_lossy[2] = {false, false};
    for (size_t i = 0; i < call->arguments.count; i++) {
        const argument *each = &call->arguments.items[i];
        has_lossy[asks_for_motion(each)] |= is_lossy_output(each);
    }
    return has_lossy[moving] || (moving && !has_lossy[false]);
}

/// Draws the outputs that are animations, or else those that are stills.
static tempera_status draw_outputs(const invocation *call, const tempera_cube_figure *figure,
                                   bool moving)
{
    invocation part = *call;
    part.arguments.items = NULL;
    part.arguments.count = part.arguments.capacity = 0;
    tempera_status status = TEMPERA_OK;
    for (size_t i = 0; i < call->arguments.count && status == TEMPERA_OK; i++)
        if (is_for_job(call, &call->arguments.items[i], moving))
            status = status_of_memory(ARRAY_PUSH(&part.arguments, call->arguments.items[i]));
    if (status == TEMPERA_OK && (moving || argument_text(&part, "output")))
        status = draw_once(&part, *figure);
    ARRAY_FREE(&part.arguments);
    return status;
}

/// A still shows the state after the moves, unless --frames picks a moment of the animation.
static tempera_status draw_figure(const invocation *call, const tempera_cube_figure *figure)
{
    if (!is_animated(call) || argument_text(call, "frames"))
        return draw_once(call, *figure);
    TRY(draw_outputs(call, figure, true));
    return draw_outputs(call, figure, false);
}

/// `path` may be NULL.
static bool names_pdf(const char *path)
{
    return path && file_has_extension(path, "pdf");
}

static tempera_status read_paper(const invocation *call, bool is_printed, tempera_paper *out)
{
    const char *name = argument_text(call, "paper");
    if (!name)
        return TEMPERA_OK;
    if (!is_printed)
        return report_error(call->report, NO_PLACE, "--paper is for --batch with -o NAME.pdf");
    *out = ascii_equal(name, "letter") ? TEMPERA_PAPER_LETTER : TEMPERA_PAPER_A4;
    if (*out == TEMPERA_PAPER_LETTER || ascii_equal(name, "a4"))
        return TEMPERA_OK;
    return argument_refuse(call, "paper", "a4 or letter");
}

static tempera_status draw_batch(const invocation *call, const tempera_cube_figure *shared)
{
    size_t cursor = 0;
    const char *folder = argument_next(call, "output", &cursor),
               *contact = argument_text(call, "contact-sheet");
    bool is_printed = names_pdf(folder);
    if (folder &&
        (argument_next(call, "output", &cursor) || strcmp(folder, "-") == 0 ||
         (tempera_output_is_still(folder) && !is_printed) || tempera_output_is_animation(folder))) {
        report_error(call->report, NO_PLACE, "with --batch, -o names one folder or one .pdf");
        return report_hint(call->report, "choose the figures' format with --format");
    }
    if (is_printed && (contact || argument_text(call, "format"))) {
        report_error(call->report, NO_PLACE, "-o %s writes no other file", folder);
        return report_hint(call->report, "for the figures too, give -o FOLDER --contact-sheet %s",
                           folder);
    }
    tempera_batch_def batch = {.struct_size = sizeof batch};
    TRY(read_paper(call, is_printed || names_pdf(contact), &batch.paper));
    tempera_cube_sheet_def def = {.struct_size = sizeof def,
                                  .path = argument_text(call, "batch"),
                                  .folder = folder ? folder : DEFAULT_FOLDER,
                                  .format = argument_text(call, "format"),
                                  .reserved = contact ? file_name(contact) : CONTACT_SHEET,
                                  .shared = shared,
                                  .has_no_files = is_printed};
    tempera_cube_sheet *sheet;
    TRY(tempera_cube_sheet_read(&def, &sheet, call->report));
    tempera_cube_sheet_describe(sheet, &batch);
    buffer path = {0};
    file_path_within(&path, def.folder, CONTACT_SHEET);
    tempera_status status = buffer_status(&path);
    if (status == TEMPERA_OK)
        status = render_batch(call, batch, def.folder, is_printed ? folder : path.bytes);
    buffer_free(&path);
    tempera_cube_sheet_destroy(sheet);
    return status;
}

static tempera_status run_with_style(const invocation *call, const tempera_scene_def *style)
{
    const char *pairs[2 * MAX_PAIRS], *print = argument_text(call, "print");
    tempera_cube_figure figure = {sizeof figure, pairs, .animated = is_animated(call),
                                  .style = style};
    TRY(gather_options(call, pairs, &figure.option_count));
    if (argument_text(call, "batch"))
        return print
                   ? report_error(call->report, NO_PLACE, "--print is for one figure, not --batch")
                   : draw_batch(call, &figure);
    TRY(read_paper(call, false, &(tempera_paper){0}));
    if (argument_text(call, "format")) {
        report_error(call->report, NO_PLACE, "--format is for --batch");
        return report_hint(call->report, "one figure's format goes by its name, as in -o cube.svg");
    }
    return print ? print_figure(call, &figure, print) : draw_figure(call, &figure);
}

static tempera_status run_cube(invocation *call)
{
    tempera_scene_def style = {0};
    scene_option_lists lists = {0};
    tempera_status status = read_scene_options(call, &style, &lists);
    if (status == TEMPERA_OK)
        status = run_with_style(call, &style);
    scene_option_lists_free(&lists);
    return status;
}

const command cube_command = {
    .name = "cube",
    .operands = "[MOVES]",
    .summary = "draw a twisty cube: one figure, an animation, or a sheet of hundreds",
    .description =
        "Draws a cube after MOVES, which are in WCA or SiGN notation, or plays them if "
        "the output is an animation. MOVES may be a link instead: of VisualCube, "
        "alg.cubing.net or Twizzle. With no -o, the figure goes to " DEFAULT_FIGURE ".png.\n"
        "A batch's columns are named as the options, with one more, `name`, for each "
        "figure's file. Options that are typed fill its empty cells.",
    .options = {figure_options, own_options, scene_options, output_options},
    .examples =
        (const example[]){
            {"\"R U R' U'\" -o trigger.png", "the cube after four moves"},
            {"\"R U R' U R U2 R'\" --caption -o sune.gif", "the moves played, with a caption"},
            {"--case \"M2 U M2 U2 M2 U M2\" --view plan --arrows auto -o h.svg",
             "a last-layer case with its arrows"},
            {"\"pzl=2&view=plan&case=RUR'URU2R'\" -o sune.png", "the figure of a VisualCube URL"},
            {"--batch cases.csv --size 256 -o figures", "a figure for each row of a sheet"},
            {"--batch cases.csv -o cases.pdf", "the same figures on pages to print"},
            {0}},
    .max_operands = 1,
    .run = run_cube,
};
