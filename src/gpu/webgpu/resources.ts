// Buffers, streams, textures and samplers: whatever a shader's binding can be given.
import type { Binding } from './reflection.ts';

export interface Resource {
    /** Nothing if it is not of the kind that the shader declares. */
    bindAs(binding: Binding): GPUBindingResource | undefined;
}

export interface Geometry extends Resource {
    readonly handle: GPUBuffer | undefined;
}

export function createBuffer(device: GPUDevice, size: number): GPUBuffer {
    const { VERTEX, INDEX, INDIRECT, STORAGE, COPY_DST } = GPUBufferUsage;
    return device.createBuffer({ size, usage: VERTEX | INDEX | INDIRECT | STORAGE | COPY_DST });
}

const roundUp = (value: number, step: number) => Math.ceil(value / step) * step;

export class Buffer implements Geometry {
    readonly handle: GPUBuffer;
    private readonly whole: GPUBufferBinding;
    /** Of 16-bit indices. WebGPU writes whole words, so a write may need its neighbours. */
    private readonly copy: Uint8Array<ArrayBuffer> | undefined;

    constructor(device: GPUDevice, stride: number, size: number) {
        this.handle = createBuffer(device, roundUp(size, 4));
        this.whole = { buffer: this.handle };
        this.copy = stride % 4 ? new Uint8Array(this.handle.size) : undefined;
    }

    write(queue: GPUQueue, offset: number, bytes: Uint8Array<ArrayBuffer>): void {
        const start = offset - (offset % 4);
        this.copy?.set(bytes, offset);
        const words = this.copy?.subarray(start, roundUp(offset + bytes.length, 4));
        queue.writeBuffer(this.handle, start, words ?? bytes);
    }

    bindAs(): GPUBindingResource {
        return this.whole;
    }

    destroy(): void {
        this.handle.destroy();
    }
}

/**
 * Writes reach the GPU before all the draws of their frame, so each filling in one frame takes a
 * buffer of its own. The next frame's writes come after those draws, and take the same ones again.
 */
export class Stream implements Geometry {
    private readonly versions: Buffer[] = [];
    private current: Buffer | undefined;
    private frame = -1;
    private used = 0;

    get handle(): GPUBuffer | undefined {
        return this.current?.handle;
    }

    /** Gives a buffer that was outgrown, for the caller to destroy. */
    fill(device: GPUDevice, frame: number, bytes: Uint8Array<ArrayBuffer>): Buffer | undefined {
        if (frame !== this.frame) this.used = 0;
        this.frame = frame;
        const old = this.versions[this.used];
        const room = Math.min(bytes.length * 1.5 + 256, device.limits.maxStorageBufferBindingSize);
        this.current = old && old.handle.size >= bytes.length ? old : new Buffer(device, 4, room);
        this.versions[this.used++] = this.current;
        this.current.write(device.queue, 0, bytes);
        return old === this.current ? undefined : old;
    }

    bindAs(): GPUBindingResource | undefined {
        return this.current?.bindAs();
    }

    destroy(): void {
        for (const version of this.versions) version.destroy();
    }
}

export class Sampler implements Resource {
    private readonly handle: GPUSampler;
    private readonly compares: boolean;

    constructor(device: GPUDevice, desc: GPUSamplerDescriptor) {
        this.handle = device.createSampler(desc);
        this.compares = desc.compare !== undefined;
    }

    bindAs({ kind }: Binding): GPUBindingResource | undefined {
        return this.compares === (kind === 'comparison') ? this.handle : undefined;
    }
}

export class Texture implements Resource {
    readonly handle: GPUTexture;
    /** A copy that is on its way to the CPU, or there. */
    reading: Reading | undefined;
    private readonly isDepth: boolean;
    private view: GPUTextureView | undefined;
    private arrayView: GPUTextureView | undefined;
    private topLevel: GPUTextureView | undefined;

    constructor(device: GPUDevice, desc: GPUTextureDescriptor) {
        this.handle = device.createTexture(desc);
        this.isDepth = desc.format.startsWith('depth');
    }

    /** For a pass to draw to. */
    attach(): GPUTextureView {
        this.stopReading();
        return (this.topLevel ??= this.handle.createView({ mipLevelCount: 1 }));
    }

    bindAs({ kind, isArray, isMultisampled }: Binding): GPUBindingResource | undefined {
        if (kind === (this.isDepth ? 'float' : 'depth')) return undefined;
        if (isMultisampled !== this.handle.sampleCount > 1) return undefined;
        return isArray
            ? (this.arrayView ??= this.handle.createView({ dimension: '2d-array' }))
            : (this.view ??= this.handle.createView({ dimension: '2d', arrayLayerCount: 1 }));
    }

    stopReading(): void {
        this.reading?.buffer.destroy();
        this.reading = undefined;
    }

    destroy(): void {
        this.stopReading();
        this.handle.destroy();
    }
}

/** The top level of an RGBA8 texture, read back. */
export class Reading {
    readonly buffer: GPUBuffer;
    /** Never rejects. */
    readonly settled: Promise<void>;
    state: 'coming' | 'come' | 'failed' = 'coming';
    private readonly rowSize: number;
    private readonly pitch: number;

    constructor(device: GPUDevice, texture: GPUTexture) {
        const { width, height } = texture;
        this.rowSize = width * 4;
        this.pitch = roundUp(this.rowSize, 256);
        const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
        this.buffer = device.createBuffer({ size: this.pitch * height, usage });
        const encoder = device.createCommandEncoder();
        const to = { buffer: this.buffer, bytesPerRow: this.pitch };
        encoder.copyTextureToBuffer({ texture }, to, [width, height]);
        device.queue.submit([encoder.finish()]);
        this.settled = this.buffer.mapAsync(GPUMapMode.READ).then(
            () => void (this.state = 'come'),
            () => void (this.state = 'failed'),
        );
    }

    copyTo(rgba: Uint8Array): void {
        const rows = new Uint8Array(this.buffer.getMappedRange());
        for (let from = 0, to = 0; from < rows.length; from += this.pitch, to += this.rowSize)
            rgba.set(rows.subarray(from, from + this.rowSize), to);
    }
}
