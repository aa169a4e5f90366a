#include "viewer/dazzle_editor.h"

#include "viewer/dazzle_plots.h"
#include "viewer/widgets.h"

extern "C" {
#include "base/text.h"
}

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>

namespace {

// A slider's usual range. Ctrl+click types any other value.
struct Control {
    const char *key;
    float low, high;
    const char *help;
};

const Control controls[] = {
    {"DazzleTextureName", 0, 0, "The glare's picture. With none, a generated star stands in."},
    {"DazzleColor", 0, 1, "The glare's colour."},
    {"DazzleIntensity", 0, 50, "The glare's gain."},
    {"DazzleIntensityPow", 0, 10, "Higher dims the glare sooner as the light leaves the centre."},
    {"DazzleSizePow", 0, 10, "Higher shrinks the glare sooner as the light leaves the centre."},
    {"DazzleArea", 0, 1, "How far from the centre the glare shows: 0.05 is 18 degrees, 1 is 90."},
    {"DazzleScaleX", 0, 100, "The glare's half width. 1 is half the picture's longer side."},
    {"DazzleScaleY", 0, 100, "The glare's half height."},
    {"DazzleDirection", -1, 1, "The beam, in the object's axes. Its length counts too."},
    {"DazzleDirectionArea", 0, 2, "The beam's width. 0 shines all round."},
    {"HaloTextureName", 0, 0, "The halo's picture. With none, a generated disc stands in."},
    {"HaloColor", 0, 1, "The halo's colour."},
    {"HaloIntensity", 0, 10, "The halo's gain."},
    {"HaloIntensityPow", 0, 10, "Dims the halo away from the centre. Renegade ignores it."},
    {"HaloScaleX", 0, 10, "The halo's half width."},
    {"HaloScaleY", 0, 10, "The halo's half height."},
    {"UseCameraTranslation", 0, 1, "Whether the light fades with distance."},
    {"FadeoutStart", 0, 5000, "The distance at which fading begins."},
    {"FadeoutEnd", 0, 5000, "The distance at which the light is gone."},
    {"HistoryWeight", 0, 1, "The share of afterglow that is left after a millisecond."},
    {"BlinkPeriod", 0, 10, "Seconds from one flash to the next. 0 is steady."},
    {"BlinkOnTime", 0, 10, "Seconds that a flash lasts."},
    {"Radius", 0, 100, "For culling. Depth occlusion also ignores what lies within it."},
    {"FlareLocation", -2, 2, "0 is the centre of the picture, and 1 the light."},
    {"FlareSize", 0, 3, "The sprite's half size."},
    {"FlareColor", 0, 1, "The sprite's colour."},
    {"FlareUV", 0, 1, "Its part of the texture: left, top, right, bottom."},
};

// These would end a value or a section's name in the file.
int refuse_delimiters(ImGuiInputTextCallbackData *data) {
    return data->EventChar == ';' || data->EventChar == ']';
}

// It takes effect at the end, since every half-typed name would be a missing file.
bool edit_name(const char *label, char *text, size_t size) {
    return ImGui::InputText(label, text, size,
                            ImGuiInputTextFlags_CallbackCharFilter |
                                ImGuiInputTextFlags_EnterReturnsTrue,
                            refuse_delimiters);
}

bool edit_numbers(const w3dr_dazzle_key &key, const Control &control, float *numbers) {
    if (!strstr(key.name, "Color"))
        return ImGui::SliderScalarN(key.name, ImGuiDataType_Float, numbers, int(key.count),
                                    &control.low, &control.high, key.count == 1 ? "%.3f" : "%.2f",
                                    control.high > 2 ? ImGuiSliderFlags_Logarithmic : 0);
    if (!ImGui::ColorEdit3(key.name, numbers, ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR))
        return false;
    for (int i = 0; i < 3; i++)
        numbers[i] = std::round(numbers[i] * 1000) / 1000;
    return true;
}

bool edit_keys(const w3dr_dazzle_key *keys, void *owner) {
    bool changed = false;
    for (const w3dr_dazzle_key *key = keys; key->name; key++) {
        auto control =
            std::find_if(std::begin(controls), std::end(controls),
                         [&](const Control &one) { return strcmp(one.key, key->name) == 0; });
        if (control == std::end(controls))
            continue;
        void *value = static_cast<char *>(owner) + key->offset;
        changed |= key->kind == W3DR_DAZZLE_NAME
                       ? edit_name(key->name, static_cast<char *>(value), W3DR_NAME_SIZE)
                   : key->kind == W3DR_DAZZLE_SWITCH
                       ? ImGui::Checkbox(key->name, static_cast<bool *>(value))
                       : edit_numbers(*key, *control, static_cast<float *>(value));
        tooltip(control->help);
    }
    return changed;
}

bool edit_flares(Lensflare &lensflare) {
    bool changed = edit_name("TextureName", lensflare.head.texture, W3DR_NAME_SIZE);
    int count = int(lensflare.flares.size());
    if (ImGui::InputInt("FlareCount", &count)) {
        lensflare.flares.resize(size_t(std::clamp(count, 0, int(W3DR_MAX_FLARES))),
                                {0.5F, 0.1F, {0.3F, 0.3F, 0.3F}, {0, 0, 1, 1}});
        changed = true;
    }
    int number = 0;
    for (w3dr_flare &flare : lensflare.flares) {
        ImGui::PushID(++number);
        ImGui::TextDisabled("Flare %d", number);
        changed |= edit_keys(w3dr_flare_keys(), &flare);
        ImGui::PopID();
    }
    return changed;
}

// True when a name that `is_free` has been typed in the popup that the last button opens.
template <typename IsFree> bool ask_name(const char *popup, char (&name)[80], IsFree is_free) {
    if (ImGui::IsItemClicked())
        ImGui::OpenPopup(popup);
    if (!ImGui::BeginPopup(popup))
        return false;
    if (!ImGui::IsAnyItemActive())
        ImGui::SetKeyboardFocusHere();
    bool entered =
        ImGui::InputText("Name", name, sizeof name,
                         ImGuiInputTextFlags_CallbackCharFilter | ImGuiInputTextFlags_CharsNoBlank |
                             ImGuiInputTextFlags_EnterReturnsTrue,
                         refuse_delimiters);
    bool usable = *name && is_free(name);
    hint(*name && !usable ? "That name is taken." : "Press Enter.");
    if (entered && usable)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return entered && usable;
}

// Types and lens flares are both sections of one file, where letter case is easily mistaken.
bool is_unused(w3dr_assets *assets, const char *name) {
    auto same = [&](const char *other) { return name_equals(other, name); };
    for (uint32_t i = 0; const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(assets, i); i++)
        if (same(type->name))
            return false;
    for (uint32_t i = 0; const w3dr_lensflare *lensflare = w3dr_assets_lensflare(assets, i); i++)
        if (same(lensflare->name))
            return false;
    return true;
}

} // namespace

