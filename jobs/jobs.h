/// Jobs: the frames of a scene or a canvas, or a batch of scenes, drawn on all cores and written as
/// files.
///
/// A file is only ever replaced by a whole one, and its bytes do not depend on the threads.
/// Callbacks may be called on any of a job's threads.
#pragma once
#include <tempera/renderer.h>
#include <tempera/scenes.h>

#ifdef __cplusplus
extern "C" {
#endif

#define TEMPERA_MOST_THREADS 1024

/// Called as work starts and as it goes on, within a long frame too, so `done` may repeat. One call
/// is made at a time. Return false to cancel.
typedef bool tempera_progress_callback(void *user, int32_t done, int32_t total);

typedef struct {
    size_t struct_size;

    /// Where the frames go; each is drawn once for all of these. Missing folders are made.
    /// - A name that ends in .png, .svg, .jpg, .bmp or .tga takes one frame.
    /// - A name that ends in .pdf takes any number, a page for each.
    /// - Such a name with %d or %04d in it is a sequence, a file for each frame.
    /// - A name that ends in .apng, .gif, .mp4, .webm or .html takes the whole animation.
    /// - Any other is a folder, for the sequence frame_0000.png, frame_0001.png and so on.
    /// Bad input: the name of another picture, video or document format, or of a scene's input.
    const char *const *outputs;
    size_t output_count;
    const char *contact_sheet; ///< A picture of up to 24 frames, or of every `frame_step`th.
    const char *sprite_sheet;  ///< A picture of the frames at full size, edge to edge.
    int32_t sheet_columns;     ///< Default: what makes the sheet nearly square.

    /// Gets the frames in order, one call at a time. A failure ends the job with that status.
    tempera_status (*on_frame)(void *user, int32_t frame, const tempera_image *image,
                               tempera_report *report);
    tempera_progress_callback *on_progress;
    void *user;

    int32_t first_frame;
    int32_t frame_count; ///< The length of the range; default: through the scene's last frame.
    int32_t frame_step;  ///< Takes every nth frame of the range; default 1.

    // For sequences only. A job that takes all of a scene removes the frames that Tempera wrote
    // for a longer one, unless they have been changed.
    int32_t shard, shard_count; ///< One of so many contiguous parts of the range, from 1.
    bool resume;                ///< Keeps frames made from the same inputs by the same build.

    bool small_files; ///< Spends time on making PNG, APNG and HTML files smaller.
    int32_t quality;  ///< Of JPEG and video, from 1 to 100; default 92.
    int32_t plays;    ///< How often a GIF, APNG or page plays; default: for ever.
    double end_pause; ///< Seconds added to an animation's last frame.
    int32_t threads;  ///< Default: one a core.
} tempera_render_def;

/// What a job did. Times are seconds, summed over its threads.
typedef struct {
    size_t struct_size;
    int32_t frames_drawn;
    int32_t frames_kept;    ///< By `resume`.
    int32_t frames_removed; ///< Left by a longer scene.
    int32_t threads;
    uint64_t bytes_written;
    uint64_t faces, shapes; ///< Painted, in all the frames.
    double scene_time;      ///< Simulations, expressions, geometry and sorting.
    double paint_time;      ///< Pixels, and PNG compression, which is done in the same pass.
    double encode_time;     ///< Every other format.
    double write_time;      ///< Files, and ffmpeg.
    double wait_time;       ///< For earlier frames, where the order matters.
} tempera_render_stats;

/// Of several failures, the lowest frame's is reported, and a sequence keeps the frames before it.
/// `stats` may be NULL. def is not kept.
TEMPERA_API tempera_status tempera_render(const tempera_scene *scene, const tempera_render_def *def,
                                          tempera_render_stats *stats, tempera_report *report);

/// Frames that your program draws.
typedef struct {
    size_t struct_size;
    const tempera_canvas_def *canvas; ///< Their size and background. May be NULL.
    int32_t frame_count;              ///< Default 1.
    double fps;                       ///< Default 30.
    /// Draws a frame on a canvas that is as if new, and that the job owns. It is called once for
    /// each frame that the job takes, in order and one call at a time, while other threads paint
    /// and encode. A failure of its own, or of the canvas, ends the job with that status.
    tempera_status (*draw)(void *user, int32_t frame, tempera_canvas *canvas,
                           tempera_report *report);
    void *user;
    bool draws_in_parallel; ///< Lets several calls run at once, in any order.
} tempera_animation_def;

/// As tempera_render, to any of its outputs, except that it cannot `resume`. Neither definition is
/// kept.
TEMPERA_API tempera_status tempera_render_canvas(const tempera_animation_def *frames,
                                                 const tempera_render_def *def,
                                                 tempera_render_stats *stats,
                                                 tempera_report *report);

/// Numbered PNG files of one size.
typedef struct {
    size_t struct_size;
    const char *path; ///< A folder of frame_0000.png and so on, or a name with %d or %04d in it.
    double fps;       ///< How far the files' numbers advance in a second.
} tempera_sequence_def;

/// Writes a finished sequence as animations and sheets, just as tempera_render would have written
/// its frames. A frame's number is its file's; the default range starts at 1 if there is no frame
/// 0. A missing frame is bad input, up to the end of the job that the sequence's journal tells of.
/// `stats` may be NULL. Neither definition is kept.
TEMPERA_API tempera_status tempera_encode_sequence(const tempera_sequence_def *frames,
                                                   const tempera_render_def *def,
                                                   tempera_render_stats *stats,
                                                   tempera_report *report);

typedef enum {
    TEMPERA_PAPER_A4,
    TEMPERA_PAPER_LETTER,
} tempera_paper;

/// Many small scenes, each to a file of its own. A thread takes a whole scene.
typedef struct {
    size_t struct_size;
    int32_t count;
    /// Makes scene `index`, which the job then owns. Several threads call it at once.
    tempera_status (*load)(void *user, int32_t index, tempera_scene **out, tempera_report *report);
    void *user;
    const char *const *outputs;  ///< One for each scene.
    const char *const *captions; ///< For the contact sheet; default: the outputs' file names.
    /// Optional. Its contact sheet shows the last frame of each scene, and its progress counts
    /// scenes. Nothing is written to its outputs, sprite sheet or `on_frame`.
    const tempera_render_def *options;

    // A contact sheet whose name ends in .pdf is printed in a grid, on as many pages as it takes.
    // With one, `outputs` may be NULL.
    const char *const *notes; ///< Optional: words to print under each caption.
    tempera_paper paper;
} tempera_batch_def;

/// Stops at the first scene that fails. `stats` may be NULL. def is not kept.
TEMPERA_API tempera_status tempera_render_batch(const tempera_batch_def *def,
                                                tempera_render_stats *stats,
                                                tempera_report *report);

/// Whether an output of this name is one file that takes a whole animation.
TEMPERA_API bool tempera_output_is_animation(const char *output);

/// Whether it is one file that takes one frame, or one frame a page.
TEMPERA_API bool tempera_output_is_still(const char *output);

/// Compares frames with references, by their pixels. A reference is a folder of PNG files, or a
/// text file of pixel hashes if its name ends in .txt; one such file can serve many scenes.
typedef struct tempera_checker tempera_checker;

typedef struct {
    size_t struct_size;
    const tempera_tolerance *tolerance; ///< For each frame; default exact, as hashes must be.
    bool update;                        ///< Makes the references match, instead of failing.
    const char *report_folder;          ///< Gets index.html, which shows each frame that differs.
    const char *junit;                  ///< Gets JUnit XML, with a test case for each frame.
    const tempera_render_def *options;  ///< Optional: threads, frame step, progress, small files.
    /// With `update`, also removes the reference pictures that a checked folder lacks. A scene's
    /// extra frames, and extra hashes, are removed in any case.
    bool prune;
} tempera_checker_def;

typedef struct {
    size_t struct_size;
    const char *name;           ///< Stands for it in messages, reports and files of hashes.
    const tempera_scene *scene; ///< Either a scene,
    const char *folder;         ///< or a folder of PNG files, with its subfolders.
    const char *against;
} tempera_check_def;

/// The caller owns *out, which is NULL on failure. What def points to must outlive the checker.
TEMPERA_API tempera_status tempera_checker_create(const tempera_checker_def *def,
                                                  tempera_checker **out, tempera_report *report);

/// Accepts NULL.
TEMPERA_API void tempera_checker_destroy(tempera_checker *checker);

/// A difference is no failure: it clears *matches, unless updating. *summary has a line for each of
/// the first frames that differ, or for each reference that an update removed or left, then one for
/// the whole; it is valid until the next call.
TEMPERA_API tempera_status tempera_checker_run(tempera_checker *checker,
                                               const tempera_check_def *def, bool *matches,
                                               const char **summary, tempera_report *report);

/// Makes the reports say that the check stopped on the errors in `report`, such as those of a scene
/// that did not load. A run that fails does this itself.
TEMPERA_API void tempera_checker_note_error(tempera_checker *checker, tempera_status status,
                                            const tempera_report *report);

/// Writes the report page and the JUnit file, where asked for, of all the runs so far. Before any
/// run, it makes existing ones say that the check has not finished. A file that is no such report
/// is never replaced: that is bad input.
TEMPERA_API tempera_status tempera_checker_write_reports(const tempera_checker *checker,
                                                         tempera_report *report);

/// Whether references of this name are a file of hashes.
TEMPERA_API bool tempera_reference_is_hashes(const char *against);

/// A sheet of cube figures: a CSV or TSV file with a row for each figure, columns named as the
/// options of a tempera_cube_figure, and a column `name` or `file`.
typedef struct tempera_cube_sheet tempera_cube_sheet;

typedef struct {
    size_t struct_size;
    const char *path;
    const char *folder; ///< Where the figures go; default: the working folder.
    /// The extension for names that have none; default: what the row's URL asks for, or "png".
    const char *format;
    const char *reserved; ///< A file's name that no row may take, such as a contact sheet's.
    /// Options for the cells that are empty, and the style of every figure. May be NULL.
    const tempera_cube_figure *shared;
    /// The figures are only to be printed, so names need not suit files, and a batch has no
    /// outputs.
    bool has_no_files;
} tempera_cube_sheet_def;

/// Reports every bad row, and draws nothing. The caller owns *out, which is NULL on failure. The
/// shared figure's style must outlive it; the rest of def is not kept.
TEMPERA_API tempera_status tempera_cube_sheet_read(const tempera_cube_sheet_def *def,
                                                   tempera_cube_sheet **out,
                                                   tempera_report *report);

/// Accepts NULL.
TEMPERA_API void tempera_cube_sheet_destroy(tempera_cube_sheet *sheet);

/// Fills in the count, loading, outputs and captions of a batch that borrows from the sheet. Its
/// notes are the figures' algorithms.
TEMPERA_API void tempera_cube_sheet_describe(tempera_cube_sheet *sheet, tempera_batch_def *batch);

#ifdef __cplusplus
}
#endif
