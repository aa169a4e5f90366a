// A live picture in a shadow root, with its poster and its messages. The element is one of these
// driven by attributes, and the page is one with controls round it.
import type { Finding } from './api.ts';
import { make } from './dom.ts';
import { type Link, linkToWorker } from './engine.ts';
import { followGestures, type Steerable } from './gestures.ts';
import {
    type Clock,
    type Command,
    messageOf,
    type News,
    OUT_OF_MEMORY,
    type Requests,
    type Settings,
    type Source,
    type State,
    type Steering,
} from './protocol.ts';
import { Status } from './status.ts';
import style from './viewport.css';

export interface ViewportOptions {
    /** It is the page's main thing: the wheel and every swipe are its own. */
    fillsPage: boolean;
    /** Follows the reason why there is no picture. */
    withoutPicture: string;
    onState(state: State): void;
    onClock?(clock: Clock): void;
    onFailure?(text: string): void;
}

const MOST_PIXEL_RATIO = 2;
const LONGEST_SIDE = 4096;
const STEERING_RESTS_MS = 200;
const COMMAND_KEYS: Record<string, Command | undefined> = { x: 'fire', d: 'drive', k: 'die' };

const sheet = new CSSStyleSheet();
sheet.replaceSync(style);

export function sentenceOf({ code, file, line, message }: Finding): string {
    if (code === 'out-of-memory') return OUT_OF_MEMORY;
    if (message.endsWith('.')) return message;
    if (file) return `${file}${line ? `, line ${line}` : ''}: ${message}.`;
    // A bad setting's starts with its name.
    return `${code === 'bad-argument' ? message : message.replace(/^./, (first) => first.toUpperCase())}.`;
}

const errorsOf = (state: State | undefined): string[] =>
    (state?.problems ?? [])
        .filter(({ severity, code }) => severity === 'error' && code !== 'device-lost')
        .map(sentenceOf);

export class Viewport implements Steerable {
    readonly root: ShadowRoot;
    readonly status = new Status();
    readonly area = make('div', { className: 'area', tabIndex: 0, role: 'application' });
    readonly ownsWheel: boolean;
    /** Of what was last opened, whether or not it could be read. */
    source: Source | undefined;
    state: State | undefined;
    /** Why nothing can be drawn, while that is so. */
    drawFailure: string | undefined;
    private readonly options: ViewportOptions;
    private readonly poster = make('img', {
        className: 'poster',
        alt: '',
        hidden: true,
        loading: 'lazy',
    });
    private wantsPoster = true;
    private link: Link | undefined;
    private isVisible = false;
    private jobs = 0;
    private awaitsPicture = false;
    private unsent: Settings | undefined;
    private sending: Promise<void> = Promise.resolve();
    private restTimer = 0;

    constructor(host: HTMLElement, options: ViewportOptions) {
        this.options = options;
        this.ownsWheel = options.fillsPage;
        this.area.classList.toggle('fills-page', options.fillsPage);
        this.area.ariaDescription =
            'Arrow keys turn it, with Shift they pan, and plus and minus zoom.';
        this.root = host.attachShadow({ mode: 'open' });
        this.root.adoptedStyleSheets = [sheet];
        this.root.append(this.area, this.poster, ...this.status.elements);
        this.poster.addEventListener('error', () => {
            this.setPoster(null);
        });
        followGestures(this.area, this);
        new ResizeObserver(() => {
            this.sendPlace();
        }).observe(this.area);
        new IntersectionObserver((entries) => {
            this.isVisible = entries.at(-1)?.isIntersecting ?? false;
            this.sendPlace();
            this.showWork();
        }).observe(this.area);
    }

    /** A canvas belongs to one worker for good, so each link gets a new one. */
    private connect(): Link {
        if (this.link) return this.link;
        const canvas = make('canvas');
        this.area.replaceChildren(canvas);
        this.link = linkToWorker((news) => {
            this.hear(news);
        });
        this.link.call('setCanvas', canvas.transferControlToOffscreen()).catch(() => undefined);
        this.sendPlace();
        return this.link;
    }

    /** Frees all that it holds. */
    close(): void {
        this.link?.close();
        this.link = this.state = undefined;
        this.awaitsPicture = false;
        this.area.replaceChildren();
        this.showPoster(true);
        this.showWork();
    }

    private sendPlace(): void {
        const { clientWidth: width, clientHeight: height } = this.area;
        const ratio = Math.min(
            devicePixelRatio,
            MOST_PIXEL_RATIO,
            LONGEST_SIDE / Math.max(width, height),
        );
        const pixels = (side: number): number => Math.max(Math.round(side * ratio), 1);
        this.link
            ?.call('setPlace', pixels(width), pixels(height), this.isVisible && width * height > 0)
            .catch(() => undefined);
    }

    setPoster(url: string | null): void {
        if (!url) this.poster.removeAttribute('src');
        else if (url !== this.poster.getAttribute('src')) this.poster.src = url;
        this.showPoster(this.wantsPoster);
    }

    private showPoster(isWanted: boolean): void {
        this.wantsPoster = isWanted;
        this.poster.hidden = !isWanted || !this.poster.src;
    }

    private showWork(text = 'Drawing'): void {
        const isBusy = this.jobs > 0 || (this.awaitsPicture && this.isVisible);
        this.area.ariaBusy = String(isBusy);
        this.status.showProgress(isBusy ? text : undefined);
    }

    private async work<Result>(text: string, job: Promise<Result>): Promise<Result> {
        this.jobs++;
        this.showWork(text);
        try {
            return await job;
        } finally {
            this.jobs--;
            this.showWork(this.jobs ? text : undefined);
        }
    }

