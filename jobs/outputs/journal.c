#include "jobs/outputs/journal.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/status.h"
#include "jobs/outputs/fingerprint.h"

/// Little-endian. All zeros, as in a hole of the file, is no record.
typedef struct {
    uint64_t fingerprint;
    uint32_t size, checksum;
} record;

static record record_of(const journal *log, const buffer *contents)
{
    return (record){htole64(log->fingerprint), htole32((uint32_t)contents->size),
                    htole32(libdeflate_crc32(0, contents->bytes, contents->size))};
}

static off_t offset_of(int32_t frame)
{
    return (off_t)frame * (off_t)sizeof(record);
}

static tempera_status report_failure(const journal *log, int error_number, tempera_report *report)
{
    return report_system(report, error_number, "cannot write '%s'", buffer_text(&log->path));
}

tempera_status journal_open(journal *out, const sequence *names, uint64_t inputs,
                            tempera_report *report)
{
    *out =
        (journal){.descriptor = -1,
                  .fingerprint = fingerprint_add(fingerprint_of_build(), &inputs, sizeof inputs)};
    const char *before = buffer_text(&names->before);
    file_path_beside(&out->path, before, ".");
    buffer_format(&out->path, "%s%0*d%s.journal", file_name(before),
                  names->is_folder ? 0 : names->digits, 0, buffer_text(&names->after));
    TRY(buffer_status(&out->path));
    out->descriptor = open(out->path.bytes, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    return out->descriptor < 0 ? report_failure(out, errno, report) : TEMPERA_OK;
}

void journal_close(journal *log)
{
    if (log->path.size && log->descriptor >= 0)
        close(log->descriptor);
    buffer_free(&log->path);
}

tempera_status journal_record(const journal *log, int32_t frame, const buffer *contents,
                              tempera_report *report)
{
    record made = record_of(log, contents);
    ssize_t written = pwrite(log->descriptor, &made, sizeof made, offset_of(frame));
    if (written == sizeof made)
        return TEMPERA_OK;
    return report_failure(log, written < 0 ? errno : ENOSPC, report);
}

journal_verdict journal_judge(const journal *log, int32_t frame, const char *path, buffer *scratch)
{
    record kept;
    struct stat facts;
    buffer_clear(scratch);
    if (pread(log->descriptor, &kept, sizeof kept, offset_of(frame)) != sizeof kept || !kept.size ||
        stat(path, &facts) != 0 || facts.st_size != le32toh(kept.size) ||
        file_read(path, le32toh(kept.size), NO_PLACE, scratch, NULL) != TEMPERA_OK)
        return JOURNAL_UNKNOWN;
    record found = record_of(log, scratch);
    if (found.size != kept.size || found.checksum != kept.checksum)
        return JOURNAL_UNKNOWN;
    return found.fingerprint == kept.fingerprint ? JOURNAL_CURRENT : JOURNAL_OUTDATED;
}
