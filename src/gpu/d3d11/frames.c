/* Beginning, ending, timing and waiting for frames. */
#include "gpu/d3d11/device.h"

enum { HIGH_RESOLUTION_TIMER = 2 }; /* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION of newer SDKs */

static const char *cause_of_loss(HRESULT reason) {
    return reason == DXGI_ERROR_DEVICE_HUNG             ? "it hung"
           : reason == DXGI_ERROR_DEVICE_RESET          ? "it was reset"
           : reason == DXGI_ERROR_DRIVER_INTERNAL_ERROR ? "its driver failed"
                                                        : "it was removed";
}

static bool notice_loss(struct d3d11 *d3d11) {
    HRESULT reason = ID3D11Device_GetDeviceRemovedReason(d3d11->device);
    if (FAILED(reason))
        gpu_lose_device(&d3d11->base, cause_of_loss(reason));
    return FAILED(reason);
}

bool d3d11_check(struct d3d11 *d3d11, HRESULT result, const char *what) {
    struct gpu *gpu = &d3d11->base;
    if (SUCCEEDED(result))
        return true;
    if (notice_loss(d3d11))
        return false;
    if (result == E_OUTOFMEMORY)
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_OUT_OF_MEMORY, NOWHERE,
                             "the GPU has no memory left for %s", what));
    else
        gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_UNSUPPORTED, NOWHERE,
                             "%s failed with HRESULT 0x%08lX", what, (unsigned long)result));
    return false;
}

static bool create_query(struct d3d11 *d3d11, D3D11_QUERY kind, ID3D11Query **query) {
    return D3D11_CALL(d3d11, CreateQuery, &(D3D11_QUERY_DESC){kind}, query);
}

bool d3d11_create_frames(struct d3d11 *d3d11) {
    D3D11_BUFFER_DESC constants = {GPU_CONSTANTS_START + GPU_MAX_CONSTANTS, D3D11_USAGE_DYNAMIC,
                                   D3D11_BIND_CONSTANT_BUFFER, D3D11_CPU_ACCESS_WRITE};
    d3d11->timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    bool made = true;
    for (int i = 0; made && i < CONSTANT_SLOTS; i++)
        made = D3D11_CALL(d3d11, CreateBuffer, &constants, NULL, &d3d11->constants[i]);
    for (int i = 0; made && i < GPU_FRAMES_IN_FLIGHT; i++) {
        struct d3d11_frame *frame = &d3d11->frames[i];
        made = create_query(d3d11, D3D11_QUERY_EVENT, &frame->done) &&
               create_query(d3d11, D3D11_QUERY_TIMESTAMP_DISJOINT, &frame->clock);
        for (int n = 0; made && n < GPU_MAX_TIMESTAMPS; n++)
            made = create_query(d3d11, D3D11_QUERY_TIMESTAMP, &frame->timestamps[n]);
    }
    return made;
}

void d3d11_destroy_frames(struct d3d11 *d3d11) {
    if (d3d11->timer)
        CloseHandle(d3d11->timer);
    for (int i = 0; i < CONSTANT_SLOTS; i++)
        d3d11_release(d3d11->constants[i]);
    for (int i = 0; i < GPU_FRAMES_IN_FLIGHT; i++) {
        d3d11_release(d3d11->frames[i].done);
        d3d11_release(d3d11->frames[i].clock);
        for (int n = 0; n < GPU_MAX_TIMESTAMPS; n++)
            d3d11_release(d3d11->frames[i].timestamps[n]);
    }
}

/* The context's state is the default one here, since every frame ends by clearing it. */
void d3d11_begin_frame(struct gpu *gpu) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    ID3D11DeviceContext *context = d3d11->context;
    if (d3d11->own_state)
        ID3D11DeviceContext1_SwapDeviceContextState(d3d11->shared_context, d3d11->own_state,
                                                    &d3d11->host_state);
    d3d11->recording = &d3d11->frames[gpu->slot];
    d3d11->bound = (struct d3d11_pipeline){0};
    ID3D11DeviceContext_Begin(context, (ID3D11Asynchronous *)d3d11->recording->clock);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, CONSTANT_SLOTS, d3d11->constants);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, CONSTANT_SLOTS, d3d11->constants);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, CONSTANT_SLOTS, d3d11->constants);
}

