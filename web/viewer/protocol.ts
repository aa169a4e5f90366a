// What passes between a page, the worker, and the C of apps/web.
import type { Finding, Report } from './api.ts';

/** As the table in apps/web/settings.c. */
// prettier-ignore
export const SETTING_NAMES = [
    'item', 'look', 'wireframe', 'marks', 'no-background', 'background', 'time-of-day',
    'house-color', 'condition', 'upgrade', 'turret', 'hide', 'show', 'animation', 'paused', 'frame',
    'time', 'yaw', 'pitch', 'zoom', 'target', 'camera-height',
] as const;
export type SettingName = (typeof SETTING_NAMES)[number];
/** Null sets the default again. */
export type Settings = Partial<Record<SettingName, string | null>>;

/** A file of the user's, with its path from what was dropped. */
export interface LocalFile {
    path: string;
    blob: Blob;
}

/** A URL; or local files, which may lie in folders. */
export type Place = string | LocalFile[];

/** With neither an input nor assets it is the demo. */
export interface Source {
    input?: Place | undefined;
    assets: Place[];
}

export interface Clock {
    /** The setting that moves it, and so whether it counts milliseconds or frames. */
    setting: 'time' | 'frame';
    now: number;
    length: number;
    isPaused: boolean;
}

export interface Unit {
    name: string;
    title: string;
    states: string[];
    condition: string;
    upgrades: string[];
    /** Upgrades, with spaces between. */
    owned: string;
    canFire: boolean;
    drives: boolean;
    isDead: boolean;
    turret?: number;
}

export interface Part {
    name: string;
    kind: string;
    hidden: boolean;
}

export interface Subject {
    model: string;
    triangles: number;
    bones: number;
    hasSkeleton: boolean;
    houseColor: string;
    animation: string;
    ownAnimation?: string;
    parts: Part[];
    unit?: Unit;
}

export interface Scene {
    name: string;
    /** Of what an item is shown in place of; empty for a mere folder or archive. */
    inputName: string;
    isEmpty: boolean;
    /** The input or the assets are a game. */
    isGame: boolean;
    canExport: boolean;
    clock: Clock;
    subject?: Subject;
    map?: { width: number; height: number; players: number; usesGameCamera: boolean };
}

export interface State {
    hasFailed: boolean;
    problems: Finding[];
    /** Those that would bring back this view. */
    settings: Settings;
    scene?: Scene;
}

export interface Entry {
    /** An entry_kind of apps/session/catalogue.h. */
    kind: number;
    item: string;
    name: string;
    title: string;
    side: string;
    species: string;
}

/** Drags are in shares of the picture's width. */
export type Steering = Partial<
    Record<'turnRight' | 'turnDown' | 'panRight' | 'panDown' | 'notches', number>
>;

export type Command = 'fire' | 'drive' | 'die';

interface Outcome {
    outcome: 'done' | 'not-ready' | 'device-lost' | 'failed';
}

/** Each request of apps/web/requests.c, as its fields and its reply. */
export interface Requests {
    open: [{ names: string[]; assets: string[]; settings: Settings; showsFirst: boolean }, State];
    resize: [{ width: number; height: number }, object];
    check: [object, Report];
    state: [object, State];
    set: [{ settings: Settings }, State];
    command: [{ command: Command }, State];
    steer: [Steering, object];
    camera: [{ camera: 'home' | 'game' | 'free' }, State];
    /** In shares of the picture's width and height. */
    pick: [{ x: number; y: number }, State];
    search: [
        { words: string; kinds: number; first: number; most: number },
        { entries?: Entry[]; counts?: number[]; total?: number },
    ];
    animations: [object, { names?: string[] }];
    attach: [{ canvas: number }, Outcome];
    draw: [{ elapsed: number }, Outcome & { moves: boolean; clock: Clock; state?: State }];
    png: [{ path: string }, Outcome];
    glb: [{ path: string; allAnimations: boolean }, Outcome];
}

/** What the worker does for one viewer. */
export interface Calls {
    /** Undefined if a later one has overtaken it. */
    open(source: Source, settings: Settings): Promise<State | undefined>;
    check(source: Source): Promise<Report>;
    ask(name: keyof Requests, fields: object): unknown;
    setCanvas(canvas: OffscreenCanvas): void;
    /** In pixels of the screen. Nothing is drawn while it is not visible. */
    setPlace(width: number, height: number, isVisible: boolean): void;
    savePng(): Promise<Blob>;
    saveGltf(allAnimations: boolean): Blob;
    close(): void;
}

/** What the worker tells of a viewer unasked. */
export type News =
    | { kind: 'progress'; text: string; share?: number | undefined }
    | { kind: 'notice'; text: string }
    | { kind: 'clock'; clock: Clock }
    | { kind: 'state'; state: State }
    /** The GPU has finished the first frame of what was last opened. */
    | { kind: 'shown' }
    | { kind: 'cannot-draw'; text: string }
    /** The worker is gone, with all that it had open. */
    | { kind: 'stopped'; text: string };

export type ToWorker =
    { wasm: string } | { id: number; viewer: number; call: keyof Calls; args: unknown[] };

export type FromWorker =
    | { id: number; result: unknown }
    | { id: number; failure: string }
    | { viewer: number; news: News }
    | { crash: string };

/** A failure whose message is a sentence for the user. */
export class Refusal extends Error {}

export const OUT_OF_MEMORY =
    'The browser has too little memory for this. Close other tabs, or open a smaller file.';

export const messageOf = (error: unknown): string =>
    error instanceof Error ? error.message : String(error);

export const megabytes = (bytes: number): string =>
    `${(bytes / 2 ** 20).toFixed(bytes < 10 * 2 ** 20 ? 1 : 0)} MB`;

/** The last part of a URL's path, fit to name a file. */
export function fileNameOf(url: string): string {
    const last = URL.parse(url)?.pathname.split('/').pop() ?? '';
    try {
        return decodeURIComponent(last).replace(/[/\\\0]/g, '_') || 'file';
    } catch {
        return last; // a stray percent sign
    }
}
