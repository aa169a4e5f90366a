/* Dazzles. One that is rendered waits in the current layer, which the game draws after its scene.
 */
#ifndef W3DR_CLASSES_DAZZLES_H
#define W3DR_CLASSES_DAZZLES_H

#include "prototypes.h"

class DazzleRenderObjClass;

class DazzleTypeClass {
public:
    virtual ~DazzleTypeClass() {}
    /* Whatever their names say, `dir_to_dazzle` leads from the dazzle to the camera, and `distance`
     * is squared. The two intensities are factors, and go in as 1. */
    virtual void Calculate_Intensities(float &dazzle_intensity, float &dazzle_size,
                                       float &halo_intensity, const Vector3 &camera_dir,
                                       const Vector3 &dazzle_dir, const Vector3 &dir_to_dazzle,
                                       float distance) const;
    TextureClass *Get_Dazzle_Texture();

private:
    friend class DazzleRenderObjClass;
    explicit DazzleTypeClass(unsigned id) : Id(id) {}

    unsigned Id;
    w3dr::Ref<TextureClass> Texture;
};

class DazzleVisibilityClass {
public:
    virtual ~DazzleVisibilityClass() {}
    /* From 0 to 1. This one asks the dazzle's scene, which casts a ray. */
    virtual float Compute_Dazzle_Visibility(RenderInfoClass &rinfo, DazzleRenderObjClass *dazzle,
                                            const Vector3 &point) const;
};

class DazzleLayerClass {
public:
    DazzleLayerClass();
    ~DazzleLayerClass();
    void Render(CameraClass *camera);

private:
    friend class DazzleRenderObjClass;
    DazzleLayerClass(const DazzleLayerClass &);
    void Clear();

    std::vector<w3dr::Ref<DazzleRenderObjClass> > Queue;
};

class DazzleRenderObjClass : public RenderObjClass {
public:
    DazzleRenderObjClass(unsigned int type);
    DazzleRenderObjClass(const char *type_name);
    DazzleRenderObjClass(const DazzleRenderObjClass &other);
    virtual ~DazzleRenderObjClass();

    virtual RenderObjClass *Clone() const { return new DazzleRenderObjClass(*this); }
    virtual int Class_ID() const { return CLASSID_DAZZLE; }
    virtual void Render(RenderInfoClass &rinfo);
    virtual void Scale(float scale);
    virtual bool May_Stop_Rays(int) const { return false; }
    virtual void Get_Obj_Space_Bounding_Sphere(SphereClass &sphere) const;
    virtual void Get_Obj_Space_Bounding_Box(AABoxClass &box) const;

    unsigned int Get_Dazzle_Type() { return Type; }
    void Set_Dazzle_Color(const Vector3 &col) { GlareColor = col; }
    void Set_Halo_Color(const Vector3 &col) { HaloColor = col; }
    void Set_Lensflare_Intensity(float intensity) { Lensflare = intensity; }

    /* Replaces all types. Not while a frame is open. */
    static void Init_From_INI(const INIClass *ini);
    static unsigned int Get_Type_ID(const char *name);
    static const char *Get_Type_Name(unsigned int id);
    static DazzleTypeClass *Get_Type_Class(unsigned int id);
    static void Enable_Dazzle_Rendering(bool onoff);
    static bool Is_Dazzle_Rendering_Enabled();
    static void Set_Current_Dazzle_Layer(DazzleLayerClass *layer);
    static void Install_Dazzle_Visibility_Handler(const DazzleVisibilityClass *visibility_handler);

private:
    friend class DazzleLayerClass;
    DazzleRenderObjClass &operator=(const DazzleRenderObjClass &);

    unsigned Type;
    Vector3 GlareColor, HaloColor;
    float Size, Lensflare;
    unsigned BornAt;
    w3dr::Handle Afterglow;

    /* As of the last Render. */
    Matrix3D QueuedPlace;
    float Visibility, RememberedGlare;
    bool IsQueued;
};

class DazzlePrototypeClass : public PrototypeClass {
public:
    DazzlePrototypeClass(const char *name = "", const char *type = "")
        : Name(name), TypeName(type) {}
    virtual ~DazzlePrototypeClass() {}
    virtual const char *Get_Name() const { return Name.c_str(); }
    virtual int Get_Class_ID() const { return RenderObjClass::CLASSID_DAZZLE; }
    virtual RenderObjClass *Create();
    virtual void DeleteSelf() { delete this; }
    WW3DErrorType Load_W3D(ChunkLoadClass &cload);

private:
    std::string Name, TypeName;
};

class DazzleLoaderClass : public PrototypeLoaderClass {
public:
    virtual int Chunk_Type() { return 0x900; }
    virtual PrototypeClass *Load_W3D(ChunkLoadClass &cload);
};

#endif
