// <w3d-viewer>. docs/web.md lists its attributes.
import type { Report, W3dViewerElement } from './api.ts';
import { settingsFrom, sourceOfUrls } from './attributes.ts';
import { make } from './dom.ts';
import { check } from './engine.ts';
import {
    type Command,
    SETTING_NAMES,
    type SettingName,
    type Source,
    type State,
} from './protocol.ts';
import { sentenceOf, Viewport } from './viewport.ts';

/** So that it is ready by the time that it is seen. */
const LOADING_MARGIN = '200px';

class W3dViewer extends HTMLElement implements W3dViewerElement {
    static readonly observedAttributes = [
        'src',
        'assets',
        'poster',
        'alt',
        'controls',
        ...SETTING_NAMES,
    ];

    readonly #viewport = new Viewport(this, {
        fillsPage: false,
        withoutPicture: '',
        onState: (state) => {
            this.#show(state);
        },
        onFailure: (detail) => {
            this.#failure = detail;
            this.#orders.hidden = true;
            this.dispatchEvent(new CustomEvent('error', { detail }));
        },
    });
    readonly #buttons = {
        pause: make('button', {
            type: 'button',
            onclick: () => {
                this.#viewport.togglePause();
            },
        }),
        fire: make('button', { type: 'button', onclick: () => void this.fire() }, 'Fire'),
        drive: make('button', { type: 'button', onclick: () => void this.drive() }),
        die: make('button', { type: 'button', onclick: () => void this.die() }),
    };
    readonly #orders = make(
        'div',
        { className: 'orders', hidden: true },
        ...Object.values(this.#buttons),
    );
    readonly #nearness = new IntersectionObserver(
        (entries) => {
            if (entries.at(-1)?.isIntersecting) void this.#load();
        },
        { rootMargin: LOADING_MARGIN },
    );
    readonly #warned = new Set<string>();
    #loading: Promise<void> | undefined;
    #failure = '';

    constructor() {
        super();
        this.#viewport.root.append(this.#orders);
    }

    connectedCallback(): void {
        this.#watch();
    }

    /** One that is only moved keeps what it has. */
    disconnectedCallback(): void {
        queueMicrotask(() => {
            if (!this.isConnected) this.#unload();
        });
    }

    attributeChangedCallback(name: string, before: string | null, value: string | null): void {
        const viewport = this.#viewport;
        if (value === before) return;
        if (name === 'src' || name === 'assets' || name === 'item') {
            this.#unload();
            if (this.isConnected) this.#watch();
        } else if (name === 'poster') viewport.setPoster(value);
        else if (name === 'alt' || name === 'controls') this.#show(viewport.state);
        else void this.#loading?.then(() => viewport.set({ [name as SettingName]: value }));
    }

    #watch(): void {
        this.#nearness.observe(this);
        this.#show(this.#viewport.state);
    }

    #unload(): void {
        this.#nearness.disconnect();
        this.#loading = undefined;
        this.#viewport.close();
        this.#viewport.source = undefined;
        this.#viewport.status.hideCard();
    }

    #source(): Source {
        return sourceOfUrls(this.getAttribute('src'), this.getAttribute('assets'));
    }

    #load(): Promise<void> {
        this.#nearness.disconnect();
        return (this.#loading ??= this.#open());
    }

    async #open(): Promise<void> {
        const settings = settingsFrom((name) => this.getAttribute(name));
        const isOpen =
            (await this.#viewport.open(this.#source(), settings)) &&
            !this.#viewport.state?.hasFailed;
        if (isOpen) this.dispatchEvent(new Event('load'));
    }

    #show(state: State | undefined): void {
        const { pause, fire, drive, die } = this.#buttons;
        const scene = state?.hasFailed || this.#viewport.drawFailure ? undefined : state?.scene;
        const unit = scene?.subject?.unit;
        const name = unit?.title.length ? unit.title : (scene?.name ?? 'a model');
        this.#viewport.area.ariaLabel = this.getAttribute('alt') ?? `3D view of ${name}`;
        this.#orders.hidden = !scene || !this.hasAttribute('controls');
        pause.hidden = !scene?.clock.length;
        pause.textContent = scene?.clock.isPaused ? 'Play' : 'Pause';
        fire.hidden = drive.hidden = die.hidden = !unit;
        fire.disabled = !unit?.canFire;
        drive.disabled = unit?.isDead ?? true;
        drive.textContent = unit?.drives ? 'Stop' : 'Drive';
        die.textContent = unit?.isDead ? 'Revive' : 'Die';
        // A reader can do nothing about a missing texture, but the page's author can.
        for (const problem of state?.problems ?? []) {
            const line = `w3d-viewer: ${sentenceOf(problem)} [${problem.code}]`;
            if (problem.severity !== 'note' && !this.#warned.has(line)) console.warn(line);
            this.#warned.add(line);
        }
    }

    async #loaded(): Promise<Viewport> {
        await this.#load();
        if (this.#viewport.state?.hasFailed !== false)
            throw new Error(this.#failure || 'Its files were replaced.');
        return this.#viewport;
    }

    async #command(command: Command): Promise<void> {
        await (await this.#loaded()).change('command', { command });
    }

    fire(): Promise<void> {
        return this.#command('fire');
    }

    drive(): Promise<void> {
        return this.#command('drive');
    }

    die(): Promise<void> {
        return this.#command('die');
    }

    async toPng(): Promise<Blob> {
        return (await this.#loaded()).savePng();
    }

    async toGltf(): Promise<Blob> {
        return (await this.#loaded()).saveGltf(false);
    }

    check(): Promise<Report> {
        return check(this.#source(), () => undefined);
    }
}

if (!customElements.get('w3d-viewer')) customElements.define('w3d-viewer', W3dViewer);