void DazzleEditor::start(const Subject *subject) {
    shown input = session_shown(owner);
    assets = input.assets;
    scene = input.frame->scene;
    trial = {};
    trial_bone.reset();
    drafts.apply(assets);
    for (uint32_t i = subject ? subject->info().sub_object_count : 0; i-- > 0;) {
        w3dr_sub_object_info part;
        if (w3dr_object_get_sub_object(scene, subject->handle(), i, &part) == W3DR_OK &&
            *part.dazzle_type)
            selected = part.dazzle_type;
    }
    const w3dr_dazzle_type *first = w3dr_assets_dazzle_type(assets, 0);
    if (input.is_dazzle_ini && first) {
        selected = first->name;
        trial_bone = 0;
        place_trial(subject);
    }
}

void DazzleEditor::move_to(w3dr_scene *new_scene, const Subject *subject) {
    scene = new_scene;
    trial = {};
    place_trial(subject);
}

void DazzleEditor::place_trial(const Subject *subject) {
    if (trial.generation)
        w3dr_object_destroy(scene, trial);
    trial = {};
    if (trial_bone && w3dr_dazzle_create(scene, selected.c_str(), &trial) == W3DR_OK && subject)
        w3dr_object_attach(scene, trial, subject->handle(), *trial_bone);
}

bool DazzleEditor::trial_blinks() const {
    const w3dr_dazzle_type *type = trial.generation ? find_dazzle_type(assets, selected) : nullptr;
    return type && type->blink_period > 0;
}

void DazzleEditor::draw_trial(const Subject *subject) {
    uint32_t bones = subject ? subject->info().bone_count : 0;
    auto name_of = [&](uint32_t index) {
        w3dr_bone_info bone = {"The origin"};
        if (index < bones)
            w3dr_object_get_bone(scene, subject->handle(), index, &bone);
        return bone.name;
    };
    if (!ImGui::BeginCombo("Try it on", trial_bone ? name_of(*trial_bone) : "Nothing",
                           ImGuiComboFlags_HeightLarge))
        return;
    std::optional<uint32_t> before = trial_bone;
    if (ImGui::Selectable("Nothing", !trial_bone))
        trial_bone.reset();
    for (uint32_t i = 0; i < std::max(bones, 1U); i++) {
        ImGui::PushID(int(i));
        if (ImGui::Selectable(name_of(i), trial_bone == i))
            trial_bone = i;
        ImGui::PopID();
    }
    ImGui::EndCombo();
    if (trial_bone != before)
        place_trial(subject);
}

