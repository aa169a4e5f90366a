// The bind group of a pipeline's resources. It holds only what the stages declare, since every
// entry counts against the limits.
import { type Binding, bindingsOf } from './reflection.ts';
import { Buffer, type Resource, Sampler, Texture } from './resources.ts';

const LARGEST_ELEMENT = 4096; // of any structured buffer

function entryOf(binding: Binding, visibility: number): GPUBindGroupLayoutEntry {
    const { kind, isArray, isMultisampled: multisampled } = binding;
    const entry = { binding: binding.number, visibility };
    if (kind === 'uniform' || kind === 'storage' || kind === 'read-only-storage')
        return { ...entry, buffer: { type: kind } };
    if (kind === 'filtering' || kind === 'comparison') return { ...entry, sampler: { type: kind } };
    const viewDimension = isArray ? '2d-array' : '2d';
    return { ...entry, texture: { sampleType: kind, viewDimension, multisampled } };
}

/** Other APIs take anything in a slot that a shader declares and does not read. WebGPU does not. */
function makeStandIn(device: GPUDevice, { kind, isMultisampled }: Binding): Resource {
    if (kind.endsWith('storage')) return new Buffer(device, 4, LARGEST_ELEMENT);
    if (kind === 'filtering') return new Sampler(device, {});
    if (kind === 'comparison') return new Sampler(device, { compare: 'always' });
    return new Texture(device, {
        format: kind === 'depth' ? 'depth32float' : 'rgba8unorm',
        size: [1, 1],
        sampleCount: isMultisampled ? 4 : 1,
        usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
    });
}

/** Bind groups by their resources, in order. A branch goes when its resource does. */
interface Trie {
    next?: WeakMap<GPUBindingResource, Trie>;
    group?: GPUBindGroup;
}

export class Layout {
    readonly handle: GPUBindGroupLayout;
    private readonly device: GPUDevice;
    private readonly bindings: (Binding & { standIn?: Resource })[];
    private readonly groups: Trie = {};

    /** Each stage is its WGSL and its flag of GPUShaderStage. */
    constructor(device: GPUDevice, stages: [string, number][]) {
        const found = new Map<number, [Binding, number]>();
        for (const [code, flag] of stages)
            for (const binding of bindingsOf(code).filter(({ kind }) => kind !== 'uniform')) {
                const [earlier, flags] = found.get(binding.number) ?? [binding, 0];
                found.set(binding.number, [
                    earlier.kind === 'float' ? earlier : binding,
                    flags | flag,
                ]);
            }
        const entries = [...found.values()];
        this.device = device;
        this.bindings = entries.map(([binding]) => binding);
        this.handle = device.createBindGroupLayout({
            entries: entries.map(([binding, flags]) => entryOf(binding, flags)),
        });
    }

    private resourceFor(binding: Layout['bindings'][number], bound?: Resource): GPUBindingResource {
        const resource =
            bound?.bindAs(binding) ??
            (binding.standIn ??= makeStandIn(this.device, binding)).bindAs(binding);
        if (!resource) throw new Error(`nothing can stand in for a binding of ${binding.kind}`);
        return resource;
    }

    /** `bound` is by binding number. */
    groupOf(bound: (Resource | undefined)[]): GPUBindGroup {
        let node = this.groups;
        for (const binding of this.bindings) {
            const resource = this.resourceFor(binding, bound[binding.number]);
            let child = (node.next ??= new WeakMap()).get(resource);
            if (!child) node.next.set(resource, (child = {}));
            node = child;
        }
        return (node.group ??= this.device.createBindGroup({
            layout: this.handle,
            entries: this.bindings.map((binding) => ({
                binding: binding.number,
                resource: this.resourceFor(binding, bound[binding.number]),
            })),
        }));
    }
}
