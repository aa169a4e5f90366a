// The script's two faces: the functions of imports.h, for C, and `api`, for the page. It is linked
// into Emscripten's own script, so each instance of a module has its own. All of a module's renderers
// share one device, and one recorder, since a frame is recorded within a single call.
import type { OpenOptions, WebGpuApi } from './api.ts';
import { Canvas } from './canvas.ts';
import { Event, Health, requestDevice } from './device.ts';
import { cached, Compiler, type Pipeline, type Shader } from './pipelines.ts';
import { Recorder } from './recorder.ts';
import { Buffer, Reading, Sampler, Stream, Texture } from './resources.ts';

// From Emscripten, by way of web/tools/bundle_backend.ts.
declare function heap(): Uint8Array<ArrayBuffer>;
declare function UTF8ToString(text: Pointer): string;
declare function stringToUTF8(text: string, to: Pointer, size: number): void;

type Pointer = number;
type Bool = number;

let serial = 0; // of the device; 0 until one is open, and so until C can call anything else
let opening: Promise<GPUDevice> | undefined;
let device: GPUDevice;
let health: Health;
let recorder: Recorder;
let compiler: Compiler;

const buffers = new Map<Pointer, Buffer | Stream>();
const textures = new Map<Pointer, Texture>();
const samplers = new Map<Pointer, Sampler>();
const pipelines = new Map<Pointer, Pipeline>();
const shaders = new Map<Pointer, Shader>();
const canvases = new Map<number, Canvas>();
const readings = new Set<Promise<void>>();
let lastCanvas = 0;

const bytesAt = (start: Pointer, size: number) => heap().subarray(start, start + size);

async function replaceDevice(options: OpenOptions): Promise<GPUDevice> {
    const next = await requestDevice(options);
    if (serial++) device.destroy();
    device = next;
    health = new Health(device);
    recorder = new Recorder(device);
    compiler = new Compiler(device, recorder.constants.layout);
    return device;
}

export const api: WebGpuApi = {
    async open(options = {}) {
        if (serial && !health.loss) return device;
        return (opening ??= replaceDevice(options).finally(() => (opening = undefined)));
    },
    addCanvas(canvas, transparent = false) {
        canvases.set(++lastCanvas, new Canvas(canvas, transparent));
        return lastCanvas;
    },
    removeCanvas(handle) {
        canvases.get(handle)?.close();
        canvases.delete(handle);
    },
    async idle() {
        if (serial) await Promise.allSettled([device.queue.onSubmittedWorkDone(), ...readings]);
    },
};

export function webgpu_js_describe(facts: Pointer, name: Pointer, size: number): boolean {
    if (!serial || health.loss) return false;
    const { limits, features } = device;
    const info = device.adapterInfo as GPUAdapterInfo | undefined; // Chrome has it since 132
    const words = info?.description
        ? info.description
        : `${info?.vendor ?? ''} ${info?.architecture ?? ''}`;
    stringToUTF8(words.trim() || 'a device that the browser does not name', name, size);
    new Uint32Array(heap().buffer, facts).set([
        serial,
        Number(info?.isFallbackAdapter === true),
        Number(features.has('texture-compression-bc')),
        limits.maxTextureDimension2D,
        limits.maxTextureArrayLayers,
        Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize, 2 ** 31),
    ]);
    return true;
}

export function webgpu_js_next_event(ofDevice: number, message: Pointer, size: number): number {
    const next = ofDevice === serial ? health.next() : { event: Event.lost, message: 'replaced' };
    if (next) stringToUTF8(next.message.replace(/\s+/g, ' '), message, size);
    return next?.event ?? Event.nothing;
}

// Buffers and textures

export function webgpu_js_create_buffer(buffer: Pointer, stride: number, size: number): void {
    buffers.set(buffer, new Buffer(device, stride, size));
}

export function webgpu_js_write_buffer(
    buffer: Pointer,
    offset: number,
    bytes: Pointer,
    size: number,
): void {
    recorder.submit();
    (buffers.get(buffer) as Buffer).write(device.queue, offset, bytesAt(bytes, size));
}

export function webgpu_js_fill_stream(stream: Pointer, bytes: Pointer, size: number): void {
    const own = cached(buffers, stream, () => new Stream()) as Stream;
    recorder.discard(own.fill(device, recorder.frame, bytesAt(bytes, size)));
}

export function webgpu_js_destroy_buffer(buffer: Pointer): void {
    recorder.discard(buffers.get(buffer));
    buffers.delete(buffer);
}

// prettier-ignore
export function webgpu_js_create_texture(texture: Pointer, format: Pointer, width: number,
        height: number, mipLevelCount: number, layers: number, sampleCount: number,
        isTarget: Bool): void {
    const { TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_SRC, COPY_DST } = GPUTextureUsage;
    textures.set(texture, new Texture(device, {
        format: UTF8ToString(format) as GPUTextureFormat,
        size: [width, height, layers],
        mipLevelCount,
        sampleCount,
        usage: TEXTURE_BINDING | COPY_SRC | COPY_DST | (isTarget ? RENDER_ATTACHMENT : 0),
    }));
}

