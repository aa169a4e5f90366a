// Files by URL. A model or a texture is fetched whole; an archive is read by Range requests.
import { fileNameOf, megabytes, type News, Refusal } from '../protocol.ts';
import { keep, type Readable, readableBlob } from './pieces.ts';

const READ_WHOLE = /\.(w3d|map|json|ini|dds|tga|png|bmp|wak|csf|str)$/i;
const PIECE = 128 << 10;
/** The library's own limit on a file. */
const LARGEST_FILE = 256 << 20;
const LARGEST_ARCHIVE_WITHOUT_RANGES = 64 << 20;
const PATIENCE_MS = 60_000;

type Tell = (news: News) => void;

/** A browser does not say why a request failed, but one that needs no permission tells. */
async function explainFailure(url: string): Promise<string> {
    const { origin, protocol } = new URL(url);
    const name = fileNameOf(url);
    if (protocol === 'http:' && location.origin.startsWith('https:'))
        return `${name} is on a server without HTTPS, which a secure page may not read.`;
    const isThere = await fetch(url, { method: 'HEAD', mode: 'no-cors' }).then(
        Boolean,
        () => false,
    );
    return isThere && origin !== location.origin
        ? `${origin} does not let this page read ${name} (CORS). It must send the header ` +
              'Access-Control-Allow-Origin.'
        : `${name} could not be fetched: ${origin} does not answer, or this page may not ask it.`;
}

async function request(url: string, options: RequestInit): Promise<Response> {
    const response = await fetch(url, options).catch(async () => {
        throw new Refusal(await explainFailure(url));
    });
    const { status } = response;
    if (status === 404) throw new Refusal(`There is no file at ${url} (404).`);
    if (status === 416) throw new Refusal(`${fileNameOf(url)} is empty.`);
    if (!response.ok) throw new Refusal(`The server refuses ${url} (${status}).`);
    if (response.headers.get('Content-Type')?.startsWith('text/html'))
        throw new Refusal(`${url} is a web page. Give the address of the file itself.`);
    return response;
}

/** Undefined, and cut off, if it is longer than `most`. */
async function download(
    response: Response,
    name: string,
    most: number,
    tell: Tell,
): Promise<Blob | undefined> {
    const total = Number(response.headers.get('Content-Length'));
    const reader = response.body?.getReader();
    const chunks: BlobPart[] = [];
    for (let size = 0; reader && Math.max(size, total) <= most;) {
        const { value } = await reader.read().catch(() => {
            throw new Refusal(`The download of ${name} broke off.`);
        });
        if (!value) return new Blob(chunks);
        chunks.push(value);
        size += value.length;
        const share = total ? size / total : undefined;
        tell({ kind: 'progress', text: `Fetching ${name}: ${megabytes(size)}`, share });
    }
    await reader?.cancel();
    return reader ? undefined : new Blob();
}

function readRange(url: string, modified: string | null, start: number, end: number): Uint8Array {
    const name = fileNameOf(url);
    const asking = new XMLHttpRequest();
    asking.open('GET', url, false);
    asking.responseType = 'arraybuffer';
    asking.timeout = PATIENCE_MS;
    asking.setRequestHeader('Range', `bytes=${start}-${end - 1}`);
    try {
        asking.send();
    } catch {
        throw new Error(`The server of ${name} has stopped answering.`);
    }
    const bytes = new Uint8Array(asking.response as ArrayBuffer);
    if (asking.status !== 206)
        throw new Error(`The server refuses a part of ${name} (${asking.status}).`);
    if (bytes.length !== end - start || asking.getResponseHeader('Last-Modified') !== modified)
        throw new Error(`${name} has changed on its server. Load the page again.`);
    return bytes;
}

/** Another origin's Content-Range is hidden unless its server exposes it. */
async function sizeOf(url: string, first: Response): Promise<number> {
    const size =
        first.headers.get('Content-Range')?.split('/')[1] ??
        (await request(url, { method: 'HEAD' })).headers.get('Content-Length');
    if (Number(size) > 0) return Number(size);
    throw new Refusal(`The server does not say how long ${fileNameOf(url)} is.`);
}

async function fetchFile(url: string, tell: Tell): Promise<Readable> {
    const name = fileNameOf(url);
    const isArchive = !READ_WHOLE.test(name);
    const first = await request(
        url,
        isArchive ? { headers: { Range: `bytes=0-${PIECE - 1}` } } : {},
    );
    const most = isArchive ? LARGEST_ARCHIVE_WITHOUT_RANGES : LARGEST_FILE;
    const blob = await download(first, name, most, tell);
    if (!blob)
        throw new Refusal(
            isArchive
                ? `The server of ${name} ignores Range requests, and at over ${megabytes(most)} the ` +
                      'archive is too large to fetch whole. Download it, and open it from your disk.'
                : `${name} is over ${megabytes(most)}, which is more than one file may be.`,
        );
    if (first.status !== 206 && isArchive && blob.size > PIECE)
        tell({
            kind: 'notice',
            text: `The server ignores Range requests, so all ${megabytes(blob.size)} of ${name} had to be fetched.`,
        });
    if (first.status !== 206 || blob.size < PIECE) return readableBlob(name, blob);
    const modified = first.headers.get('Last-Modified');
    const file: Readable = {
        size: await sizeOf(url, first),
        piece: PIECE,
        read: (start, end) => readRange(url, modified, start, end),
    };
    keep({ file, start: 0, bytes: new Uint8Array(await blob.arrayBuffer()) });
    return file;
}

const inUse = new Map<string, Promise<Readable> | WeakRef<Readable>>();

/** Viewers that name the same URL share one file, and the pieces that are kept of it. */
export async function openUrl(url: string, tell: Tell): Promise<Readable> {
    if (!/^(https?|blob|data):/.test(URL.parse(url)?.protocol ?? ''))
        throw new Refusal(`${url} is not a web address.`);
    const known = inUse.get(url);
    const shared = known instanceof WeakRef ? known.deref() : known;
    if (shared) return shared;
    const coming = fetchFile(url, tell);
    inUse.set(url, coming);
    try {
        inUse.set(url, new WeakRef(await coming));
    } catch {
        inUse.delete(url);
    }
    return coming;
}
