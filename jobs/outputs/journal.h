// A hidden file beside a sequence that says what each finished frame was made from.
//
// A frame's record lies at a fixed offset, so shards and threads write theirs with no lock. It
// holds a checksum of the frame's file, so a record that a kill left behind vouches for nothing.
// A trailer after the records says where the latest job's range ends, by which a reader of the
// sequence can tell that its last frames are missing.
#pragma once
#include "jobs/outputs/sequence_names.h"

typedef struct {
    buffer path;
    int descriptor;
    uint64_t fingerprint;
} journal;

typedef enum {
    JOURNAL_UNKNOWN,  ///< The file is missing, or is not what Tempera wrote there.
    JOURNAL_OUTDATED, ///< Tempera wrote it, from other inputs or as another build.
    JOURNAL_CURRENT,
} journal_status;

/// `inputs` stands for the scene, its files and the options. `end` is one past the last frame of
/// the job, with all its shards. Close the journal even on failure.
tempera_status journal_open(journal *out, const sequence *names, uint64_t inputs, int32_t end,
                            tempera_report *report);

/// Opens the journal of the frames that have so many digits. One that is missing knows no frame.
tempera_status journal_open_to_read(journal *out, const sequence *names, int digits);
void journal_close(journal *log);

/// The `end` of the latest job, or zero if that is not known.
int32_t journal_end(const journal *log);

tempera_status journal_record(const journal *log, int32_t frame, const buffer *contents,
                              tempera_report *report);

/// Reads the file into `scratch` if the frame has a record.
journal_status journal_look_up(const journal *log, int32_t frame, const char *path,
                               buffer *scratch);
