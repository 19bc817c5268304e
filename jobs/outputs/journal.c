#include "jobs/outputs/journal.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/fingerprint.h"
#include "base/status.h"

/// Little-endian. With no size, as in a hole of the file, it is no frame's record. The trailer is
/// such a one, with the job's end as its checksum.
typedef struct {
    uint64_t fingerprint;    ///< Of what the frame was made from.
    uint32_t size, checksum; ///< Of its file; the checksum is the high half of its fingerprint.
} record;

static bool holds_address(const struct dl_phdr_info *object, uintptr_t address)
{
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            address - (object->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

/// The build ID is one of the notes, and the others are as constant, so all of them are hashed.
static int add_own_notes(struct dl_phdr_info *object, size_t size, void *context)
{
    (void)size;
    uint64_t *fingerprint = context;
    if (!holds_address(object, (uintptr_t)add_own_notes))
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
        const void *start = (const void *)(object->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            *fingerprint = fingerprint_add(*fingerprint, start, segment->p_memsz);
    }
    return 1;
}

/// Of the release, and of the linker's build ID where the library has one.
static uint64_t fingerprint_of_build(void)
{
    uint64_t fingerprint = fingerprint_of(TEMPERA_VERSION, strlen(TEMPERA_VERSION));
    dl_iterate_phdr(add_own_notes, &fingerprint);
    return fingerprint;
}

static record record_of(const journal *log, const buffer *contents)
{
    return (record){htole64(log->fingerprint), htole32((uint32_t)contents->size),
                    htole32((uint32_t)(fingerprint_of(contents->bytes, contents->size) >> 32))};
}

static bool read_record(const journal *log, off_t index, record *out)
{
    return pread(log->descriptor, out, sizeof *out, index * (off_t)sizeof *out) == sizeof *out;
}

/// Gives the trailer's index and the end that it holds; or the count of records, and zero.
static off_t find_trailer(const journal *log, uint32_t *end)
{
    struct stat facts;
    record last;
    off_t count = fstat(log->descriptor, &facts) == 0 ? facts.st_size / (off_t)sizeof last : 0;
    bool is_there = count && read_record(log, count - 1, &last) && !last.size;
    *end = is_there ? le32toh(last.checksum) : 0;
    return count - is_there;
}

static tempera_status report_failure(const journal *log, int error_number, tempera_report *report)
{
    return report_system(report, error_number, "cannot write '%s'", buffer_text(&log->path));
}

static tempera_status write_record(const journal *log, off_t index, record made,
                                   tempera_report *report)
{
    ssize_t written = pwrite(log->descriptor, &made, sizeof made, index * (off_t)sizeof made);
    if (written == sizeof made)
        return TEMPERA_OK;
    return report_failure(log, written < 0 ? errno : ENOSPC, report);
}

/// A folder's frames of each width have a journal of their own, so that frame_00007.png is still
/// known to be ours once frame_0007.png has been written.
static tempera_status open_file(journal *out, const sequence *names, int digits, int flags)
{
    const char *before = buffer_text(&names->before);
    bool is_usual = names->is_folder && digits == SEQUENCE_MIN_FOLDER_DIGITS;
    *out = (journal){.descriptor = -1};
    file_path_beside(&out->path, before, ".");
    buffer_format(&out->path, "%s%0*d%s.journal", file_name(before), is_usual ? 0 : digits, 0,
                  buffer_text(&names->after));
    TRY(buffer_status(&out->path));
    out->descriptor = open(out->path.bytes, flags | O_NOFOLLOW | O_CLOEXEC, 0666);
    return TEMPERA_OK;
}

tempera_status journal_open(journal *out, const sequence *names, uint64_t inputs, int32_t end,
                            tempera_report *report)
{
    TRY(open_file(out, names, names->digits, O_RDWR | O_CREAT));
    if (out->descriptor < 0)
        return report_failure(out, errno, report);
    out->fingerprint = fingerprint_add(fingerprint_of_build(), &inputs, sizeof inputs);
    // It goes past the records of a longer scene too, which show that its frames are ours.
    off_t index = find_trailer(out, &(uint32_t){0});
    record trailer = {.checksum = htole32((uint32_t)end)};
    return write_record(out, index > end ? index : end, trailer, report);
}

tempera_status journal_open_to_read(journal *out, const sequence *names, int digits)
{
    return open_file(out, names, digits, O_RDONLY);
}

void journal_close(journal *log)
{
    if (log->path.size && log->descriptor >= 0)
        close(log->descriptor);
    buffer_free(&log->path);
}

int32_t journal_end(const journal *log)
{
    uint32_t end;
    find_trailer(log, &end);
    return end <= INT32_MAX ? (int32_t)end : 0;
}

tempera_status journal_record(const journal *log, int32_t frame, const buffer *contents,
                              tempera_report *report)
{
    return write_record(log, frame, record_of(log, contents), report);
}

journal_status journal_look_up(const journal *log, int32_t frame, const char *path, buffer *scratch)
{
    record kept;
    struct stat facts;
    buffer_clear(scratch);
    if (!read_record(log, frame, &kept) || !kept.size || stat(path, &facts) != 0 ||
        facts.st_size != le32toh(kept.size) ||
        file_read(path, le32toh(kept.size), NO_PLACE, scratch, NULL) != TEMPERA_OK)
        return JOURNAL_UNKNOWN;
    record found = record_of(log, scratch);
    if (found.size != kept.size || found.checksum != kept.checksum)
        return JOURNAL_UNKNOWN;
    return found.fingerprint == kept.fingerprint ? JOURNAL_CURRENT : JOURNAL_OUTDATED;
}
