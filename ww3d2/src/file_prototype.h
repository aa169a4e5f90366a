/* A render object that a W3D file defines. Its model is built when the first one is made. */
#ifndef W3DR_WW3D2_FILE_PROTOTYPE_H
#define W3DR_WW3D2_FILE_PROTOTYPE_H

#include "model.h"

namespace w3dr {

class FilePrototype : public PrototypeClass {
public:
    FilePrototype(const w3dr_prototype &defined, std::string file);
    ~FilePrototype() override = default;
    /* Among the manager's. NULL if there is none, or it is the application's. */
    static FilePrototype *Find(const std::string &name);

    const char *Get_Name() const override { return Name.c_str(); }
    int Get_Class_ID() const override { return To_Class_ID(Class); }
    RenderObjClass *Create() override;
    void DeleteSelf() override { delete this; }

    /* First has the manager load what it needs. NULL if it cannot be built. */
    Ref<Model> Load();

    const std::string Name, File;
    const w3dr_class Class;
    const bool IsAggregate;
    const std::vector<std::string> SubObjects;
    const std::vector<w3dr_sub_object_site> Sites;
    const unsigned LoadedAt = WW3D::Get_Sync_Time();
    Ref<MeshModelClass> Materials; /* of a mesh, in every model that holds it */

private:
    void Gather();

    std::string Hierarchy;
    Ref<Model> Built;
    bool IsGathering = false;
};

/* What a file defines. The prototypes are the caller's. */
struct FileContents {
    std::vector<FilePrototype *> Prototypes;
    std::vector<std::string> Hierarchies, Animations;
};

bool Read_Contents(const std::string &file, FileContents &contents);

/* NULL if the file does not define it after all. */
Ref<HAnimClass> Load_Animation(const std::string &name, const std::string &file);

} // namespace w3dr

#endif