// prettier-ignore
export function webgpu_js_write_texture(texture: Pointer, mipLevel: number, layer: number,
        x: number, y: number, width: number, height: number, bytes: Pointer, bytesPerRow: number,
        size: number): void {
    const own = textures.get(texture);
    if (!own) return;
    recorder.submit();
    own.stopReading();
    device.queue.writeTexture({ texture: own.handle, mipLevel, origin: [x, y, layer] },
        bytesAt(bytes, size), { bytesPerRow }, [width, height]);
}

export function webgpu_js_read_texture(texture: Pointer, rgba: Pointer): boolean {
    const own = textures.get(texture);
    if (!own) return false;
    if (!own.reading) {
        const { settled } = (own.reading = new Reading(device, own.handle));
        readings.add(settled);
        void settled.then(() => readings.delete(settled));
    }
    if (own.reading.state === 'failed') health.loss ??= 'a picture could not be read back';
    if (own.reading.state !== 'come') return false;
    own.reading.copyTo(heap().subarray(rgba));
    own.stopReading();
    return true;
}

export function webgpu_js_destroy_texture(texture: Pointer): void {
    recorder.discard(textures.get(texture));
    textures.delete(texture);
}

// Canvases

export function webgpu_js_open_canvas(canvas: number): boolean {
    return canvases.get(canvas)?.open(device) ?? false;
}

export function webgpu_js_present(canvas: number, picture: Pointer): void {
    const own = textures.get(picture);
    if (own) canvases.get(canvas)?.present(device, recorder.encoder, own.handle);
}

// States

// prettier-ignore
export function webgpu_js_create_pipeline(pipeline: Pointer, name: Pointer, vertex: Pointer,
        pixel: Pointer, compute: Pointer, state: Pointer): void {
    const shader = cached(shaders, name, () => ({
        name: UTF8ToString(name),
        vertex: UTF8ToString(vertex),
        pixel: UTF8ToString(pixel),
        compute: UTF8ToString(compute),
    }));
    pipelines.set(pipeline, compiler.pipeline(shader, UTF8ToString(state)));
}

export function webgpu_js_create_sampler(sampler: Pointer, desc: Pointer): void {
    samplers.set(
        sampler,
        new Sampler(device, JSON.parse(UTF8ToString(desc)) as GPUSamplerDescriptor),
    );
}

export function webgpu_js_destroy_state(state: Pointer): void {
    pipelines.delete(state);
    samplers.delete(state);
}

// Commands

export function webgpu_js_end_frame(): void {
    recorder.endFrame();
}

// prettier-ignore
export function webgpu_js_begin_pass(name: Pointer, color: Pointer, depth: Pointer,
        resolve: Pointer, clearColor: Pointer): void {
    recorder.beginPass(UTF8ToString(name),
        { color: textures.get(color), depth: textures.get(depth), resolve: textures.get(resolve) },
        clearColor ? [...new Float32Array(heap().buffer, clearColor, 4)] : undefined);
}

export function webgpu_js_end_pass(): void {
    recorder.endPass();
}

export function webgpu_js_bind_pipeline(pipeline: Pointer): void {
    recorder.pipeline = pipelines.get(pipeline);
}

export function webgpu_js_write_constants(
    slot: number,
    start: number,
    bytes: Pointer,
    size: number,
): void {
    recorder.constants.write(slot, start, bytesAt(bytes, size));
}

export function webgpu_js_bind(binding: number, what: Pointer): void {
    recorder.bind(binding, textures.get(what) ?? buffers.get(what) ?? samplers.get(what));
}

export function webgpu_js_bind_vertices(buffer: Pointer): void {
    recorder.bindVertices(buffers.get(buffer));
}

export function webgpu_js_bind_indices(buffer: Pointer, stride: number): void {
    recorder.bindIndices(buffers.get(buffer), stride);
}

export function webgpu_js_set_viewport(
    ...viewport: Parameters<GPURenderPassEncoder['setViewport']>
): void {
    recorder.pass?.setViewport(...viewport);
}

export function webgpu_js_set_scissor(x: number, y: number, width: number, height: number): void {
    recorder.pass?.setScissorRect(x, y, width, height);
}

export function webgpu_js_draw(
    first: number,
    count: number,
    instances: number,
    indexed: Bool,
): void {
    recorder.draw(first, count, instances, indexed !== 0);
}

export function webgpu_js_draw_indirect(offset: number): void {
    recorder.drawIndirect(offset);
}

export function webgpu_js_dispatch(groups: number): void {
    recorder.dispatch(groups);
}
