#include "viewer/subject.h"

#include "viewer/widgets.h"

extern "C" {
#include "base/text.h"
}

#include <algorithm>

Subject::Subject(session *opened, w3dr_object handle)
    : owner(opened), assets(session_shown(opened).assets),
      scene(session_shown(opened).frame->scene), object(handle) {
}

w3dr_object_info Subject::info() const {
    w3dr_object_info info = {"", ""};
    w3dr_object_get_info(scene, object, &info);
    return info;
}

void Subject::choose_color(w3dr_color chosen) {
    color = chosen;
    subject_set_house_color(owner, object, chosen);
}

void Subject::move_to(w3dr_scene *new_scene, w3dr_object new_object) {
    scene = new_scene;
    object = new_object;
}

void Subject::play(playback how, const std::string &animation) {
    text_copy(how.animation, sizeof how.animation, animation.c_str());
    subject_play(owner, object, how, 0);
}

bool Subject::play_if_it_fits(const std::string &name) {
    if (!name_equals(name.substr(0, name.find('.')).c_str(), info().hierarchy))
        return false;
    play({"", subject_of(owner, object).playback.speed, false}, name);
    return true;
}

void Subject::draw_animation_list(playback now) {
    if (!animations)
        w3dr_assets_list_animations(assets, info().name, collect_name, &animations.emplace());
    if (animations->size() > 12)
        ImGui::InputTextWithHint("##search", "Search", search, sizeof search);
    if (ImGui::Selectable("Rest pose", !*now.animation))
        play(now, "");
    for (const std::string &name : *animations)
        if ((!*search || name_contains(name.c_str(), search)) &&
            ImGui::Selectable(name_after_dot(name.c_str()),
                              name_equals(name.c_str(), now.animation)))
            play(now, name);
    if (animations->empty())
        hint("The asset path has no animation for this skeleton.");
}