void DazzleEditor::draw_type_choice() {
    ImGui::SetNextItemWidth(-ems(8.5F));
    if (ImGui::BeginCombo("Type", selected.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (uint32_t i = 0; const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(assets, i); i++)
            if (ImGui::Selectable(type->name, selected == type->name))
                selected = type->name;
        ImGui::EndCombo();
    }
    ImGui::SameLine();
    ImGui::Button("Copy as...");
    if (ask_name("type", new_name, [&](const char *name) { return is_unused(assets, name); })) {
        w3dr_dazzle_type copy = *find_dazzle_type(assets, selected);
        snprintf(copy.name, sizeof copy.name, "%s", new_name);
        drafts.set(assets, copy);
        selected = new_name;
    }
}

bool DazzleEditor::save() {
    const char *file = w3dr_assets_dazzle_file(assets);
    wants_file = !file;
    if (!file || !drafts.save(assets, file, false))
        return false;
    log.announce(std::string("Saved ") + file);
    return true;
}

void DazzleEditor::draw_saving() {
    const char *file = w3dr_assets_dazzle_file(assets);
    if (ImGui::Button(file ? "Save" : "Save as..."))
        save();
    tooltip(file ? file : "These types are built in, or come from an archive.");
    ImGui::SameLine();
    ImGui::BeginDisabled(drafts.empty());
    if (ImGui::Button("Revert"))
        drafts.revert(assets);
    ImGui::EndDisabled();
    ImGui::SameLine();
    ImGui::TextColored(accent_color, "%s", drafts.empty() ? "" : "Unsaved edits");

    if (wants_file)
        ImGui::OpenPopup("file");
    wants_file = false;
    if (!ImGui::BeginPopup("file"))
        return;
    if (!ImGui::IsAnyItemActive())
        ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ems(26));
    bool entered =
        ImGui::InputText("File", new_file, sizeof new_file, ImGuiInputTextFlags_EnterReturnsTrue);
    bool exists = session_file_exists(new_file);
    hint(exists ? "That file exists. Choose a new one." : "Press Enter to write every type there.");
    if (entered && !exists && drafts.save(assets, new_file, true)) {
        w3dr_assets_load_dazzles(assets, new_file);
        log.announce(std::string("Saved ") + new_file);
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void DazzleEditor::draw_lensflare(w3dr_dazzle_type &type, bool &changed) {
    auto choose_name = [&](const char *name) {
        snprintf(type.lensflare, sizeof type.lensflare, "%s", name);
        changed = true;
    };
    if (ImGui::BeginCombo("LensflareName", *type.lensflare ? type.lensflare : "None")) {
        if (ImGui::Selectable("None", !*type.lensflare))
            choose_name("");
        for (uint32_t i = 0; const w3dr_lensflare *one = w3dr_assets_lensflare(assets, i); i++)
            if (ImGui::Selectable(one->name, strcmp(one->name, type.lensflare) == 0))
                choose_name(one->name);
        ImGui::EndCombo();
    }
    const w3dr_lensflare *found = w3dr_assets_find_lensflare(assets, type.lensflare);
    Lensflare lensflare(found ? *found : w3dr_lensflare{});
    ImGui::Button(found ? "Copy lens flare as..." : "New lens flare...");
    if (ask_name("lensflare", new_name,
                 [&](const char *name) { return is_unused(assets, name); })) {
        snprintf(lensflare.head.name, sizeof lensflare.head.name, "%s", new_name);
        drafts.set(assets, lensflare);
        choose_name(new_name);
    }
    if (found && edit_flares(lensflare))
        drafts.set(assets, lensflare);
}

void DazzleEditor::draw_panel(const Subject *subject) {
    const w3dr_dazzle_type *first = w3dr_assets_dazzle_type(assets, 0);
    if (!first)
        return;
    if (!find_dazzle_type(assets, selected))
        selected = first->name;
    std::string before = selected;
    draw_type_choice();
    if (selected != before)
        place_trial(subject);
    draw_trial(subject);
    draw_saving();

    const w3dr_dazzle_type *found = find_dazzle_type(assets, selected);
    if (!found)
        return;
    w3dr_dazzle_type type = *found;
    ImGui::BeginChild("keys", {0, -ems(8.6F)});
    ImGui::PushItemWidth(-ems(10));
    ImGui::PushID(type.name);
    bool changed = edit_keys(w3dr_dazzle_type_keys(), &type);
    draw_lensflare(type, changed);
    ImGui::PopID();
    ImGui::PopItemWidth();
    ImGui::EndChild();
    if (changed)
        drafts.set(assets, type);
    draw_dazzle_plots(type);
}
