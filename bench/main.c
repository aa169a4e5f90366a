/* w3dr-battle measures a battle in one of three ways, and prints the figures as NAME=VALUE. */
#include "base/disk.h"
#include "base/png.h"
#include "base/text.h"
#include "battle.h"
#include "battlefield.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char usage[] =
    "usage: w3dr-battle write FOLDER\n"
    "       w3dr-battle steady|hitch|cold FOLDER [NAME=NUMBER...] [PICTURE.png]\n"
    "Numbers: units=2000 columns=400 lights=100 width=1920 frames=200\n"
    "Switches, as in classic=1: classic close no_batching null\n"
    "For hitch also preload, and for cold overlap\n";

enum { SMOKE_RISES_MS = 4000, SETTLING_FRAMES = 10, FRAMES_AN_ARRIVAL = 8 };
#define DELIVERY_MS 1.0

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *left, const void *right) {
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

static pthread_t start_thread(void *(*work)(void *user), void *user) {
    pthread_t thread;
    must(pthread_create(&thread, NULL, work, user) == 0 ? W3DR_OK : W3DR_ERROR_MEMORY);
    return thread;
}

static void settle(struct battle *battle, const char *folder) {
    battle_open_assets(battle, folder);
    battle_load_map(battle);
    battle_muster(battle);
    battle_open_renderer(battle);
    battle_open_view(battle);
    for (int ms = 0; ms < SMOKE_RISES_MS; ms += 100)
        must(w3dr_scene_advance(battle->scene, 100));
    for (int i = 0; i < MIN(battle->settings.frames + 1, SETTLING_FRAMES); i++)
        battle_play_frame(battle);
}

static void measure_steady(struct battle *battle) {
    int count = battle->settings.frames;
    double *whole = calloc(3 * (size_t)count, sizeof *whole);
    if (!whole)
        abort();
    double *cpu = whole + count;
    double *gpu = cpu + count;
    w3dr_stats stats = {0};
    for (int i = 0; i < count; i++) {
        double start = now_ms();
        battle_play_frame(battle);
        whole[i] = now_ms() - start;
        w3dr_renderer_get_stats(battle->renderer, &stats);
        cpu[i] = whole[i] - stats.wait_ms;
        gpu[i] = stats.gpu_ms;
    }
    printf("frame_ms=%.2f cpu_ms=%.2f gpu_ms=%.2f draws=%llu triangles=%llu particles=%u",
           median(whole, count), median(cpu, count), median(gpu, count),
           (unsigned long long)stats.draws, (unsigned long long)stats.triangles,
           w3dr_scene_particle_count(battle->scene));
    for (uint32_t i = 0; i < stats.pass_time_count; i++)
        printf(" [%s %.2f]", stats.pass_times[i].name, stats.pass_times[i].gpu_ms);
    free(whole);
}

/* None of these is in the battle at first. */
static const w3dr_preload_item arrivals[] = {{W3DR_PRELOAD_OBJECT, "Gunship"},
                                             {W3DR_PRELOAD_OBJECT, "PoliceCar"},
                                             {W3DR_PRELOAD_OBJECT, "Jet"},
                                             {W3DR_PRELOAD_OBJECT, "PowerPlant"},
                                             {W3DR_PRELOAD_FX_LIST, "FX_TankExplosion"},
                                             {W3DR_PRELOAD_PARTICLE_SYSTEM, "HeatHaze"}};

static void arrive(struct battle *battle, int number) {
    const w3dr_preload_item *item = &arrivals[number];
    w3dr_transform place = battle_center(battle, number);
    w3dr_object unit;
    if (item->kind == W3DR_PRELOAD_FX_LIST) {
        must(w3dr_fx_play(battle->scene, item->name, &(w3dr_fx_desc){place}));
    } else if (item->kind == W3DR_PRELOAD_PARTICLE_SYSTEM) {
        must(w3dr_particle_system_create(battle->scene, item->name, &place, NULL));
    } else {
        must(w3dr_unit_create(battle->scene, &(w3dr_unit_desc){item->name}, &unit));
        must(w3dr_object_set_transform(battle->scene, unit, &place));
    }
}

/* Frames follow each other with nothing between, so that no time goes uncounted. */
struct stopwatch {
    double last, worst;
};

static void play_timed_frame(struct battle *battle, struct stopwatch *watch) {
    battle_play_frame(battle);
    double now = now_ms();
    *watch = (struct stopwatch){now, fmax(watch->worst, now - watch->last)};
}

struct loading {
    w3dr_preload *preload;
    atomic_bool has_run;
};

static void *run_preload(void *user) {
    struct loading *loading = user;
    must(w3dr_preload_run(loading->preload));
    loading->has_run = true;
    return NULL;
}

static void preload_while_playing(struct battle *battle) {
    double start = now_ms();
    struct stopwatch watch = {start};
    struct loading loading = {0};
    w3dr_preload_desc desc = {arrivals, COUNT_OF(arrivals), battle->scene, {battle_look(battle)}};
    must(w3dr_preload_create(battle->renderer, &desc, &loading.preload));
    pthread_t thread = start_thread(run_preload, &loading);
    while (!loading.has_run)
        play_timed_frame(battle, &watch);
    pthread_join(thread, NULL);
    printf("running_worst_ms=%.1f ", watch.worst);
    watch.worst = 0;
    for (uint32_t left = 1; left > 0; play_timed_frame(battle, &watch))
        do
            must(w3dr_preload_deliver(loading.preload, &left));
        while (left > 0 && now_ms() < watch.last + DELIVERY_MS);
    w3dr_preload_destroy(loading.preload);
    printf("delivering_worst_ms=%.1f preload_ms=%.0f ", watch.worst, now_ms() - start);
}

static void measure_hitch(struct battle *battle) {
    struct stopwatch watch = {now_ms()};
    for (size_t i = 0; i < COUNT_OF(arrivals) * FRAMES_AN_ARRIVAL; i++)
        play_timed_frame(battle, &watch);
    printf("before_worst_ms=%.1f ", watch.worst);
    if (battle->settings.preload)
        preload_while_playing(battle);
    double worst[COUNT_OF(arrivals)];
    double worst_of_all = 0;
    for (int number = 0; number < (int)COUNT_OF(arrivals); number++) {
        watch = (struct stopwatch){now_ms()};
        arrive(battle, number);
        for (int i = 0; i < FRAMES_AN_ARRIVAL; i++)
            play_timed_frame(battle, &watch);
        worst_of_all = fmax(worst_of_all, worst[number] = watch.worst);
    }
    printf("arriving_worst_ms=%.1f", worst_of_all);
    for (size_t i = 0; i < COUNT_OF(arrivals); i++)
        printf(" [%s %.1f]", arrivals[i].name, worst[i]);
}

static void *open_renderer(void *battle) {
    battle_open_renderer(battle);
    return NULL;
}

static void measure_cold_start(struct battle *battle, const char *folder) {
    double start = now_ms();
    battle_open_assets(battle, folder);
    pthread_t thread = battle->settings.overlap ? start_thread(open_renderer, battle) : 0;
    battle_load_map(battle);
    battle_muster(battle);
    double loaded = now_ms();
    if (battle->settings.overlap)
        pthread_join(thread, NULL);
    else
        battle_open_renderer(battle);
    battle_open_view(battle);
    double opened = now_ms();
    battle_play_frame(battle);
    must(w3dr_renderer_wait(battle->renderer));
    double drawn = now_ms();
    w3dr_stats stats;
    w3dr_renderer_get_stats(battle->renderer, &stats);
    printf("first_picture_ms=%.0f loading_ms=%.0f device_ms=%.0f frame_ms=%.0f states=%llu",
           drawn - start, loaded - start, opened - loaded, drawn - opened,
           (unsigned long long)stats.state_objects_created);
}

static void save_picture(const struct host *host, const struct battle *battle, const char *path) {
    uint32_t width = (uint32_t)battle->settings.width;
    size_t size = (size_t)width * battle_height(battle) * 4;
    uint8_t *rgba = memory_allocate(host, size, 1);
    must(rgba ? w3dr_view_read(battle->view, rgba, size) : W3DR_ERROR_MEMORY);
    uint8_t *png = png_encode(host, width, battle_height(battle), rgba, &size);
    must(png ? disk_write(host, path, png, size) : W3DR_ERROR_MEMORY);
    memory_free(host, png);
    memory_free(host, rgba);
}

static bool read_setting(struct settings *settings, const char *word) {
    const struct {
        const char *name;
        int *value;
        long least;
    } known[] = {{"units=", &settings->units},      {"columns=", &settings->columns},
                 {"lights=", &settings->lights},    {"width=", &settings->width, 16},
                 {"frames=", &settings->frames, 1}, {"classic=", &settings->classic},
                 {"close=", &settings->close},      {"no_batching=", &settings->no_batching},
                 {"null=", &settings->null},        {"preload=", &settings->preload},
                 {"overlap=", &settings->overlap}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        size_t length = strlen(known[i].name);
        if (strncmp(word, known[i].name, length) != 0)
            continue;
        char *end;
        long value = strtol(word + length, &end, 10);
        *known[i].value = (int)value;
        return end > word + length && !*end && value >= known[i].least && value <= 1000000;
    }
    return false;
}

int main(int argc, char **argv) {
    struct host host = host_with_defaults(&(w3dr_host){.report = print_diagnostic});
    struct battle battle = {{2000, 400, 100, .width = 1920, .frames = 200}};
    const char *picture = argc > 3 && name_ends_with(argv[argc - 1], ".png") ? argv[--argc] : NULL;
    const char *mode = argc >= 3 ? argv[1] : "";
    for (int i = 3; i < argc; i++)
        if (!read_setting(&battle.settings, argv[i])) {
            fprintf(stderr, "\"%s\" is no setting, or its number is out of range\n%s", argv[i],
                    usage);
            return 2;
        }
    if (strcmp(mode, "write") == 0)
        return battlefield_write(&host, argv[2]) != W3DR_OK;
    if (strcmp(mode, "cold") == 0) {
        measure_cold_start(&battle, argv[2]);
    } else if (strcmp(mode, "steady") == 0 || strcmp(mode, "hitch") == 0) {
        settle(&battle, argv[2]);
        (strcmp(mode, "steady") == 0 ? measure_steady : measure_hitch)(&battle);
    } else {
        fputs(usage, stderr);
        return 2;
    }
    printf("\n%s\n", w3dr_renderer_device(battle.renderer));
    if (picture)
        save_picture(&host, &battle, picture);
    battle_close(&battle);
    return 0;
}
