#include "tests/jobs/formats/read_back.h"

TestSuite(video, .init = enter_sample_folder);

Test(video, is_padded_tagged_and_true_in_colour)
{
    frames drawn = render("-o './-it'\\''s $x:.mp4' -o a.webm");
    SHELL("mv ./-it* a.mp4");
    const char *const inputs[] = {"-i a.mp4", "-i a.webm"};
    for (size_t i = 0; i < 2; i++) {
        frames shown = decode(inputs[i], ",crop=63:41:0:0");
        cr_assert_lt(mean_error(drawn, shown), 3);
        size_t in_red = (30 * SAMPLE_WIDTH + 50) * 4;
        for (size_t channel = in_red; channel < in_red + 3; channel++)
            cr_assert_leq(abs(drawn.bytes[channel] - shown.bytes[channel]), 4);
        cr_assert_str_eq(SHELL("ffprobe -v error %s -of csv=p=0 -show_entries "
                               "stream=width,height,pix_fmt,color_space,color_transfer,"
                               "color_primaries,color_range,r_frame_rate",
                               inputs[i])
                             .out,
                         "64,42,yuv420p,tv,bt709,iec61966-2-1,bt709,36/1\n");
    }
}

Test(video, a_missing_or_dying_ffmpeg_is_status_3_and_leaves_no_file)
{
    const char *const fakes[][2] = {
        {"echo no such codec >&2; exit 1", "no such codec"},
        {"kill -9 $$", "signal 9"},
        {"/bin/cat >/dev/null", "made nothing"},
        {"/bin/cat >/dev/null; echo Error closing file >&2", "Error closing file"},
    };
    SHELL("mkdir bin video");
    const char *line = "PATH=$PWD/bin '%s' render scene.yaml -o video/a.mp4";
    ASSERT_HOLDS(expect_shell(3, line, program_path()).err, "needs ffmpeg");
    for (size_t i = 0; i < COUNT_OF(fakes); i++) {
        SHELL("printf '#!/bin/sh\\n%s\\n' >bin/ffmpeg; chmod +x bin/ffmpeg", fakes[i][0]);
        ASSERT_HOLDS(expect_shell(3, line, program_path()).err, fakes[i][1]);
    }
    expect_shell(3, ON_A_FULL_DISK "tempera render scene.yaml --scale 4 -o video/a.mp4");
    expect_shell(3, ON_A_FULL_DISK "tempera render scene.yaml --scale 4 -o video/a.webm");
    cr_assert_str_empty(SHELL("ls -A video").out);
}

Test(video, mp4_falls_back_on_another_encoder_and_loses_no_frame)
{
    // An ffmpeg that lacks the encoders in $LACKS, and whose others are all libx264 underneath.
    write_text("ffmpeg",
               "#!/bin/bash\n"
               "for name in $LACKS; do if [[ \" $* \" = *\" $name \"* ]]; then\n"
               "  head -c 1000000 >/dev/null; echo \"Unknown encoder '$name'\" >&2; exit 1\n"
               "fi; done\n"
               "echo \"$*\" >used; exec $REAL \"${@/libopenh264/libx264}\"\n");
    const char *line = "chmod +x ffmpeg; REAL=$(command -v ffmpeg) PATH=$PWD:$PATH LACKS='%s' "
                       "tempera render scene.yaml --scale %d -o a.mp4";
    // The small film has been sent whole when ffmpeg fails, and the large one has not.
    for (int scale = 2; scale <= 10; scale += 8) {
        SHELL(line, "libx264", scale);
        ASSERT_HOLDS(read_bytes("used", NULL), "-c:v libopenh264 -b:v");
        cr_assert_lt(
            mean_error(render(scale == 2 ? "--scale 2" : "--scale 10"), decode("-i a.mp4", "")), 3);
    }
    ASSERT_HOLDS(expect_shell(3, line, "libx264 libopenh264 h264", 1).err, "install an ffmpeg");
}

Test(video, a_notice_from_ffmpeg_is_no_failure)
{
    SHELL("mkdir bin; printf '#!/bin/sh\\necho no version information >&2; exec %%s \"$@\"' "
          "$(command -v ffmpeg) >bin/ffmpeg; chmod +x bin/ffmpeg; "
          "PATH=$PWD/bin:$PATH tempera render scene.yaml -o a.mp4; test -s a.mp4");
}