void Subject::draw_animation() {
    playback now = subject_of(owner, object).playback;
    if (ImGui::BeginCombo("Animation", *now.animation ? name_after_dot(now.animation) : "Rest pose",
                          ImGuiComboFlags_HeightLarge)) {
        draw_animation_list(now);
        ImGui::EndCombo();
    }
    now = subject_of(owner, object).playback;
    w3dr_animation_info about;
    if (!*now.animation)
        return;
    if (w3dr_assets_animation_info(assets, now.animation, &about) != W3DR_OK) {
        play(now, "");
        return;
    }
    float frame = info().frame;
    bool changed =
        ImGui::SliderFloat("Frame", &frame, 0, float(std::max(about.frame_count, 1U) - 1), "%.1f");
    bool playing = !now.is_held && !changed;
    changed |= ImGui::SliderFloat("Speed", &now.speed, 0.05F, 4, "x%.2f",
                                  ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    changed |= ImGui::Checkbox("Play", &playing);
    ImGui::SameLine();
    ImGui::TextDisabled("%u frames, %g a second", unsigned(about.frame_count),
                        about.frames_per_second);
    now.is_held = !playing;
    if (changed)
        subject_play(owner, object, now, frame);
}

void Subject::draw_surfaces(uint32_t part, uint32_t count) const {
    for (uint32_t i = 0; i < count; i++) {
        w3dr_surface_info surface;
        if (w3dr_object_get_surface(scene, object, part, i, &surface) != W3DR_OK)
            continue;
        ImGui::TextWrapped("Pass %u: %u triangles, %s%s%s%s", unsigned(surface.pass + 1),
                           unsigned(surface.triangle_count), surface.blend,
                           surface.alpha_test ? ", alpha test" : "",
                           surface.two_sided ? ", two-sided" : "",
                           surface.sorted ? ", sorted" : "");
        for (int stage = 0; stage < 2; stage++)
            if (*surface.textures[stage])
                ImGui::TextColored(surface.texture_missing[stage] ? error_color : cool_color,
                                   "  %s%s", surface.textures[stage],
                                   surface.texture_missing[stage] ? " (missing)" : "");
    }
}

void Subject::draw_parts() {
    static const char *const classes[] = {"null",   "mesh",    "model",  "collection", "box",
                                          "dazzle", "emitter", "sphere", "ring"};
    w3dr_object_info whole = info();
    for (uint32_t i = 0; i < whole.sub_object_count; i++) {
        w3dr_sub_object_info part;
        w3dr_bone_info bone = {""};
        if (w3dr_object_get_sub_object(scene, object, i, &part) != W3DR_OK ||
            whole.lod < part.first_lod || whole.lod > part.last_lod)
            continue;
        ImGui::PushID(int(i));
        bool visible = !part.hidden;
        if (ImGui::Checkbox("##visible", &visible))
            subject_hide_part(owner, object, part.name, !visible);
        ImGui::SameLine();
        bool open = ImGui::TreeNodeEx("part", ImGuiTreeNodeFlags_SpanAvailWidth, "%s",
                                      name_after_dot(part.name));
        if (ImGui::IsItemHovered())
            pointed_part = int(i);
        ImGui::SameLine(ems(18));
        ImGui::TextDisabled("%s", classes[part.class_id]);
        if (open) {
            if (part.bone < whole.bone_count &&
                w3dr_object_get_bone(scene, object, part.bone, &bone) == W3DR_OK)
                ImGui::TextDisabled("On bone %s", bone.name);
            if (*part.dazzle_type)
                ImGui::Text("Type %s", part.dazzle_type);
            draw_surfaces(i, part.surface_count);
            ImGui::TreePop();
        }
        ImGui::PopID();
    }
}

void Subject::draw_bones() {
    std::vector<int> depths(info().bone_count);
    for (uint32_t i = 0; i < depths.size(); i++) {
        w3dr_bone_info bone;
        if (w3dr_object_get_bone(scene, object, i, &bone) != W3DR_OK)
            continue;
        depths[i] = bone.parent < 0 ? 0 : std::min(depths[size_t(bone.parent)] + 1, 20);
        ImGui::Text("%3u %*s%s%s", unsigned(i), depths[i], "", bone.name,
                    bone.visible ? "" : " (hidden)");
        if (ImGui::IsItemHovered())
            pointed_bone = int(i);
    }
}

void Subject::draw_panel(Markers &markers) {
    w3dr_object_info whole = info();
    ImGui::TextDisabled("%u triangles, %u sub-objects, %u bones", unsigned(whole.triangle_count),
                        unsigned(whole.sub_object_count), unsigned(whole.bone_count));
    subject chosen = subject_of(owner, object);
    if (ImGui::ColorEdit3("House colour", &chosen.house_color.r, ImGuiColorEditFlags_DisplayHex))
        choose_color(chosen.house_color);
    tooltip("Black leaves the model as it was painted.");
    if (whole.lod_count > 1) {
        int32_t finest = int32_t(whole.lod_count) - 1;
        int32_t lod = std::min(chosen.lod, finest);
        if (ImGui::SliderInt("Detail (LOD)", &lod, W3DR_LOD_AUTO, finest,
                             lod == W3DR_LOD_AUTO ? "by size on screen" : "%d",
                             ImGuiSliderFlags_AlwaysClamp))
            subject_set_lod(owner, object, lod);
    }
    w3dr_unit_info unit; // whose states choose its animations
    if (*whole.hierarchy && w3dr_unit_get_info(scene, object, &unit) != W3DR_OK)
        draw_animation();
    ImGui::Checkbox("Bones", &markers.bones);
    ImGui::SameLine();
    ImGui::Checkbox("Bone names", &markers.bone_names);
    ImGui::SameLine();
    ImGui::Checkbox("Collision boxes", &markers.boxes);

    ImGui::BeginChild("lists");
    if (section("Sub-objects"))
        draw_parts();
    if (section("Skeleton", false))
        draw_bones();
    ImGui::EndChild();
}
