// When an allocation fails, Little CMS may crash, or go on by a way that gives other colours. So
// its allocator here never fails: it jumps out, and all that the library held is then freed.
#include "renderer/import/color_profile.h"

#include <lcms2_plugin.h>
#include <setjmp.h>
#include <stddef.h>
#include <string.h>
#include <sys/queue.h>

#include "renderer/image/pixels.h"

#define PNG_UNIT 100000.0

enum {
    FIRST_WITH_CONTEXTS = 2060, ///< Version 2.6.
    LARGEST_BLOCK = 512 << 20,  ///< The library's own limit, which only a broken profile passes.
};

typedef struct block {
    LIST_ENTRY(block) link;
    size_t size;
    max_align_t bytes[];
} block;

typedef struct {
    LIST_HEAD(, block) blocks;
    bool may_jump;
    jmp_buf escape;
} cms_memory;

/// The context's own blocks come before `may_jump`, and are in no list.
static void *allocate(cmsContext context, cmsUInt32Number size)
{
    cms_memory *memory = cmsGetContextUserData(context);
    if (size > LARGEST_BLOCK)
        return NULL;
    block *made = malloc(sizeof *made + size);
    if (!made && memory && memory->may_jump)
        longjmp(memory->escape, 1);
    if (!made)
        return NULL;
    *made = (block){.size = size};
    if (memory && memory->may_jump)
        LIST_INSERT_HEAD(&memory->blocks, made, link);
    return made->bytes;
}

static block *block_of(void *bytes)
{
    return (void *)((char *)bytes - offsetof(block, bytes));
}

static void release(cmsContext context, void *bytes)
{
    (void)context;
    if (!bytes)
        return;
    block *old = block_of(bytes);
    if (old->link.le_prev)
        LIST_REMOVE(old, link);
    free(old);
}

static void *reallocate(cmsContext context, void *old, cmsUInt32Number size)
{
    void *made = allocate(context, size);
    if (made && old) {
        memcpy(made, old, block_of(old)->size < size ? block_of(old)->size : size);
        release(context, old);
    }
    return made;
}

static cmsCIExyY chromaticity(const color_space *space, int index)
{
    static const double srgb[4][2] = {{0.3127, 0.329}, {0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}};
    if (!space->primaries[1])
        return (cmsCIExyY){srgb[index][0], srgb[index][1], 1};
    return (cmsCIExyY){space->primaries[2 * index] / PNG_UNIT,
                       space->primaries[2 * index + 1] / PNG_UNIT, 1};
}

static cmsHPROFILE open_profile(cmsContext context, const color_space *space)
{
    if (space->profile)
        return cmsOpenProfileFromMemTHR(context, space->profile,
                                        (cmsUInt32Number)space->profile_size);
    cmsToneCurve *curve = cmsBuildGamma(context, PNG_UNIT / space->gamma);
    if (!curve)
        return NULL;
    cmsCIExyY white = chromaticity(space, 0);
    cmsCIExyYTRIPLE primaries = {chromaticity(space, 1), chromaticity(space, 2),
                                 chromaticity(space, 3)};
    cmsHPROFILE profile = cmsCreateRGBProfileTHR(context, &white, &primaries,
                                                 (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return profile;
}

/// How Little CMS is to read a pixel's four bytes; zero if the profile is for other pixels.
static cmsUInt32Number pixel_format(const stored_image *image, cmsHPROFILE profile)
{
    cmsColorSpaceSignature kind = cmsGetColorSpace(profile);
    if (image->is_cmyk)
        return kind == cmsSigCmykData ? TYPE_CMYK_8_REV : 0;
    if (kind == cmsSigGrayData)
        return COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | BYTES_SH(1);
    return kind == cmsSigRgbData ? TYPE_RGBA_8 : 0;
}

static bool is_gray(const bitmap *image)
{
    for (const uint8_t *at = image->pixels; at < image->pixels + bitmap_size(image); at += 4)
        if (at[0] != at[1] || at[0] != at[2])
            return false;
    return true;
}

/// Returns whether it did.
static bool apply_profile(cmsContext context, stored_image *image)
{
    cmsHPROFILE from = open_profile(context, &image->space);
    cmsHPROFILE to = from ? cmsCreate_sRGBProfileTHR(context) : NULL;
    cmsUInt32Number format = to ? pixel_format(image, from) : 0;
    bool suits = format && (T_COLORSPACE(format) != PT_GRAY || is_gray(&image->pixels));
    // With 8 bits in and out, pixels pass through tables of integers, which all machines agree on.
    cmsHTRANSFORM transform =
        suits ? cmsCreateTransformTHR(context, from, format, to, TYPE_RGBA_8, INTENT_PERCEPTUAL, 0)
              : NULL;
    if (transform) {
        cmsDoTransform(transform, image->pixels.pixels, image->pixels.pixels,
                       (cmsUInt32Number)(bitmap_size(&image->pixels) / 4));
        cmsDeleteTransform(transform);
    }
    if (to)
        cmsCloseProfile(to);
    if (from)
        cmsCloseProfile(from);
    return transform;
}

static tempera_status apply_or_escape(cmsContext context, cms_memory *memory, stored_image *image)
{
    memory->may_jump = true;
    if (setjmp(memory->escape))
        return TEMPERA_NO_MEMORY;
    return apply_profile(context, image) ? TEMPERA_OK : TEMPERA_BAD_INPUT;
}

tempera_status color_profile_apply(stored_image *image)
{
    cmsPluginMemHandler allocator = {.base = {.Magic = cmsPluginMagicNumber,
                                              .ExpectedVersion = FIRST_WITH_CONTEXTS,
                                              .Type = cmsPluginMemHandlerSig},
                                     .MallocPtr = allocate,
                                     .FreePtr = release,
                                     .ReallocPtr = reallocate};
    cms_memory memory = {0};
    cmsContext context = cmsCreateContext(&allocator, &memory);
    if (!context)
        return TEMPERA_NO_MEMORY;
    tempera_status status = apply_or_escape(context, &memory, image);
    cmsDeleteContext(context);
    for (block *next, *left = LIST_FIRST(&memory.blocks); left; left = next) {
        next = LIST_NEXT(left, link);
        free(left);
    }
    return status;
}
