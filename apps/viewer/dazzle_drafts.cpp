#include "viewer/dazzle_drafts.h"

#include <iterator>

const w3dr_lensflare *Lensflare::borrow() {
    head.flares = flares.data();
    head.flare_count = uint32_t(flares.size());
    return &head;
}

const w3dr_dazzle_type *find_dazzle_type(w3dr_assets *assets, const std::string &name) {
    for (uint32_t i = 0;; i++) {
        const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(assets, i);
        if (!type || name == type->name)
            return type;
    }
}

// `before` is noted at the first edit only.
template <typename Drafts, typename Old, typename Thing>
static void note(Drafts &drafts, const char *name, const std::optional<Old> &before,
                 const Thing &now) {
    drafts.insert({name, {before, now}}).first->second.now = now;
}

void DazzleDrafts::set(w3dr_assets *assets, const w3dr_dazzle_type &type) {
    const w3dr_dazzle_type *old = find_dazzle_type(assets, type.name);
    auto before = old ? std::optional(*old) : std::nullopt;
    if (w3dr_assets_set_dazzle_type(assets, &type) == W3DR_OK)
        note(types, type.name, before, type);
}

void DazzleDrafts::set(w3dr_assets *assets, Lensflare lensflare) {
    const w3dr_lensflare *old = w3dr_assets_find_lensflare(assets, lensflare.head.name);
    auto before = old ? std::optional(Lensflare(*old)) : std::nullopt;
    if (w3dr_assets_set_lensflare(assets, lensflare.borrow()) == W3DR_OK)
        note(lensflares, lensflare.head.name, before, lensflare);
}

void DazzleDrafts::apply(w3dr_assets *assets) {
    for (auto &[name, draft] : lensflares) {
        if (!w3dr_assets_find_lensflare(assets, name.c_str()))
            draft.before.reset();
        w3dr_assets_set_lensflare(assets, draft.now.borrow());
    }
    for (auto &[name, draft] : types) {
        const w3dr_dazzle_type *fresh = find_dazzle_type(assets, name);
        if (!fresh)
            draft.before.reset();
        for (const w3dr_dazzle_key *key = w3dr_dazzle_type_keys(); draft.before && key->name; key++)
            if (w3dr_dazzle_key_same(key, &draft.now, &*draft.before)) {
                w3dr_dazzle_key_copy(key, &draft.now, fresh);
                w3dr_dazzle_key_copy(key, &*draft.before, fresh);
            }
        w3dr_assets_set_dazzle_type(assets, &draft.now);
    }
}

template <typename Drafts, typename Restore>
static void restore_all(Drafts &drafts, Restore restore) {
    for (auto at = drafts.begin(); at != drafts.end();) {
        if (at->second.before)
            restore(*at->second.before);
        at = at->second.before ? drafts.erase(at) : std::next(at);
    }
}

void DazzleDrafts::revert(w3dr_assets *assets) {
    restore_all(lensflares,
                [&](Lensflare &old) { w3dr_assets_set_lensflare(assets, old.borrow()); });
    restore_all(types, [&](w3dr_dazzle_type &old) { w3dr_assets_set_dazzle_type(assets, &old); });
}

bool DazzleDrafts::save(w3dr_assets *assets, const char *path, bool everything) {
    std::vector<w3dr_dazzle_change> changes;
    if (everything) {
        for (uint32_t i = 0; const w3dr_dazzle_type *type = w3dr_assets_dazzle_type(assets, i); i++)
            changes.push_back({type});
        for (uint32_t i = 0; const w3dr_lensflare *lensflare = w3dr_assets_lensflare(assets, i);
             i++)
            changes.push_back({nullptr, nullptr, lensflare});
    } else {
        for (auto &[name, draft] : types)
            changes.push_back({&draft.now, draft.before ? &*draft.before : nullptr});
        for (auto &[name, draft] : lensflares)
            changes.push_back({nullptr, nullptr, draft.now.borrow(),
                               draft.before ? draft.before->borrow() : nullptr});
    }
    if (w3dr_dazzle_save(assets, path, changes.data(), uint32_t(changes.size())) != W3DR_OK)
        return false;
    *this = {};
    return true;
}
