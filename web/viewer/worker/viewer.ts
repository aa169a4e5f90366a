// The worker's side of one viewer: its C object, its files and its canvas.
import type { Report } from '../api.ts';
import {
    type Calls,
    messageOf,
    type News,
    OUT_OF_MEMORY,
    Refusal,
    type Requests,
    type Settings,
    type Source,
    type State,
} from '../protocol.ts';
import type { Core } from './core.ts';
import { Folder, inUsersTerms } from './folder.ts';
import type { Drawable, Gpu } from './gpu.ts';
import { Sharpness } from './sharpness.ts';

const OUTPUT = '/tmp/output';
const LONGEST_STEP_MS = 250;
const PROGRESS_PERIOD_MS = 100;
/** After the user's last move of the camera. */
const STEERING_MS = 150;
const CHANGE_THE_PICTURE: (keyof Requests)[] = ['set', 'command', 'steer', 'camera'];

export class Viewer implements Calls, Drawable {
    private readonly core: Core;
    private readonly gpu: Gpu;
    private readonly post: (news: News) => void;
    private readonly pointer: number;
    private folder: Folder | undefined;
    private state: State | undefined;
    private opens = 0;
    private progressAt = 0;

    private canvas: OffscreenCanvas | undefined;
    private attached: { device: GPUDevice; handle: number; isTransparent: boolean } | undefined;
    private place = { width: 1, height: 1, isVisible: false };
    private sharpness = new Sharpness();
    private isStale = false;
    private isNew = false;
    private moves = false;
    private readers = 0;
    private steeredAt = -Infinity;
    /** Of the last frame, if another was to follow it at once. */
    private drawnAt: number | undefined;

    constructor(core: Core, gpu: Gpu, post: (news: News) => void) {
        this.core = core;
        this.gpu = gpu;
        this.post = post;
        this.pointer = core._web_create();
        if (!this.pointer) throw new Refusal(OUT_OF_MEMORY);
        gpu.drawables.add(this);
    }

    private readonly tell = (news: News): void => {
        if (news.kind === 'progress') {
            if (performance.now() < this.progressAt + PROGRESS_PERIOD_MS) return;
            this.progressAt = performance.now();
        }
        this.post(news);
    };

    private request<Name extends keyof Requests>(
        name: Name,
        fields: Requests[Name][0],
    ): Requests[Name][1] {
        const { core, folder } = this;
        folder?.enter();
        const request = core.stringToNewUTF8(JSON.stringify({ ...fields, ask: name }));
        const reply = core._web_ask(this.pointer, request);
        const text = core.UTF8ToString(reply);
        core._free(request);
        core._free(reply);
        if (!text) throw new Refusal(OUT_OF_MEMORY);
        const failure = folder?.failure;
        if (folder) folder.failure = undefined;
        return JSON.parse(text, (key, value: unknown) => {
            if (typeof value !== 'string' || (key !== 'file' && key !== 'message')) return value;
            return failure && value.startsWith('cannot read it') ? failure : inUsersTerms(value);
        }) as Requests[Name][1];
    }

    private async mount(
        source: Source,
        settings: Settings,
        showsFirst: boolean,
    ): Promise<State | undefined> {
        const number = ++this.opens;
        const folder = await Folder.open(this.core, source, this.tell).catch((error: unknown) => {
            if (number === this.opens) throw new Refusal(messageOf(error));
        });
        if (number !== this.opens) folder?.close();
        if (number !== this.opens || !folder) return;
        this.detach();
        this.folder?.close();
        this.folder = folder;
        this.state = undefined;
        this.request('resize', this.place);
        const { names, assets } = folder;
        return this.request('open', { names, assets, settings, showsFirst });
    }

    async open(source: Source, settings: Settings): Promise<State | undefined> {
        const state = await this.mount(source, settings, true);
        if (!state) return;
        this.state = state;
        this.startOver();
        return state;
    }

    async check(source: Source): Promise<Report> {
        const { input = source.assets[0], assets } = source;
        await this.mount({ input, assets }, {}, false);
        return this.request('check', {});
    }

    ask(name: keyof Requests, fields: object): unknown {
        const reply = this.request(name, fields);
        if ('settings' in reply) this.state = reply;
        if (name === 'steer') this.steeredAt = performance.now();
        if (name === 'set' && 'item' in (fields as Requests['set'][0]).settings) this.startOver();
        else if (CHANGE_THE_PICTURE.includes(name)) this.redraw();
        return reply;
    }

    private startOver(): void {
        this.sharpness = new Sharpness();
        this.isNew = true;
        this.drawnAt = undefined;
        this.redraw();
    }

