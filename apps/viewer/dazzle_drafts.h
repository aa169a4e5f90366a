// Dazzle types and lens flares that have been edited and not yet saved.
#ifndef VIEWER_DAZZLE_DRAFTS_H
#define VIEWER_DAZZLE_DRAFTS_H

#include <w3dr/dazzle_edit.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

// A w3dr_lensflare that owns its flares.
struct Lensflare {
    explicit Lensflare(const w3dr_lensflare &from)
        : head(from), flares(from.flares, from.flares + from.flare_count) {
    }
    const w3dr_lensflare *borrow();

    w3dr_lensflare head;
    std::vector<w3dr_flare> flares;
};

// NULL for an unknown name.
const w3dr_dazzle_type *find_dazzle_type(w3dr_assets *assets, const std::string &name);

class DazzleDrafts {
public:
    // These take effect in the assets at once.
    void set(w3dr_assets *assets, const w3dr_dazzle_type &type);
    void set(w3dr_assets *assets, Lensflare lensflare);

    // After the assets have read their types again, puts the edited values back on top. What
    // they no longer have counts as new.
    void apply(w3dr_assets *assets);
    // New types stay, since the assets cannot forget one.
    void revert(w3dr_assets *assets);
    bool empty() const {
        return types.empty() && lensflares.empty();
    }

    // `everything` writes all types in full, for a file that has none of them.
    bool save(w3dr_assets *assets, const char *path, bool everything);

private:
    template <typename Thing> struct Draft {
        std::optional<Thing> before;
        Thing now;
    };
    std::map<std::string, Draft<w3dr_dazzle_type>> types;
    std::map<std::string, Draft<Lensflare>> lensflares;
};

#endif
