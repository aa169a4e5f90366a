/* w3dr render: pictures and films of any number of inputs, with one device. */
#include "cli/command.h"

#include "base/diagnostic.h"
#include "base/disk.h"
#include "base/text.h"
#include "cli/film.h"
#include "cli/render_job.h"

#define CLAY_COLOR ((w3dr_color){0.72F, 0.70F, 0.66F})

static w3dr_result read_map_options(const struct host *host, const struct arguments *arguments,
                                    struct render_options *options) {
    options->is_preview = arguments_find(arguments, "--preview") != NULL;
    options->is_plan = arguments_find(arguments, "--playable") != NULL;
    options->has_marks = arguments_find(arguments, "--marks") != NULL;
    bool aims = options->turntable;
    for (uint32_t i = 0; i < arguments->options.count; i++) {
        const char *field = arguments->options.items[i].option->field;
        aims |= field && name_starts_with(field, "camera.");
    }
    if (options->is_preview && (aims || options->moves || options->is_plan || options->has_marks ||
                                arguments_find(arguments, "--size")))
        return bad_argument(host, "a --preview is always the same still of 128x128; for a size, "
                                  "marks or a film, use --playable");
    return options->is_plan && aims ? bad_argument(host, "--playable has its own camera") : W3DR_OK;
}

static w3dr_result read_options(const struct host *host, const struct arguments *arguments,
                                struct render_options *options) {
    *options =
        (struct render_options){.output = arguments_find(arguments, "--output"),
                                .reference = arguments_find(arguments, "--reference"),
                                .rate = 30,
                                .has_one_scale = arguments_find(arguments, "--same-scale") != NULL,
                                .turntable = arguments_find(arguments, "--turntable") != NULL,
                                .is_thumbnail = arguments_find(arguments, "--thumbnail") != NULL};
    TRY(arguments_number(host, arguments, "--frames", 1, MOST_FRAMES, &options->frames));
    TRY(arguments_number(host, arguments, "--fps", 1, 240, &options->rate));
    const char *pattern = options->output ? options->output : options->reference;
    if (!pattern)
        return bad_argument(host, "say where the picture goes, as in -o out.png");
    bool numbered = !options->is_thumbnail && name_contains(pattern, "{frame}");
    options->is_film = !options->is_thumbnail && is_film(pattern);
    options->moves = numbered || options->is_film;
    if (options->is_thumbnail && (options->reference || is_batch(arguments)))
        return bad_argument(host, options->reference ? "--thumbnail takes no --reference"
                                                     : "--thumbnail draws one model or map");
    if (!options->is_film && !options->is_thumbnail && !name_ends_with(pattern, ".png") &&
        !name_ends_with(pattern, ".tga") && disk_status(pattern).kind != DISK_OTHER)
        return bad_argument(host, "the output must end in .png, .tga, .gif, .webp, .apng or .mp4");
    if (options->is_film && (options->reference || numbered))
        return bad_argument(host, "--reference and {frame} are for pictures, not films");
    if ((options->frames > 1 || options->turntable) && !options->moves)
        return bad_argument(host, "several frames need {frame} in the output's name, or a .gif, "
                                  ".webp, .apng or .mp4");
    return read_map_options(host, arguments, options);
}

static enum exit_status render(struct workspace *workspace, struct console *console) {
    struct job job = {0};
    const struct render_options *options = &job.options;
    if (read_options(&workspace->host, workspace->arguments, &job.options) != W3DR_OK)
        return EXIT_BAD_USAGE;
    if (options->is_thumbnail) /* a file manager's sandbox may hold no file but the one */
        w3dr_assets_set_missing_color(workspace->assets, CLAY_COLOR);
    struct batch_task task = render_task;
    task.needs_rehearsal = options->has_one_scale;
    task.takes_models = !options->is_preview && !options->is_plan;
    return batch_run(&task, &job, options->output ? options->output : options->reference, workspace,
                     console);
}

/* clang-format off */
static const struct option_group output_options = {"Output", (const struct option[]){
    {"--output", "FILE", ".png, .tga, .gif, .webp, .apng or .mp4; may hold {name} and {frame}", .letter = 'o'},
    {"--frames", "N", "how many (one round of the animation, or four seconds)"},
    {"--fps", "N", "frames a second (30)"},
    {"--turntable", NULL, "go once round the model"},
    {"--same-scale", NULL, "draw all from the distance that the largest needs"},
    {"--reference", "OLD.png", "exit 1, and write a .diff.png, if the picture has changed"},
    {"--thumbnail", NULL, "for a file manager: a PNG under any name, with clay for missing textures"},
    {0}}};

static const struct option_group overview_options = {"Overviews", (const struct option[]){
    {"--preview", NULL, "the 128x128 picture that WorldBuilder saves beside a map"},
    {"--playable", NULL, "a plan of a map's playable area with no bars, as large as fits in --size"},
    {0}}};
/* clang-format on */

const struct command render_command = {
    "render",
    "INPUT... -o OUT",
    "Draws pictures and films, with no display.",
    "  w3dr render tank.w3d -o tank.png\n"
    "  w3dr render --assets GAME AVHummer --house-color '#2050ff' --ground -o hummer.png\n"
    "  w3dr render mod.big --size 256x256 -o 'thumbnails/{name}.png'\n"
    "  w3dr render tank.w3d --turntable -o tank.gif\n"
    "  w3dr render --assets GAME AmericaTankCrusader --turret 30 --fire -o shot.gif\n"
    "  w3dr render --assets GAME fx:FX_GenericTankDeathExplosion -o blast.gif\n"
    "  w3dr render MyMod --units --assets GAME --same-scale -o 'wiki/{name}.png'\n"
    "  w3dr render 'Tournament Desert.map' --assets GAME --player 1 -o start.png\n"
    "  w3dr render Oasis.map --playable --marks -o plan.png\n",
    (const struct option_group *const[]){&output_options, &member_options, &overview_options,
                                         &mark_options, DRAWING_OPTIONS, NULL},
    1,
    UINT32_MAX,
    render};
