#include "common/options.h"

/* clang-format off */
const struct option_group general_options = {"General", (const struct option[]){
    {"--assets", "PATH", "a game folder, a folder or an archive; repeatable, the first wins"},
    {"--limit", "NAME=N", "change a limit on input, such as texture_side=16384"},
    {"--quiet", NULL, "print errors only", .letter = 'q'},
    {"--help", NULL, "show this help", .letter = 'h'},
    {0}}};

const struct option_group device_options = {"Device", (const struct option[]){
    {"--backend", "NAME", "vulkan, d3d11 or null"},
    {"--device", "NAME|N", "a part of a GPU's name, or its number; 1 is the fastest"},
    {"--validate", NULL, "turn on the graphics API's debug layer"},
    {0}}};

const struct option_group picture_options = {"Picture", (const struct option[]){
    {"--size", "WxH", "in pixels (1024x768)", "size"},
    {"--look", "NAME", "enhanced (the default), or classic: the original's pixels", "look"},
    {"--filter", "NAME", "bilinear, trilinear or anisotropic", "filter"},
    {"--msaa", "N", "samples a pixel; 1 is off", "msaa"},
    {"--shadows", "on|off", "the sun's shadow map", "shadows"},
    {"--pixel-centers", "NAME", "d3d8 or modern", "pixel_centers"},
    {"--background", "COLOR", "#rrggbb, or R,G,B from 0 to 1", "background"},
    {"--no-background", NULL, "a picture with an alpha channel", "transparent", "true"},
    {"--ground", NULL, "a floor that catches the shadow", "ground", "true"},
    {"--wireframe", NULL, "edges only", "wireframe", "true"},
    {"--time", "MS", "the clock, in milliseconds", "time_ms"},
    {"--seed", "N", "of everything random", "seed"},
    {0}}};

const struct option_group model_options = {"Models", (const struct option[]){
    {"--animation", "NAME", "SKELETON.NAME, NAME, or an animation's .w3d file", "objects.animation"},
    {"--frame", "N", "of that animation, or else of the model's own", "objects.frame"},
    {"--house-color", "COLOR", "the player's colour, as #rrggbb", "objects.house_color"},
    {"--lod", "N|auto", "detail level; 0 is the coarsest", "objects.lod"},
    {"--hide", "NAME,...", "sub-objects to hide; * and ? stand for any letters", "objects.hide"},
    {"--show", "NAME,...", "sub-objects to show, though their file hides them", "objects.show"},
    {0}}};

const struct option_group unit_options = {"Units", (const struct option[]){
    {"--condition", "A,B", "its condition flags, such as DAMAGED,NIGHT; NONE for no flag", "objects.conditions"},
    {"--upgrade", "NAME,...", "the upgrades that it owns", "objects.upgrades"},
    {"--health", "SHARE", "from 0 to 1, as after a hit", "objects.health"},
    {"--turret", "DEG", "turn its turret, counter-clockwise from ahead", "objects.turret_deg"},
    {"--turret-pitch", "DEG", "raise its barrel", "objects.turret_pitch_deg"},
    {0}}};

const struct option_group order_options = {"Orders to units", (const struct option[]){
    {"--from-condition", "A,B", "start with these flags, and play the change to --condition", "objects.from_conditions"},
    {"--fire", NULL, "a still shows the flash, and a film the whole shot", "objects.fire", "on"},
    {"--weapon", "SLOT", "fire the primary, secondary or tertiary, not the first that it has", "objects.weapon"},
    {"--drive", NULL, "at its top speed, with the camera alongside", "objects.drive", "on"},
    {"--die", NULL, "play its death", "objects.die", "true"},
    {"--death-type", "NAME", "die in this way, such as CRUSHED or BURNED", "objects.death_type"},
    {0}}};

const struct option_group camera_options = {"Camera", (const struct option[]){
    {"--yaw", "DEG", "round the model, from its front; on a map, from north", "camera.yaw_deg"},
    {"--pitch", "DEG", "above the horizon", "camera.pitch_deg"},
    {"--zoom", "FACTOR", "above 1 goes closer", "camera.zoom"},
    {"--distance", "UNITS", "stand this far away, so that pictures have one scale", "camera.distance"},
    {"--eye", "X,Y,Z", "a free camera stands here", "camera.eye"},
    {"--target", "X,Y,Z", "and looks here", "camera.target"},
    {"--fov", "DEG", "its horizontal field of view", "camera.hfov_deg"},
    {0}}};

const struct option_group dazzle_options = {"Dazzles", (const struct option[]){
    {"--dazzle-ini", "FILE", "their types", "dazzle_ini"},
    {"--dazzle-style", "NAME", "screen or billboard", "dazzle_style"},
    {"--dazzle-occlusion", "NAME", "none, ray or depth", "dazzle_occlusion"},
    {"--no-dazzles", NULL, "draw none", "draw_dazzles", "false"},
    {0}}};

const struct option_group map_options = {"Maps", (const struct option[]){
    {"--time-of-day", "NAME", "morning, afternoon, evening or night", "time_of_day"},
    {"--layers", "NAME,...", "draw only these, such as terrain,roads,water", "layers"},
    {"--at", "X,Y", "the game's camera, looking at this point", "camera.at"},
    {"--player", "N", "the game's camera, at this player's start", "camera.player"},
    {"--camera-height", "UNITS", "of the game's camera above the ground", "camera.height"},
    {0}}};

const struct option_group mark_options = {"Marks", (const struct option[]){
    {"--marks", NULL, "a map's starts, supplies, tech buildings, waypoints, triggers and cliffs"},
    {0}}};
/* clang-format on */

const char *first_order(const struct arguments *arguments) {
    const struct option_group *const groups[] = {&unit_options, &order_options};
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        for (const struct option *option = groups[i]->options; option->name; option++)
            if (arguments_find(arguments, option->name))
                return option->name;
    return NULL;
}
