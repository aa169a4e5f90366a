// Runs programs of the web build in a browser as if they ran here: with this machine's files, and
// one job after another. Whoever knows the address can read and write those, so its path is secret.
import { buildSync } from 'esbuild';
import { randomUUID } from 'node:crypto';
import {
    accessSync,
    constants,
    mkdirSync,
    readdirSync,
    readFileSync,
    statSync,
    writeFileSync,
} from 'node:fs';
import type { ServerResponse } from 'node:http';
import { dirname, join } from 'node:path';
import { buffer, json } from 'node:stream/consumers';
import { type Closable, listen } from '../browsers.ts';
import type { Job, Listing, Outcome } from './job.ts';

const BUILD = join(import.meta.dirname, '../../../build-web');
const PAGE = '<!doctype html><script>new Worker("worker.js", { type: "module" })</script>';

export interface ProgramServer extends Closable {
    /** For a browser to open. A Job that is posted to `run` under it gives its Outcome. */
    url: string;
    run(job: Job): Promise<Outcome>;
}

function list(folder: string): Listing {
    return readdirSync(folder).flatMap((name): Listing => {
        try {
            accessSync(join(folder, name), constants.R_OK);
            const stat = statSync(join(folder, name));
            return stat.isDirectory() || stat.isFile()
                ? [[name, stat.isFile() ? stat.size : null]]
                : [];
        } catch {
            return [];
        }
    });
}

export async function servePrograms(): Promise<ProgramServer> {
    const secret = `/${randomUUID()}/`;
    const entryPoints = [join(import.meta.dirname, 'worker.ts')];
    const worker = buildSync({ entryPoints, bundle: true, format: 'esm', write: false })
        .outputFiles[0]?.text;
    const queue: { job: Job; finish: (outcome: Outcome) => void }[] = [];
    let idleWorker: ServerResponse | undefined;

    function handOut(): void {
        if (!queue[0]) return;
        idleWorker?.end(JSON.stringify(queue[0].job));
        idleWorker = undefined;
    }

    const run = (job: Job) =>
        new Promise<Outcome>((finish) => {
            queue.push({ job, finish });
            handOut();
        });

    const server = await listen(async (request, response) => {
        const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
        if (!pathname.startsWith(secret)) throw new Error('not found');
        const route = pathname.slice(secret.length);
        const path = searchParams.get('path') ?? '';
        const send = (type: string, body: unknown) =>
            response.writeHead(200, { 'content-type': type }).end(body);
        if (route === '') send('text/html', PAGE);
        else if (route === 'worker.js') send('text/javascript', worker);
        else if (route.endsWith('.js')) send('text/javascript', readFileSync(join(BUILD, route)));
        else if (route.endsWith('.wasm'))
            send('application/wasm', readFileSync(join(BUILD, route)));
        else if (route === 'list') send('application/json', JSON.stringify(list(path)));
        else if (route === 'read') send('application/octet-stream', readFileSync(path));
        else if (route === 'run')
            send('application/json', JSON.stringify(await run((await json(request)) as Job)));
        else if (route === 'write') {
            mkdirSync(dirname(path), { recursive: true });
            writeFileSync(path, await buffer(request));
            response.end();
        } else if (route === 'next') {
            const outcome = (await json(request)) as Outcome | null;
            if (outcome) queue.shift()?.finish(outcome);
            idleWorker = response;
            handOut();
        } else throw new Error('not found');
    });
    return { url: server.origin + secret, run, close: () => server.close() };
}
