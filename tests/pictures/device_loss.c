/* No driver can be made to lose its device, so these tests put a call that says so in the place of
 * one of the driver's. A browser's device is really destroyed. */
#include "api/views.h"
#include "support/stage.h"

#ifdef _WIN32
#include "gpu/d3d11/device.h"

static HRESULT STDMETHODCALLTYPE say_removed(ID3D11Device *device) {
    (void)device;
    return DXGI_ERROR_DEVICE_HUNG;
}

static void lose_device(struct gpu *gpu) {
    static ID3D11DeviceVtbl calls;
    ID3D11Device *device = d3d11_of(gpu)->device;
    calls = *device->lpVtbl;
    calls.GetDeviceRemovedReason = say_removed;
    device->lpVtbl = &calls;
}
#elif defined __EMSCRIPTEN__
#include <emscripten.h>

/* clang-format off */
EM_ASYNC_JS(void, lose_device, (struct gpu *gpu), {
    const device = await Module.webgpu.open();
    device.destroy();
    await device.lost;
    await Module.webgpu.open();
})
/* clang-format on */
#else
#include "gpu/vulkan/device.h"

static VKAPI_ATTR VkResult VKAPI_CALL say_lost(VkQueue queue, uint32_t count,
                                               const VkSubmitInfo *submits, VkFence fence) {
    (void)queue, (void)count, (void)submits, (void)fence;
    return VK_ERROR_DEVICE_LOST;
}

static void lose_device(struct gpu *gpu) {
    vulkan_of(gpu)->vk.QueueSubmit = say_lost;
}
#endif

static void add_scenery(struct stage *stage) {
    stage_add_plain_texture(stage, "red.tga", RGBA(255, 0, 0, 255));
    stage_add_mesh(stage, &(struct forge_mesh){"WALL", panel_shape((vec3){0, 0, 0}, 10, 10),
                                               .passes[0] = {glowing_material((vec3){1, 1, 1}),
                                                             .stages[0].texture = "red.tga"}});
}

TEST(a_new_renderer_draws_the_same_scene_after_a_loss) {
    struct stage *stage = OPEN_STAGE();
    add_scenery(stage);
    stage_draw(stage);
    assert_middle(stage, 255, 0, 0);
    uint64_t before = stage_digest(stage);

    lose_device(stage->renderer->core.gpu);
    assert_int_equal(w3dr_view_draw(stage->view, &stage->frame), W3DR_ERROR_DEVICE_LOST);
    assert_int_equal(w3dr_view_draw(stage->view, &stage->frame), W3DR_ERROR_DEVICE_LOST);
    assert_int_equal(w3dr_renderer_wait(stage->renderer), W3DR_ERROR_DEVICE_LOST);
    assert_int_equal(recorded(&stage->recorder, "device-lost", "make the renderer"), 1);

    w3dr_view_destroy(stage->view);
    w3dr_renderer_destroy(stage->renderer);
    stage->view = NULL;
    assert_ok(w3dr_renderer_create(stage->assets, &(w3dr_renderer_desc){.validate = true},
                                   &stage->renderer));
    stage_resize(stage, STAGE_SIDE, STAGE_SIDE);
    stage_draw(stage);
    assert_int_equal(stage_digest(stage), before);
}

TEST_GROUP(device_loss) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_renderer_draws_the_same_scene_after_a_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
