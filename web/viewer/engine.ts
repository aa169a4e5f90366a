// The page's end of a worker. All viewers of a page share one; a check has its own, so that the
// picture goes on and the check can be stopped.
import type { Report } from './api.ts';
import {
    type Calls,
    type FromWorker,
    type News,
    Refusal,
    type Source,
    type ToWorker,
} from './protocol.ts';

// Written out in this form, so that bundlers copy both files.
const WORKER = new URL('./w3dr-worker.js', import.meta.url);
const WASM = new URL('./w3dr.wasm', import.meta.url);

const CANNOT_START = `${WORKER.href} did not load, or the page's content security policy forbids it.`;

/** A worker's own script must be of the page's origin, but it may import one that is not. */
function startWorker(): Worker {
    if (WORKER.origin === location.origin) return new Worker(WORKER, { type: 'module' });
    const script = new Blob([`import ${JSON.stringify(WORKER.href)};`], {
        type: 'text/javascript',
    });
    return new Worker(URL.createObjectURL(script), { type: 'module' });
}

interface Waiting {
    resolve(result: unknown): void;
    reject(error: Error): void;
}

/** One viewer in a worker. */
export interface Link {
    call<Name extends keyof Calls>(
        name: Name,
        ...args: Parameters<Calls[Name]>
    ): Promise<Awaited<ReturnType<Calls[Name]>>>;
    close(): void;
}

class Engine {
    /** Why it has stopped, once it has. */
    end: string | undefined;
    private readonly worker = startWorker();
    private readonly waiting = new Map<number, Waiting>();
    private readonly listeners = new Map<number, (news: News) => void>();
    private lastNumber = 0;

    constructor() {
        this.worker.addEventListener('message', (event: MessageEvent<FromWorker>) => {
            this.receive(event.data);
        });
        this.worker.addEventListener('error', () => {
            this.stop(CANNOT_START);
        });
        this.worker.postMessage({ wasm: WASM.href } satisfies ToWorker);
    }

    link(listen: (news: News) => void): Link {
        const viewer = ++this.lastNumber;
        this.listeners.set(viewer, listen);
        return {
            call: (name, ...args) => this.call(viewer, name, args) as never,
            close: () => {
                this.listeners.delete(viewer);
                this.call(viewer, 'close', []).catch(() => undefined);
            },
        };
    }

    stop(text: string): void {
        this.end = text;
        this.worker.terminate();
        for (const listen of this.listeners.values()) listen({ kind: 'stopped', text });
        for (const each of this.waiting.values()) each.reject(new Refusal(text));
        this.listeners.clear();
        this.waiting.clear();
    }

    private call(viewer: number, call: keyof Calls, args: unknown[]): Promise<unknown> {
        if (this.end) return Promise.reject(new Refusal(this.end));
        const id = ++this.lastNumber;
        const transfer = args.filter((each) => each instanceof OffscreenCanvas);
        this.worker.postMessage({ id, viewer, call, args } satisfies ToWorker, transfer);
        return new Promise((resolve, reject) => this.waiting.set(id, { resolve, reject }));
    }

    private receive(message: FromWorker): void {
        if ('crash' in message) this.stop(message.crash);
        else if ('news' in message) this.listeners.get(message.viewer)?.(message.news);
        else {
            const waiting = this.waiting.get(message.id);
            this.waiting.delete(message.id);
            if ('failure' in message) waiting?.reject(new Refusal(message.failure));
            else waiting?.resolve(message.result);
        }
    }
}

let shared: Engine | undefined;

export function linkToWorker(listen: (news: News) => void): Link {
    if (!shared || shared.end) shared = new Engine();
    return shared.link(listen);
}

export async function check(
    source: Source,
    listen: (news: News) => void,
    signal?: AbortSignal,
): Promise<Report> {
    const engine = new Engine();
    signal?.addEventListener('abort', () => {
        engine.stop('The check was stopped.');
    });
    try {
        return await engine.link(listen).call('check', source);
    } finally {
        engine.stop('The check is over.');
    }
}
