/* What all of the classes lean on: the host's types, and a pointer that counts. */
#ifndef W3DR_CLASSES_BASICS_H
#define W3DR_CLASSES_BASICS_H

/* The game may have these two as macros, which the standard headers cannot bear. */
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <map>
#include <string>
#include <vector>
#pragma pop_macro("max")
#pragma pop_macro("min")

#include "aabox.h"
#include "always.h"
#include "bittype.h"
#include "matrix3d.h"
#include "multilist.h"
#include "refcount.h"
#include "sphere.h"
#include "vector.h"
#include "vector2.h"
#include "vector3.h"
#include "vector4.h"
#include "wwstring.h"

class CameraClass;
class ChunkLoadClass;
class HAnimClass;
class HLodClass;
class HTreeClass;
class INIClass;
class LightEnvironmentClass;
class MaterialInfoClass;
class MaterialPassClass;
class RayCollisionTestClass;
class RenderInfoClass;
class RenderObjClass;
class SceneClass;
class SpecialRenderInfoClass;
class TextureClass;

enum WW3DErrorType {
    WW3D_ERROR_OK,
    WW3D_ERROR_GENERIC,
    WW3D_ERROR_LOAD_FAILED,
    WW3D_ERROR_SAVE_FAILED,
    WW3D_ERROR_WINDOW_NOT_OPEN,
    WW3D_ERROR_INITIALIZATION_FAILED
};

/* The layer's own side of things. The game's code sees no header of w3dr's. */
namespace w3dr {

class Frame;
class Instance;
class Model;

/* Any handle of the C API. */
struct Handle {
    unsigned Index, Generation;
};

/* Holds one reference. */
template <class T> class Ref {
public:
    Ref(T *object = NULL) : Object(object) {
        if (Object)
            Object->Add_Ref();
    }
    Ref(const Ref &other) : Object(other.Object) {
        if (Object)
            Object->Add_Ref();
    }
    Ref &operator=(Ref other) {
        T *old = Object;
        Object = other.Object;
        other.Object = old;
        return *this;
    }
    ~Ref() {
        if (Object)
            Object->Release_Ref();
    }
    operator T *() const { return Object; }
    T *operator->() const { return Object; }

    /* Takes over the caller's reference. */
    static Ref Adopt(T *object) {
        Ref adopted;
        adopted.Object = object;
        return adopted;
    }
    /* Gives the caller a reference. */
    T *Share() const {
        if (Object)
            Object->Add_Ref();
        return Object;
    }

private:
    T *Object;
};

} // namespace w3dr

#endif
