// What a page sees of the back end, as the member `webgpu` of its WebAssembly module.

export interface WebGpuApi {
    /**
     * Gets the device on which w3dr_renderer_create then draws, or rejects with a sentence for the
     * user. It keeps a device that works, so call it again after W3DR_ERROR_DEVICE_LOST.
     */
    open(options?: OpenOptions): Promise<GPUDevice>;
    /** The `handle` of a w3dr_window. A transparent canvas is for frames that are `transparent`. */
    addCanvas(canvas: HTMLCanvasElement | OffscreenCanvas, transparent?: boolean): number;
    /** After its view is destroyed. */
    removeCanvas(handle: number): void;
    /**
     * Resolves when the GPU has done all that was drawn, and reads that gave W3DR_ERROR_NOT_READY
     * can be repeated. Nothing else holds a page back from queueing frames faster than they are drawn.
     */
    idle(): Promise<void>;
}

export interface OpenOptions {
    powerPreference?: GPUPowerPreference;
    /** False decodes BC textures, as a device without them must. */
    blockFormats?: boolean;
}
