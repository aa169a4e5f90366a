// Pipelines, and the shader modules and layouts that they share. All last as long as the device, so
// a second renderer compiles nothing anew.
import { Layout } from './layouts.ts';
import { bindingsOf } from './reflection.ts';
import { wireframeOf } from './wireframe.ts';

/** Written by pipelines.c. */
export interface PipelineState {
    vertexSize: number;
    attributes: GPUVertexAttribute[];
    targets: GPUColorTargetState[];
    depth: GPUDepthStencilState | null;
    samples: number;
    twoSided: boolean;
    clockwiseFront: boolean;
    wireframe: boolean;
}

/** Each stage is WGSL, or empty. */
export interface Shader {
    name: string;
    vertex: string;
    pixel: string;
    compute: string;
}

export interface Compiled<Handle> {
    handle: Handle;
    layout: Layout;
    isLines?: boolean;
}

export function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
    const value = cache.get(key) ?? make();
    cache.set(key, value);
    return value;
}

export class Compiler {
    readonly device: GPUDevice;
    private readonly constants: GPUBindGroupLayout;
    private readonly modules = new Map<string, GPUShaderModule>();
    private readonly layouts = new Map<string, Layout>();
    private readonly pipelines = new Map<string, Pipeline>();

    constructor(device: GPUDevice, constants: GPUBindGroupLayout) {
        this.device = device;
        this.constants = constants;
    }

    pipeline(shader: Shader, state: string): Pipeline {
        const make = () => new Pipeline(this, shader, JSON.parse(state) as PipelineState);
        return cached(this.pipelines, shader.name + state, make);
    }

    module(label: string, code: string): GPUShaderModule {
        return cached(this.modules, code, () => this.device.createShaderModule({ label, code }));
    }

    layout(key: string, stages: [string, number][]): [Layout, GPUPipelineLayout] {
        const layout = cached(this.layouts, key, () => new Layout(this.device, stages));
        const bindGroupLayouts = [this.constants, this.constants, layout.handle];
        return [layout, this.device.createPipelineLayout({ bindGroupLayouts })];
    }
}

export class Pipeline {
    private readonly compiler: Compiler;
    private readonly shader: Shader;
    private readonly state: PipelineState;
    /** By the size of an index, which only a wireframe's shader depends on. */
    private readonly variants: Compiled<GPURenderPipeline>[] = [];
    private compute: Compiled<GPUComputePipeline> | undefined;

    constructor(compiler: Compiler, shader: Shader, state: PipelineState) {
        this.compiler = compiler;
        this.shader = shader;
        this.state = state;
    }

    forDraw(indexSize: number): Compiled<GPURenderPipeline> {
        return (this.variants[this.state.wireframe ? indexSize : 0] ??= this.compile(indexSize));
    }

    forDispatch(): Compiled<GPUComputePipeline> {
        if (this.compute) return this.compute;
        const { name: label, compute: code } = this.shader;
        const [resources, layout] = this.compiler.layout(label, [[code, GPUShaderStage.COMPUTE]]);
        const compute = { module: this.compiler.module(label, code) };
        const handle = this.compiler.device.createComputePipeline({ label, layout, compute });
        return (this.compute = { handle, layout: resources });
    }

    /** Nothing if the device has no storage buffer to spare for it: the triangles are then filled. */
    private wireframe(indexSize: number): string | undefined {
        const code = wireframeOf(this.shader.vertex, this.state, indexSize);
        const buffers = bindingsOf(code).filter(({ kind }) => kind.endsWith('storage'));
        const limit = this.compiler.device.limits.maxStorageBuffersPerShaderStage;
        return buffers.length <= limit ? code : undefined;
    }

    private compile(indexSize: number): Compiled<GPURenderPipeline> {
        const { compiler, state } = this;
        const { name: label, pixel } = this.shader;
        const lines = state.wireframe ? this.wireframe(indexSize) : undefined;
        const vertex = lines ?? this.shader.vertex;
        const [resources, layout] = compiler.layout(lines ? `${label} ${indexSize} lines` : label, [
            [vertex, GPUShaderStage.VERTEX],
            [pixel, GPUShaderStage.FRAGMENT],
        ]);
        const { attributes, vertexSize: arrayStride, targets } = state;
        const handle = compiler.device.createRenderPipeline({
            label,
            layout,
            vertex: {
                module: compiler.module(label, vertex),
                buffers: attributes.length && !lines ? [{ arrayStride, attributes }] : [],
            },
            primitive: {
                topology: lines ? 'line-list' : 'triangle-list',
                frontFace: state.clockwiseFront ? 'cw' : 'ccw',
                cullMode: state.twoSided ? 'none' : 'back',
            },
            multisample: { count: state.samples },
            ...(state.depth && { depthStencil: state.depth }),
            ...(pixel && { fragment: { module: compiler.module(label, pixel), targets } }),
        });
        return { handle, layout: resources, isLines: lines !== undefined };
    }
}
