// The panel in which dazzle types and lens flares are tuned, tried on a bone, and saved.
#ifndef VIEWER_DAZZLE_EDITOR_H
#define VIEWER_DAZZLE_EDITOR_H

#include "viewer/dazzle_drafts.h"
#include "viewer/log.h"
#include "viewer/subject.h"

class DazzleEditor {
public:
    DazzleEditor(session *opened, Log &messages) : owner(opened), log(messages) {
    }

    // The scene is a new one. `subject` may be NULL, here and below.
    void start(const Subject *subject);
    // The clock has gone back.
    void move_to(w3dr_scene *new_scene, const Subject *subject);
    void draw_panel(const Subject *subject);
    // False if it failed, or has to ask for a file.
    bool save();
    bool trial_blinks() const;

    DazzleDrafts drafts;

private:
    void draw_type_choice();
    void draw_trial(const Subject *subject);
    void draw_saving();
    void draw_lensflare(w3dr_dazzle_type &type, bool &changed);
    void place_trial(const Subject *subject);

    session *owner;
    Log &log;
    w3dr_assets *assets = nullptr;
    w3dr_scene *scene = nullptr;
    std::string selected;
    w3dr_object trial = {};
    std::optional<uint32_t> trial_bone;
    char new_name[80] = "", new_file[1024] = "Dazzle.INI";
    bool wants_file = false;
};

#endif
