// Shows a finished picture in a canvas. The browser chooses the canvas's format, so it is drawn there
// and not copied.

// A glow adds light and covers nothing, but a canvas's colour must not pass its alpha.
const CODE = `
    @group(0) @binding(0) var picture: texture_2d<f32>;
    @vertex fn vs_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
        return vec4f(select(-1.0, 3.0, corner == 1), select(-1.0, 3.0, corner == 2), 0, 1);
    }
    @fragment fn ps_main(@builtin(position) at: vec4f) -> @location(0) vec4f {
        let color = textureLoad(picture, vec2u(at.xy), 0);
        return vec4f(color.rgb, max(max(color.r, color.g), max(color.b, color.a)));
    }`;

const pipelines = new WeakMap<GPUDevice, GPURenderPipeline>();

function pipelineOf(device: GPUDevice): GPURenderPipeline {
    let pipeline = pipelines.get(device);
    if (pipeline) return pipeline;
    const module = device.createShaderModule({ label: 'present', code: CODE });
    const fragment = { module, targets: [{ format: navigator.gpu.getPreferredCanvasFormat() }] };
    pipeline = device.createRenderPipeline({ layout: 'auto', vertex: { module }, fragment });
    pipelines.set(device, pipeline);
    return pipeline;
}

const contexts = new WeakMap<OffscreenCanvas, GPUCanvasContext | null>();

/** Firefox throws if a worker asks a canvas for its context twice. */
function contextOf(surface: OffscreenCanvas): GPUCanvasContext | null {
    if (!contexts.has(surface)) contexts.set(surface, surface.getContext('webgpu'));
    return contexts.get(surface) ?? null;
}

export class Canvas {
    private readonly surface: HTMLCanvasElement | OffscreenCanvas;
    private readonly alphaMode: GPUCanvasAlphaMode;
    private context: GPUCanvasContext | null = null;

    constructor(surface: HTMLCanvasElement | OffscreenCanvas, transparent: boolean) {
        this.surface = surface;
        this.alphaMode = transparent ? 'premultiplied' : 'opaque';
    }

    /** False if the canvas is taken by another kind of context. */
    open(device: GPUDevice): boolean {
        this.context = contextOf(this.surface as OffscreenCanvas);
        const format = navigator.gpu.getPreferredCanvasFormat();
        this.context?.configure({ device, format, alphaMode: this.alphaMode });
        return this.context !== null;
    }

    close(): void {
        this.context?.unconfigure();
    }

    present(device: GPUDevice, encoder: GPUCommandEncoder, picture: GPUTexture): void {
        if (!this.context) return;
        if (this.surface.width !== picture.width) this.surface.width = picture.width;
        if (this.surface.height !== picture.height) this.surface.height = picture.height;
        const pipeline = pipelineOf(device);
        const view = this.context.getCurrentTexture().createView();
        const pass = encoder.beginRenderPass({
            colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }],
        });
        const layout = pipeline.getBindGroupLayout(0);
        const entries = [{ binding: 0, resource: picture.createView() }];
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
        pass.draw(3);
        pass.end();
    }
}
