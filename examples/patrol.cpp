/* A police car drives through the demo's airfield, in WW3D2's terms. As in the game, the scene is a
 * subclass, and it alone knows that the ground is w3dr's.
 *
 *     ./run demo && ./run ww3d2 examples/patrol.cpp patrol.png build/demo */
#include "WW3D2/assetmgr.h"
#include "WW3D2/camera.h"
#include "WW3D2/dazzle.h"
#include "WW3D2/light.h"
#include "WW3D2/render2dsentence.h"
#include "WW3D2/scene.h"
#include "WW3D2/w3drport.h"
#include "WW3D2/ww3d.h"

#include <cstdio>
#include <cstdlib>

namespace harness {
void save_picture();
}
void run();

class AirfieldScene : public SimpleSceneClass {
protected:
    void Customized_Render(RenderInfoClass &rinfo) override {
        W3DRPort::Render_Ground(rinfo);
        RefRenderObjListIterator lights(&LightList);
        for (lights.First(); !lights.Is_Done(); lights.Next())
            W3DRPort::Light_Ground(rinfo, *static_cast<LightClass *>(lights.Peek_Obj()));
        SimpleSceneClass::Customized_Render(rinfo);
    }
};

static Matrix3D On_Ground(float x, float y, float heading) {
    Matrix3D place(true);
    place.Rotate_Z(heading);
    place.Set_Translation(Vector3(x, y, W3DRPort::Get_Ground_Height(x, y)));
    return place;
}

static Matrix3D Looking(const Vector3 &from, const Vector3 &to) {
    Matrix3D place(true);
    place.Look_At(from, to, 0);
    return place;
}

static void Write(Render2DSentenceClass &sentence, const WCHAR *text) {
    sentence.Reset();
    sentence.Build_Sentence(text, nullptr, nullptr);
    sentence.Set_Location(Vector2(13, 9));
    sentence.Draw_Sentence(0xFF000000);
    sentence.Set_Location(Vector2(12, 8));
    sentence.Draw_Sentence(0xFFFFE080);
    sentence.Render();
}

void run() {
    WW3DAssetManager assets;
    assets.Set_WW3D_Load_On_Demand(true);
    W3DRPort::Look().look = W3DR_LOOK_ENHANCED;
    RenderObjClass *car = assets.Create_Render_Obj("PoliceCar");
    HAnimClass *flashing = assets.Get_HAnim("PoliceCar.PoliceCar");
    if (!car || !flashing || !W3DRPort::Load_Map("Maps/Airfield/Airfield.map")) {
        fprintf(stderr, "This needs the demo's folder, which ./run demo makes.\n");
        exit(1);
    }
    car->Set_Animation(flashing, 0, RenderObjClass::ANIM_MODE_LOOP);

    AirfieldScene scene;
    LightClass *moon = NEW_REF(LightClass, (LightClass::DIRECTIONAL));
    moon->Set_Ambient(Vector3(0, 0, 0));
    moon->Set_Diffuse(Vector3(0.4F, 0.45F, 0.6F));
    moon->Set_Transform(Looking(Vector3(0, 0, 0), Vector3(-1, -1, 2)));
    LightClass *beacon = NEW_REF(LightClass, (LightClass::POINT));
    beacon->Set_Far_Attenuation_Range(4, 45);
    beacon->Set_Flag(LightClass::FAR_ATTENUATION, true);
    beacon->Set_Ambient(Vector3(0, 0, 0));
    scene.Set_Ambient_Light(Vector3(0.3F, 0.3F, 0.4F));
    scene.Add_Render_Object(car);
    scene.Add_Render_Object(moon);
    scene.Add_Render_Object(beacon);

    CameraClass *camera = NEW_REF(CameraClass, ());
    camera->Set_Clip_Planes(5, 3000);
    DazzleLayerClass dazzles;
    DazzleRenderObjClass::Set_Current_Dazzle_Layer(&dazzles);
    FontCharsClass *font = assets.Get_FontChars("Arial", 14);
    Render2DSentenceClass caption;
    caption.Set_Font(font);

    for (unsigned time = 0; time <= 2000; time += 250) {
        const float seconds = static_cast<float>(time) / 1000;
        WW3D::Sync(time);
        car->Set_Transform(On_Ground(908 + 13 * seconds, 509 - 29.2F * seconds, -1.152F));
        const Vector3 at = car->Get_Position();
        beacon->Set_Position(at + Vector3(0, 0, 14));
        beacon->Set_Diffuse(time / 500 % 2 ? Vector3(0.1F, 0.2F, 1) : Vector3(1, 0.1F, 0.1F));
        camera->Set_Transform(Looking(at + Vector3(-12, -62, 26), at + Vector3(0, 0, 6)));

        WW3D::Begin_Render(true, true, Vector3(0.02F, 0.03F, 0.09F));
        WW3D::Render(&scene, camera);
        dazzles.Render(camera);
        Write(caption, L"Unit 7, on patrol");
        WW3D::End_Render();
    }
    harness::save_picture();
    printf("the car is at %.0f, %.0f\n", car->Get_Position().X, car->Get_Position().Y);

    font->Release_Ref();
    camera->Release_Ref();
    beacon->Release_Ref();
    moon->Release_Ref();
    flashing->Release_Ref();
    car->Release_Ref();
}