    setCanvas(canvas: OffscreenCanvas): void {
        this.canvas = canvas;
    }

    setPlace(width: number, height: number, isVisible: boolean): void {
        this.isStale ||= width !== this.place.width || height !== this.place.height;
        this.place = { width, height, isVisible };
        if (!isVisible) this.drawnAt = undefined;
        this.gpu.wake();
    }

    close(): void {
        this.opens++;
        this.gpu.drawables.delete(this);
        this.detach();
        this.core._web_destroy(this.pointer);
        this.folder?.close();
    }

    // Drawing

    wantsFrame(): boolean {
        const canDraw = this.canvas !== undefined && this.state?.scene !== undefined;
        return canDraw && this.place.isVisible && !this.readers && (this.isStale || this.moves);
    }

    redraw(): void {
        this.isStale = true;
        this.gpu.wake();
    }

    cannotDraw(text: string): void {
        this.isStale = this.moves = false;
        this.post({ kind: 'cannot-draw', text });
    }

    private detach(): void {
        if (!this.attached) return;
        this.request('attach', { canvas: 0 });
        this.gpu.api.removeCanvas(this.attached.handle);
        this.attached = undefined;
    }

    /** False if the device was lost, after which a redraw comes. */
    private paint(device: GPUDevice, share: number, elapsed: number): boolean {
        if (!this.canvas) return false;
        const isTransparent = (this.state?.settings['no-background'] ?? 'false') !== 'false';
        const { width, height } = this.place;
        this.request('resize', {
            width: Math.round(width * share),
            height: Math.round(height * share),
        });
        if (this.attached?.device !== device || this.attached.isTransparent !== isTransparent) {
            this.detach();
            const handle = this.gpu.api.addCanvas(this.canvas, isTransparent);
            this.attached = { device, handle, isTransparent };
            this.request('attach', { canvas: handle });
        }
        const { outcome, moves, clock, state } = this.request('draw', { elapsed });
        this.moves = moves && outcome === 'done';
        if (state) this.post({ kind: 'state', state: (this.state = state) });
        this.post({ kind: 'clock', clock });
        if (outcome === 'device-lost') device.destroy(); // one that ran out of memory lingers
        if (outcome !== 'failed') return outcome === 'done';
        this.detach();
        throw this.lastError();
    }

    private lastError(): Refusal {
        const error = this.request('state', {}).problems.findLast(
            (each) => each.severity === 'error',
        );
        return new Refusal(
            !error || error.code === 'out-of-memory' ? OUT_OF_MEMORY : error.message,
        );
    }

    draw(device: GPUDevice, now: number): void {
        const passed = Math.round(now) - Math.round(this.drawnAt ?? now);
        if (passed) this.sharpness.note(passed);
        const isSteered = performance.now() < this.steeredAt + STEERING_MS;
        const share = this.moves || isSteered ? this.sharpness.share : 1;
        const elapsed = this.moves ? Math.min(passed, LONGEST_STEP_MS) : 0;
        this.isStale = share < 1 || isSteered;
        try {
            if (!this.paint(device, share, elapsed)) return;
        } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            this.cannotDraw(error.message);
            return;
        }
        this.drawnAt = this.wantsFrame() ? now : undefined;
        if (this.isNew)
            void this.gpu.api.idle().then(() => {
                this.post({ kind: 'shown' });
            });
        this.isNew = false;
    }

    // Saving

    private takeOutput(type: string): Blob {
        const bytes = this.core.FS.readFile(OUTPUT);
        this.core.FS.unlink(OUTPUT);
        return new Blob([bytes], { type });
    }

    /** No frame is drawn meanwhile, since that would start the read over. */
    async savePng(): Promise<Blob> {
        const device = await this.gpu.open().catch((error: unknown) => {
            throw new Refusal(messageOf(error));
        });
        this.readers++;
        try {
            if (!this.state?.scene || !this.paint(device, 1, 0))
                throw new Refusal('There is no picture to save.');
            while (this.gpu.drawables.has(this)) {
                const { outcome } = this.request('png', { path: OUTPUT });
                if (outcome === 'done') return this.takeOutput('image/png');
                if (outcome !== 'not-ready') throw this.lastError();
                await this.gpu.api.idle();
            }
            throw new Refusal('The viewer was closed.');
        } finally {
            this.readers--;
            this.gpu.wake();
        }
    }

    saveGltf(allAnimations: boolean): Blob {
        if (this.request('glb', { path: OUTPUT, allAnimations }).outcome !== 'done')
            throw this.lastError();
        return this.takeOutput('model/gltf-binary');
    }
}