static void pass_on_messages(struct d3d11 *d3d11) {
    struct gpu *gpu = &d3d11->base;
    for (UINT64 i = 0; i < ID3D11InfoQueue_GetNumStoredMessages(d3d11->messages); i++) {
        union {
            D3D11_MESSAGE message;
            char with_text[4096];
        } room;
        SIZE_T size = sizeof room;
        if (SUCCEEDED(ID3D11InfoQueue_GetMessage(d3d11->messages, i, &room.message, &size)) &&
            room.message.Severity <= D3D11_MESSAGE_SEVERITY_ERROR)
            gpu_fail(gpu, report(gpu->host, DIAGNOSTIC_GPU_VALIDATION, NOWHERE, "%s",
                                 room.message.pDescription));
    }
    ID3D11InfoQueue_ClearStoredMessages(d3d11->messages);
}

void d3d11_end_frame(struct gpu *gpu) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    ID3D11DeviceContext *context = d3d11->context;
    struct d3d11_frame *frame = d3d11->recording;
    if (!frame)
        return;
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)frame->clock);
    ID3D11DeviceContext_End(context, (ID3D11Asynchronous *)frame->done);
    frame->submitted = true;
    d3d11->recording = NULL;
    ID3D11DeviceContext_ClearState(context);
    d3d11_return_borrowed(d3d11);
    d3d11_show(d3d11);
    if (d3d11->own_state) {
        ID3D11DeviceContext1_SwapDeviceContextState(d3d11->shared_context, d3d11->host_state, NULL);
        d3d11_release(d3d11->host_state);
    } else {
        ID3D11DeviceContext_Flush(context); /* a host chooses its own moment */
    }
    notice_loss(d3d11);
    if (d3d11->messages)
        pass_on_messages(d3d11);
}

/* Sleep(1) lasts until the system's next tick, up to 15.6 ms. Windows before 10 1803 has no finer
 * timer, and there this only yields. */
static void nap(const struct d3d11 *d3d11) {
    const LARGE_INTEGER fifth_of_a_millisecond = {.QuadPart = -2000};
    if (d3d11->timer &&
        SetWaitableTimer(d3d11->timer, &fifth_of_a_millisecond, 0, NULL, NULL, FALSE))
        WaitForSingleObject(d3d11->timer, INFINITE);
    else
        SwitchToThread();
}

/* Direct3D 11.0 has nothing to sleep on, so this polls. */
static bool await(struct d3d11 *d3d11, ID3D11Query *query, void *answer, UINT size) {
    for (uint32_t tries = 0;; tries++) {
        HRESULT result = ID3D11DeviceContext_GetData(d3d11->context, (ID3D11Asynchronous *)query,
                                                     answer, size, 0);
        if (result != S_FALSE)
            return d3d11_check(d3d11, result, "GetData");
        if (notice_loss(d3d11))
            return false;
        if (tries < 100)
            SwitchToThread();
        else
            nap(d3d11);
    }
}

void d3d11_wait(struct gpu *gpu, uint32_t slot) {
    struct d3d11_frame *frame = &d3d11_of(gpu)->frames[slot];
    BOOL done;
    if (frame->submitted && !gpu->lost)
        await(d3d11_of(gpu), frame->done, &done, sizeof done);
    frame->submitted = false;
}

void d3d11_timestamp(struct gpu *gpu, uint32_t index) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    ID3D11DeviceContext_End(d3d11->context,
                            (ID3D11Asynchronous *)d3d11->recording->timestamps[index]);
}

bool d3d11_read_timestamps(struct gpu *gpu, uint32_t slot, uint32_t count, double *milliseconds) {
    struct d3d11 *d3d11 = d3d11_of(gpu);
    const struct d3d11_frame *frame = &d3d11->frames[slot];
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT rate;
    if (!await(d3d11, frame->clock, &rate, sizeof rate) || rate.Disjoint)
        return false;
    UINT64 ticks[GPU_MAX_TIMESTAMPS];
    for (uint32_t i = 0; i < count; i++) {
        if (!await(d3d11, frame->timestamps[i], &ticks[i], sizeof *ticks))
            return false;
        milliseconds[i] = (double)(ticks[i] - ticks[0]) * 1e3 / (double)rate.Frequency;
    }
    return true;
}
