/* What the asset manager knows by name, all in lower case. */
#ifndef W3DR_WW3D2_ASSET_INDEX_H
#define W3DR_WW3D2_ASSET_INDEX_H

#include "file_prototype.h"

#include <set>
#include <unordered_map>

struct WW3DAssetManager::Index {
    struct Object {
        PrototypeClass *Prototype;
        w3dr::FilePrototype *OfFile; /* the same one; or NULL */
        std::string File;            /* empty for one that the application added */
    };
    struct Animation {
        std::string File;
        w3dr::Ref<HAnimClass> Loaded;
    };

    std::unordered_map<std::string, Object> Objects;
    std::unordered_map<std::string, std::string> Hierarchies; /* and their files */
    std::unordered_map<std::string, Animation> Animations;
    std::vector<PrototypeLoaderClass *> Loaders;
    std::set<std::string> MissingAnimations; /* the game asks for them again in every frame */
};

#endif
