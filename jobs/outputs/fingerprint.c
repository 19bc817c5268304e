#include "jobs/outputs/fingerprint.h"

#include <link.h>
#include <string.h>
#include <tempera/base.h>

#include "base/random.h"

uint64_t fingerprint_add(uint64_t fingerprint, const void *bytes, size_t size)
{
    random_stream mixer = {fingerprint};
    return random_bits(&mixer) ^ hash_name(bytes, size);
}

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

uint64_t fingerprint_of_build(void)
{
    uint64_t fingerprint = fingerprint_add(0, TEMPERA_VERSION, strlen(TEMPERA_VERSION));
    dl_iterate_phdr(add_own_notes, &fingerprint);
    return fingerprint;
}
