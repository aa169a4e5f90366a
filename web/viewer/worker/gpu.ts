// The one device, and the one loop that draws every viewer. It runs only while some viewer wants a
// frame.
import type { WebGpuApi } from '../../../src/gpu/webgpu/api.ts';
import { messageOf } from '../protocol.ts';

export interface Drawable {
    wantsFrame(): boolean;
    draw(device: GPUDevice, now: number): void;
    /** Its picture is lost with the device. */
    redraw(): void;
    cannotDraw(reason: string): void;
}

const MOST_LOSSES_A_MINUTE = 3;

export class Gpu {
    readonly api: WebGpuApi;
    readonly drawables = new Set<Drawable>();
    private device: GPUDevice | undefined;
    private lossTimes: number[] = [];
    private isRunning = false;

    constructor(api: WebGpuApi) {
        this.api = api;
    }

    /** A new one after a loss. It rejects with a sentence for the user. */
    async open(): Promise<GPUDevice> {
        this.lossTimes = this.lossTimes.filter((time) => performance.now() < time + 60_000);
        if (this.lossTimes.length >= MOST_LOSSES_A_MINUTE)
            throw new Error(
                'The graphics card keeps failing. It may have too little memory for this.',
            );
        const device = await this.api.open();
        if (device !== this.device)
            void device.lost.then(() => {
                this.lossTimes.push(performance.now());
                for (const each of this.drawables) each.redraw();
            });
        return (this.device = device);
    }

    wake(): void {
        if (this.isRunning) return;
        this.isRunning = true;
        void this.run().finally(() => (this.isRunning = false));
    }

    private wanting(): Drawable[] {
        return [...this.drawables].filter((each) => each.wantsFrame());
    }

    /** One frame is recorded while the GPU draws the one before, and no more. */
    private async run(): Promise<void> {
        let earlier = Promise.resolve();
        while (this.wanting().length > 0) {
            const device = await this.open().catch((error: unknown) => {
                for (const each of this.wanting()) each.cannotDraw(messageOf(error));
            });
            if (!device) return;
            const now = await new Promise<number>((resolve) => requestAnimationFrame(resolve));
            for (const each of this.wanting()) each.draw(device, now);
            const latest = this.api.idle();
            await earlier;
            earlier = latest;
        }
    }
}
