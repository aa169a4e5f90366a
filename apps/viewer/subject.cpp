#include "viewer/subject.h"

#include "viewer/widgets.h"

extern "C" {
#include "base/text.h"
}

#include <algorithm>
#include <cmath>

Subject::Subject(const shown &input, const shown_object &listed)
    : assets(input.assets), scene(input.frame->scene), object(listed.handle),
      house_color(listed.house_color), lod(listed.lod),
      animation(listed.animation ? listed.animation : "") {
    if (!animation.empty() && animation.find('.') == std::string::npos)
        animation = info().hierarchy + ("." + animation);
}

w3dr_object_info Subject::info() const {
    w3dr_object_info info = {"", ""};
    w3dr_object_get_info(scene, object, &info);
    return info;
}

static bool part_moves(w3dr_assets *assets, const w3dr_sub_object_info &part) {
    if (part.class_id != W3DR_CLASS_DAZZLE)
        return part.class_id >= W3DR_CLASS_EMITTER;
    for (uint32_t i = 0; const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(assets, i); i++)
        if (type->blink_period > 0 && name_equals(type->name, part.dazzle_type))
            return true;
    return false;
}

bool Subject::moves() const {
    if (playing && !animation.empty())
        return true;
    for (uint32_t i = 0, count = info().sub_object_count; i < count; i++) {
        w3dr_sub_object_info part;
        if (w3dr_object_get_sub_object(scene, object, i, &part) != W3DR_OK || part.hidden)
            continue;
        if (part_moves(assets, part))
            return true;
        w3dr_surface_info surface;
        for (uint32_t n = 0; n < part.surface_count; n++)
            if (w3dr_object_get_surface(scene, object, i, n, &surface) == W3DR_OK &&
                surface.animated)
                return true;
    }
    return false;
}

void Subject::choose_color(w3dr_color color) {
    house_color = color;
    is_recolored = true;
    w3dr_object_set_house_color(scene, object, color);
}

void Subject::move_to(w3dr_scene *new_scene, w3dr_object new_object) {
    scene = new_scene;
    object = new_object;
    if (is_recolored)
        choose_color(house_color);
    w3dr_object_set_lod(scene, object, lod);
    for (const auto &[name, hidden] : hidden_parts)
        w3dr_object_set_sub_object_hidden(scene, object, name.c_str(), hidden);
    if (!played_from)
        return;
    w3dr_animation_info about = {};
    if (playing && !animation.empty())
        w3dr_assets_animation_info(assets, animation.c_str(), &about);
    float passed = float(w3dr_scene_time(scene)) / 1000 * about.frames_per_second * speed;
    play(about.frame_count > 1 ? std::fmod(passed, float(about.frame_count - 1)) : *played_from);
}

void Subject::play(float frame) {
    played_from = frame;
    w3dr_animation_desc desc = {animation.c_str(), frame, speed,
                                playing ? W3DR_PLAY_LOOP : W3DR_PLAY_MANUAL};
    if (w3dr_object_play(scene, object, animation.empty() ? nullptr : &desc) != W3DR_OK)
        animation.clear();
}

bool Subject::play_if_it_fits(const std::string &name) {
    if (!name_equals(name.substr(0, name.find('.')).c_str(), info().hierarchy))
        return false;
    animation = name;
    playing = true;
    play(0);
    return true;
}

void Subject::draw_animation_list() {
    if (!animations)
        w3dr_assets_list_animations(assets, info().name, collect_name, &animations.emplace());
    if (animations->size() > 12)
        ImGui::InputTextWithHint("##search", "Search", search, sizeof search);
    if (ImGui::Selectable("Rest pose", animation.empty())) {
        animation.clear();
        play(0);
    }
    for (const std::string &name : *animations)
        if ((!*search || name_contains(name.c_str(), search)) &&
            ImGui::Selectable(name_after_dot(name.c_str()),
                              name_equals(name.c_str(), animation.c_str()))) {
            animation = name;
            play(0);
        }
    if (animations->empty())
        hint("The asset path has no animation for this skeleton.");
}

void Subject::draw_animation() {
    if (ImGui::BeginCombo("Animation",
                          animation.empty() ? "Rest pose" : name_after_dot(animation.c_str()),
                          ImGuiComboFlags_HeightLarge)) {
        draw_animation_list();
        ImGui::EndCombo();
    }
    w3dr_animation_info about;
    if (animation.empty() ||
        w3dr_assets_animation_info(assets, animation.c_str(), &about) != W3DR_OK) {
        animation.clear();
        return;
    }
    float frame = info().frame;
    bool changed =
        ImGui::SliderFloat("Frame", &frame, 0, float(std::max(about.frame_count, 1U) - 1), "%.1f");
    playing &= !changed;
    changed |= ImGui::SliderFloat("Speed", &speed, 0.05F, 4, "x%.2f",
                                  ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    changed |= ImGui::Checkbox("Play", &playing);
    ImGui::SameLine();
    ImGui::TextDisabled("%u frames, %g a second", unsigned(about.frame_count),
                        about.frames_per_second);
    if (changed)
        play(frame);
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
            w3dr_object_set_sub_object_hidden(scene, object, part.name,
                                              hidden_parts[part.name] = !visible);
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
    if (ImGui::ColorEdit3("House colour", &house_color.r, ImGuiColorEditFlags_DisplayHex))
        choose_color(house_color);
    tooltip("Black leaves the model as it was painted.");
    if (whole.lod_count > 1) {
        int32_t finest = int32_t(whole.lod_count) - 1;
        lod = std::min(lod, finest);
        if (ImGui::SliderInt("Detail (LOD)", &lod, W3DR_LOD_AUTO, finest,
                             lod == W3DR_LOD_AUTO ? "by size on screen" : "%d",
                             ImGuiSliderFlags_AlwaysClamp))
            w3dr_object_set_lod(scene, object, lod);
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
