// Opening a device, and collecting what the browser says about it later.
import type { OpenOptions } from './api.ts';

/** As enum webgpu_event. */
export const Event = { nothing: 0, invalid: 1, outOfMemory: 2, lost: 3 } as const;

export interface Complaint {
    event: (typeof Event)[keyof typeof Event];
    message: string;
}

const MOST_COMPLAINTS = 16; // one fault spoils every later call of its frame

// The shaders keep within the defaults. Large assets do not, nor does the wireframe of a shader that
// has all eight storage buffers.
const RAISED_LIMITS = [
    'maxTextureDimension2D',
    'maxTextureArrayLayers',
    'maxBufferSize',
    'maxStorageBufferBindingSize',
    'maxStorageBuffersPerShaderStage',
] as const;

export async function requestDevice(options: OpenOptions): Promise<GPUDevice> {
    if (!(navigator as Partial<NavigatorGPU>).gpu)
        throw new Error(
            isSecureContext
                ? 'This browser has no WebGPU.'
                : 'WebGPU needs a page that comes by HTTPS, or from localhost.',
        );
    const { powerPreference, blockFormats = true } = options;
    const adapter = await navigator.gpu.requestAdapter(powerPreference ? { powerPreference } : {});
    if (!adapter) throw new Error('This browser has WebGPU, but no graphics card that it can use.');
    const blocks = 'texture-compression-bc';
    return adapter.requestDevice({
        requiredFeatures: blockFormats && adapter.features.has(blocks) ? [blocks] : [],
        requiredLimits: Object.fromEntries(
            RAISED_LIMITS.map((name) => [name, adapter.limits[name]]),
        ),
    });
}

export class Health {
    /** Why the device can no longer be used. */
    loss: string | undefined;
    private readonly complaints: Complaint[] = [];

    constructor(device: GPUDevice) {
        void device.lost.then(({ message, reason }) => (this.loss = message || reason));
        device.addEventListener('uncapturederror', (event) => {
            event.preventDefault();
            const { error } = event;
            if (error instanceof GPUOutOfMemoryError) {
                this.loss = 'out of memory';
                this.complaints.push({ event: Event.outOfMemory, message: error.message });
            } else if (this.complaints.length < MOST_COMPLAINTS)
                this.complaints.push({ event: Event.invalid, message: error.message });
        });
    }

    next(): Complaint | undefined {
        const complaint = this.complaints.shift();
        return complaint ?? (this.loss ? { event: Event.lost, message: this.loss } : undefined);
    }
}
