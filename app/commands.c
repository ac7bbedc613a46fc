/* The subcommands and their help, from which the manual page and docs/command.md are also made. */
#include "command.h"

#include <limits.h>

#ifndef MOTE_WITH_VIEW
#define run_view NULL
#endif
#ifndef MOTE_WITH_IMPORT
#define run_import NULL
#endif

const command commands[] = {
    {
        .name = "list",
        .usage = "",
        .summary = "name and describe the bundled effects",
        .details = "Prints the name and description of each effect, one on each line.",
        .example = "mote list",
        .run = run_list,
    },
    {
        .name = "new",
        .usage = "NAME [-o FILE]",
        .summary = "copy a bundled effect, to start from",
        .details = "Prints a bundled effect's text with its comments, or writes it to a file. It never overwrites one.",
        .example = "mote new snow -o blizzard.mote.json",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = OPTION(OUTPUT),
        .run = run_new,
    },
    {
        .name = "check",
        .usage = "FILE...",
        .summary = "find every mistake in effect files",
        .details = "Prints every error as FILE:LINE:COLUMN, and warns of likely mistakes. "
                   "With only warnings, the exit status is 0.",
        .example = "mote check blizzard.mote.json",
        .least_operands = 1,
        .most_operands = INT_MAX,
        .accepted = OPTION(SET) | OPTION(ASSET_ROOT),
        .run = run_check,
    },
    {
        .name = "render",
        .usage = "EFFECT -o OUT",
        .summary = "make a still, a clip or a sprite sheet",
        .details =
            "The name OUT chooses what is made. NAME.png is a still or, with --sheet, a sprite sheet with "
            "NAME.json beside it. NAME-%04d.png is a clip with one file for each frame, numbered from 0. NAME.exr and NAME-%04d.exr hold linear floats. NAME.webp is "
            "an animated WebP. NAME.gif, NAME.mp4, NAME.webm and NAME.mov are clips that need the ffmpeg "
            "program. The folder must exist.",
        .example = "mote render candle -o candle.webp --size 320x320 --duration 2 --loop",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = PLAY_OPTIONS | OPTION(OUTPUT) | OPTION(DURATION) | OPTION(BACKGROUND) | OPTION(ALPHA) |
                    OPTION(PASS) | OPTION(SUPERSAMPLE) | OPTION(SHEET) | OPTION(FIT) | OPTION(LOOP) |
                    OPTION(FRAME_RANGE) | OPTION(RENDERER),
        .required = OPTION(OUTPUT),
        .run = run_render,
    },
    {
        .name = "dump",
        .usage = "EFFECT [-o FILE]",
        .summary = "print the live particles at one moment",
        .details =
            "Prints CSV with a header, or writes FILE.csv or the point cloud FILE.ply. Emitters come in the "
            "file's order, and particles in order of birth. The values are those that are drawn, in world space. Numbers have enough digits to be read back exactly. A name that a spreadsheet would take for a formula gets an apostrophe before it.",
        .example = "mote dump snow --time 2 -o snow.ply",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = PLAY_OPTIONS | OPTION(OUTPUT),
        .run = run_dump,
    },
    {
        .name = "view",
        .usage = "EFFECT",
        .summary = "play an effect in a window",
        .details =
            "Plays the effect live, and loads it again whenever its file, or one of its textures or meshes, is saved.",
        .example = "mote view fireflies",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = PLAY_OPTIONS,
        .run = run_view,
    },
    {
        .name = "import",
        .usage = "FILE -o FOLDER",
        .summary = "turn another tool's file into effect files",
        .details =
            "Writes NAME.mote.json for each effect in another tool's file, with its textures. It makes the folder, and overwrites nothing.",
        .example = "mote import fire.pex -o effects",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = OPTION(OUTPUT) | OPTION(ASSET_ROOT),
        .required = OPTION(OUTPUT),
        .run = run_import,
    },
    {
        .name = "schema",
        .usage = "",
        .summary = "print the effect file's JSON Schema",
        .details = "Name the result in a file's \"$schema\", and an editor will complete and check it as you type.",
        .example = "mote schema > mote.schema.json",
        .run = run_schema,
    },
    {
        .name = "shaders",
        .usage = "EFFECT --language LANGUAGE -o FOLDER",
        .summary = "write an effect's shaders, for your own renderer",
        .details =
            "Writes a vertex shader, a fragment shader and a description in JSON for each of the effect's "
            "materials, and prints their paths. The description gives the blend, the vertex inputs, the "
            "uniforms and the textures. It makes the folder, and replaces any files there that have the same names.",
        .example = "mote shaders campfire --language vulkan -o shaders",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = OPTION(OUTPUT) | OPTION(LANGUAGE) | OPTION(LINEAR) | OPTION(SET) | OPTION(ASSET_ROOT),
        .required = OPTION(OUTPUT) | OPTION(LANGUAGE),
        .run = run_shaders,
    },
    {
        .name = "bench",
        .usage = "EFFECT",
        .summary = "measure what an effect costs",
        .details =
            "Plays to --time, which is 3 seconds by default, and then times the work of each frame: one step, and making the data that a renderer draws. It prints "
            "particles (the mean alive), ns_per_particle, bytes_per_particle, simulate, simd and threads.",
        .example = "mote bench candle --threads 1 --json",
        .least_operands = 1,
        .most_operands = 1,
        .accepted = PLAY_OPTIONS | OPTION(FRAME_COUNT) | OPTION(RASTER) | OPTION(JSON),
        .run = run_bench,
    },
};

const int command_count = sizeof commands / sizeof *commands;
