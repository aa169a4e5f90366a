// The commands of a frame. Bindings come one at a time, and become a bind group at the next draw.
import { Constants } from './constants.ts';
import type { Compiled, Pipeline } from './pipelines.ts';
import { Group } from './reflection.ts';
import type { Geometry, Resource, Texture } from './resources.ts';
import { INDICES, VERTICES } from './wireframe.ts';

export interface Targets {
    color: Texture | undefined;
    depth: Texture | undefined;
    resolve: Texture | undefined;
}

export class Recorder {
    readonly constants: Constants;
    frame = 0;
    pass: GPURenderPassEncoder | undefined;
    pipeline: Pipeline | undefined;

    private readonly device: GPUDevice;
    private openEncoder: GPUCommandEncoder | undefined;
    private readonly discarded: { destroy(): void }[] = [];
    private readonly bound: (Resource | undefined)[] = [];
    private indices: GPUBuffer | undefined;
    private indexSize = 0;
    // What the pass has been told.
    private compiled: Compiled<GPURenderPipeline> | undefined;
    private bindingsChanged = true;

    constructor(device: GPUDevice) {
        this.device = device;
        this.constants = new Constants(device);
    }

    get encoder(): GPUCommandEncoder {
        return (this.openEncoder ??= this.device.createCommandEncoder());
    }

    /** Sends on what is recorded, so that a write to the queue comes after it. A pass cannot be cut,
     * but what is written inside one is new, and so has no earlier draws. */
    submit(): void {
        if (this.pass) return;
        if (this.openEncoder) {
            this.constants.upload();
            this.device.queue.submit([this.openEncoder.finish()]);
        }
        this.openEncoder = undefined;
        for (const object of this.discarded.splice(0)) object.destroy();
    }

    endFrame(): void {
        this.submit();
        this.bound.length = 0;
        this.frame++;
    }

    /** Destroys it once no command that uses it is still to be submitted. */
    discard(object: { destroy(): void } | undefined): void {
        if (object && this.openEncoder) this.discarded.push(object);
        else object?.destroy();
    }

    beginPass(label: string, { color, depth, resolve }: Targets, clear?: number[]): void {
        const loadOp = clear ? 'clear' : 'load';
        const colorAttachments: GPURenderPassColorAttachment[] = [];
        if (color)
            colorAttachments.push({
                view: color.attach(),
                loadOp,
                storeOp: 'store',
                ...(clear && { clearValue: clear }),
                ...(resolve && { resolveTarget: resolve.attach() }),
            });
        const descriptor: GPURenderPassDescriptor = { label, colorAttachments };
        if (depth)
            descriptor.depthStencilAttachment = {
                view: depth.attach(),
                depthLoadOp: loadOp,
                depthStoreOp: 'store',
                depthClearValue: 1,
            };
        this.pass = this.encoder.beginRenderPass(descriptor);
        this.compiled = undefined;
        this.constants.bind(this.pass, true);
    }

    endPass(): void {
        this.pass?.end();
        this.pass = undefined;
    }

    bind(binding: number, resource: Resource | undefined): void {
        this.bound[binding] = resource;
        this.bindingsChanged = true;
    }

    bindVertices(buffer: Geometry | undefined): void {
        this.bind(VERTICES, buffer);
        if (buffer?.handle) this.pass?.setVertexBuffer(0, buffer.handle);
    }

    bindIndices(buffer: Geometry | undefined, size: number): void {
        this.bind(INDICES, buffer);
        this.indices = buffer?.handle;
        this.indexSize = size;
        if (this.indices) this.pass?.setIndexBuffer(this.indices, size === 2 ? 'uint16' : 'uint32');
    }

    /** Tells the pass what has changed since the last draw. */
    private prepare(indexed: boolean): void {
        const { pass, pipeline } = this;
        if (!pass || !pipeline) return;
        const compiled = pipeline.forDraw(indexed ? this.indexSize : 0);
        if (compiled !== this.compiled) pass.setPipeline(compiled.handle);
        if (this.bindingsChanged || compiled.layout !== this.compiled?.layout)
            pass.setBindGroup(Group.resources, compiled.layout.groupOf(this.bound));
        this.compiled = compiled;
        this.bindingsChanged = false;
        this.constants.bind(pass, false);
    }

    draw(first: number, count: number, instances: number, indexed: boolean): void {
        this.prepare(indexed);
        if (this.compiled?.isLines) this.pass?.draw(count * 2, instances, first * 2);
        else if (indexed) this.pass?.drawIndexed(count, instances, first);
        else this.pass?.draw(count, instances, first);
    }

    drawIndirect(offset: number): void {
        this.prepare(true);
        if (this.indices) this.pass?.drawIndexedIndirect(this.indices, offset);
    }

    dispatch(groups: number): void {
        if (!this.pipeline) return;
        const { handle, layout } = this.pipeline.forDispatch();
        const pass = this.encoder.beginComputePass();
        pass.setPipeline(handle);
        this.constants.bind(pass, true);
        pass.setBindGroup(Group.resources, layout.groupOf(this.bound));
        pass.dispatchWorkgroups(groups);
        pass.end();
    }
}
