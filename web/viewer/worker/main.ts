// The worker: it hands each call to its viewer. Any failure but a Refusal leaves the module in an
// unknown state, so the page is told to end the worker.
import { type FromWorker, messageOf, OUT_OF_MEMORY, Refusal, type ToWorker } from '../protocol.ts';
import { type Core, loadCore } from './core.ts';
import { Gpu } from './gpu.ts';
import { Viewer } from './viewer.ts';

const post = (message: FromWorker): void => {
    postMessage(message);
};

function crash(error: unknown, text = `It met a fault of its own: ${messageOf(error)}`): void {
    const reason = messageOf(error);
    const isMemory = /memory|allocat/i.test(reason) && !reason.includes('out of bounds');
    console.error(error);
    post({ crash: isMemory ? OUT_OF_MEMORY : text });
}

/** After a failure it stays pending, until the page ends the worker. */
function start(wasm: string): Promise<[Core, Gpu]> {
    return new Promise((resolve) => {
        loadCore(wasm).then(
            (core) => {
                resolve([core, new Gpu(core.webgpu)]);
            },
            (error: unknown) => {
                const causes =
                    "did not load, or the page's content security policy lacks 'wasm-unsafe-eval'";
                crash(error, `${wasm} ${causes}.`);
            },
        );
    });
}

const viewers = new Map<number, Viewer>();
let started: Promise<[Core, Gpu]>;

async function handle(message: ToWorker): Promise<void> {
    if ('wasm' in message) {
        started = start(message.wasm);
        return;
    }
    const { id, viewer: number, call, args } = message;
    const [core, gpu] = await started;
    try {
        const viewer =
            viewers.get(number) ??
            new Viewer(core, gpu, (news) => {
                post({ viewer: number, news });
            });
        viewers.set(number, viewer);
        if (call === 'close') viewers.delete(number);
        post({ id, result: await (viewer[call] as (...all: unknown[]) => unknown)(...args) });
    } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        post({ id, failure: error.message });
    }
}

addEventListener('message', (event: MessageEvent<ToWorker>) => void handle(event.data));
addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    crash(event.reason);
});