    private hear(news: News): void {
        switch (news.kind) {
            case 'progress':
                if (this.jobs) this.status.showProgress(news.text, news.share);
                return;
            case 'notice':
                this.status.showNotice(news.text);
                return;
            case 'clock':
                if (this.state?.scene) this.state.scene.clock = news.clock;
                this.options.onClock?.(news.clock);
                return;
            case 'state':
                this.take(news.state);
                return;
            case 'shown':
                this.showPoster(this.state?.hasFailed === true && !this.options.fillsPage);
                break;
            case 'cannot-draw':
                this.explainNoPicture(news.text);
                break;
            case 'stopped':
                this.explainStop(news.text);
        }
        this.awaitsPicture = false;
        this.showWork();
    }

    private explainNoPicture(text: string): void {
        const isNews = this.drawFailure !== text;
        this.drawFailure = text;
        this.showPoster(true);
        if (!this.state?.hasFailed)
            this.status.showCard(
                'No 3D picture here',
                `${text} ${this.options.withoutPicture}`.trim(),
            );
        if (isNews) this.options.onFailure?.(text);
        if (isNews && this.state) this.options.onState(this.state);
    }

    private explainStop(text: string): void {
        const { source, state } = this;
        this.close();
        const act = (): void => void (source && this.open(source, state?.settings ?? {}));
        this.status.showCard('The viewer has stopped', text, source && { label: 'Try again', act });
        this.options.onFailure?.(text);
    }

    private explainFailure(text: string): void {
        const act = (): void => {
            this.status.hideCard();
        };
        const canGoOn = this.options.fillsPage && this.state?.scene?.isEmpty === false;
        this.status.showCard(
            'This cannot be opened',
            text,
            canGoOn ? { label: 'Close', act } : undefined,
        );
        this.options.onFailure?.(text);
    }

    /** An error that leaves the picture standing is only a notice. */
    private take(state: State, isOpening = false): void {
        const known = isOpening ? [] : errorsOf(this.state);
        const error = errorsOf(state).find((each) => !known.includes(each));
        this.state = state;
        if (isOpening && state.hasFailed) this.explainFailure(error ?? OUT_OF_MEMORY);
        else if (error) this.status.showNotice(error);
        this.awaitsPicture &&= state.scene !== undefined;
        this.options.onState(state);
    }

    private expectPicture(): void {
        this.status.hideCard();
        this.awaitsPicture = true;
        this.drawFailure = undefined;
    }

    /** False if its files could not be had, or a later call has overtaken it. */
    async open(source: Source, settings: Settings): Promise<boolean> {
        const link = this.connect();
        this.source ??= source;
        this.status.showNotice('');
        try {
            const state = await this.work('Opening', link.call('open', source, settings));
            if (!state || link !== this.link) return false;
            this.source = source;
            this.expectPicture();
            this.take(state, true);
            this.showWork();
            return true;
        } catch (error) {
            if (link === this.link) this.explainFailure(messageOf(error));
            return false;
        }
    }

    /** Undefined after a failure, which it shows. */
    async ask<Name extends keyof Requests>(
        name: Name,
        fields: Requests[Name][0],
        label = 'Working',
    ): Promise<Requests[Name][1] | undefined> {
        if (!this.link || !this.state) return;
        try {
            return (await this.work(
                label,
                this.link.call('ask', name, fields),
            )) as Requests[Name][1];
        } catch (error) {
            this.status.showNotice(messageOf(error));
            return;
        }
    }

    async change<Name extends 'state' | 'command' | 'camera' | 'pick'>(
        name: Name,
        fields: Requests[Name][0],
    ): Promise<void> {
        const state = await this.ask(name, fields);
        if (state) this.take(state);
    }

    /** Changes that come while the worker is busy, as from a slider, go to it as one. */
    set(settings: Settings): Promise<void> {
        const isQueued = this.unsent !== undefined;
        this.unsent = 'item' in settings ? settings : { ...this.unsent, ...settings };
        return isQueued ? this.sending : (this.sending = this.sending.then(() => this.send()));
    }

    private async send(): Promise<void> {
        const settings = this.unsent ?? {};
        const opens = 'item' in settings;
        this.unsent = undefined;
        const state = await this.ask('set', { settings }, opens ? 'Opening' : undefined);
        if (!state) return;
        if (opens) this.expectPicture();
        this.take(state, opens);
        this.showWork();
    }

    private opened(): Link {
        if (this.link && this.state) return this.link;
        throw new Error('Nothing is open.');
    }

    async savePng(): Promise<Blob> {
        return this.work('Saving the picture', this.opened().call('savePng'));
    }

    async saveGltf(allAnimations: boolean): Promise<Blob> {
        return this.work('Exporting', this.opened().call('saveGltf', allAnimations));
    }

    togglePause(): void {
        void this.set({ paused: this.state?.scene?.clock.isPaused ? null : '' });
    }

    steer(steering: Steering): void {
        if (!this.state) return;
        this.link?.call('ask', 'steer', steering).catch(() => undefined);
        clearTimeout(this.restTimer);
        this.restTimer = window.setTimeout(() => void this.change('state', {}), STEERING_RESTS_MS);
    }

    click(x: number, y: number): void {
        void this.change('pick', { x, y });
    }

    press(key: string): boolean {
        const command = COMMAND_KEYS[key];
        if (command) void this.change('command', { command });
        else if (key === 'f') void this.change('camera', { camera: 'home' });
        else if (key === ' ') this.togglePause();
        else return false;
        return true;
    }
}
