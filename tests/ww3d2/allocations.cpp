#include "yard.h"

#include <cstdlib>
#include <new>

static thread_local int Allocations;

void *operator new(size_t size, const std::nothrow_t &) noexcept {
    Allocations++;
    return malloc(size ? size : 1);
}

void *operator new(size_t size) {
    void *block = operator new(size, std::nothrow);
    if (!block)
        abort();
    return block;
}

void operator delete(void *block) noexcept {
    free(block);
}

void operator delete(void *block, size_t) noexcept {
    free(block);
}

TEST(a_steady_frame_allocates_nothing) {
    Yard yard;
    RenderObjClass *rover = yard.Add("rover");
    rover->Set_Animation(Own(yard.Assets.Get_HAnim("rover_skl.rise")), 0,
                         RenderObjClass::ANIM_MODE_LOOP);
    const auto pass = Own(new MaterialPassClass);
    int in_frame = 0;
    for (unsigned time = 0; time < 300; time += 100)
        yard.Draw([&](RenderInfoClass &rinfo) {
            const int before = Allocations;
            WW3D::Sync(time);
            WW3D::Render(&yard, yard.Camera);
            rinfo.Push_Material_Pass(pass);
            rinfo.Push_Override_Flags(RenderInfoClass::RINFO_OVERRIDE_ADDITIONAL_PASSES_ONLY);
            WW3D::Render(*rover, rinfo);
            in_frame = Allocations - before;
        });
    assert_int_equal(in_frame, 0);
}
