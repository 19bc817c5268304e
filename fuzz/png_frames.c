// Any bytes as a PNG file, through all the frames of its animation.
#include "jobs/check/png_frames.h"

#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    tempera_report *report = fuzz_begin();
    png_frames frames;
    tempera_status status =
        png_frames_open(&frames, (image_source){bytes, size, "a.png", NO_PLACE}, report);
    for (uint32_t i = 0; status == TEMPERA_OK && i < frames.frame_count; i++)
        status = png_frames_next(&frames, report);
    png_frames_close(&frames);
    return fuzz_end(status, report);
}
