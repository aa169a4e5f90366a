// What the tests of the page and the element stand on: servers, files, and ways to see a picture.
import { execFileSync } from 'node:child_process';
import {
    closeSync,
    createReadStream,
    ftruncateSync,
    mkdirSync,
    openSync,
    statSync,
    writeFileSync,
    writeSync,
} from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen, type Server } from '../tools/browsers.ts';

export const BUILD = join(import.meta.dirname, '../../build-web');

const TYPES: Record<string, string | undefined> = {
    '.html': 'text/html',
    '.js': 'text/javascript',
    '.css': 'text/css',
    '.wasm': 'application/wasm',
    '.svg': 'image/svg+xml',
};

export interface Host extends Server {
    /** Each path that was asked for, and how many bytes it got. */
    log: { path: string; bytes: number }[];
}

/** Its habits go by the query: ?no-cors, ?no-range. */
export async function host(folder: string, headers: Record<string, string> = {}): Promise<Host> {
    const log: Host['log'] = [];
    const server = await listen((request, response) => {
        const { pathname, searchParams } = new URL(request.url ?? '', 'http://localhost');
        const path = decodeURIComponent(pathname).replace(/\/$/, '/index.html');
        if (!searchParams.has('no-cors')) response.setHeader('Access-Control-Allow-Origin', '*');
        const { size } = statSync(join(folder, path));
        const range = searchParams.has('no-range')
            ? null
            : /(\d+)-(\d+)/.exec(request.headers.range ?? '');
        const [start, end] = range
            ? [Number(range[1]), Math.min(Number(range[2]), size - 1)]
            : [0, size - 1];
        if (range) response.setHeader('Content-Range', `bytes ${start}-${end}/${size}`);
        response.writeHead(range ? 206 : 200, {
            ...headers,
            'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream',
            'Content-Length': end + 1 - start,
        });
        if (request.method === 'HEAD') {
            response.end();
            return;
        }
        log.push({ path, bytes: end + 1 - start });
        const stream = createReadStream(join(folder, path), { start, end });
        stream.pipe(response).on('close', () => stream.destroy());
    });
    return { ...server, log };
}

export function write(path: string, contents: string | Uint8Array): string {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents);
    return path;
}

/** Runs one of tests/fixtures. */
export function forge(program: string, ...args: string[]): void {
    execFileSync(process.execPath, [join(BUILD, `${program}.js`), ...args]);
}

/** A number stands for that many zeros, which take no room on the disk. */
export function writeBig(path: string, members: [string, Uint8Array | number][]): void {
    const index = Buffer.alloc(members.reduce((sum, [name]) => sum + 9 + name.length, 16));
    const file = openSync(path, 'w');
    let [at, offset] = [16, index.length];
    for (const [name, contents] of members) {
        const size =
            typeof contents === 'number'
                ? contents
                : writeSync(file, contents, 0, undefined, offset);
        at = index.writeUInt32BE(size, index.writeUInt32BE(offset, at));
        at += index.write(name, at, 'latin1') + 1;
        offset += size;
    }
    index.write('BIGF');
    index.writeUInt32LE(offset, 4);
    index.writeUInt32BE(members.length, 8);
    index.writeUInt32BE(index.length, 12);
    writeSync(file, index, 0, undefined, 0);
    ftruncateSync(file, offset);
    closeSync(file);
}

/** Tries until the assertions hold. */
export async function eventually(attempt: () => unknown): Promise<void> {
    const deadline = Date.now() + 60_000;
    for (;;)
        try {
            await attempt();
            return;
        } catch (error) {
            if (Date.now() > deadline) throw error;
            await sleep(100);
        }
}
