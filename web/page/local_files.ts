// The user's own files, dropped or picked. Only their names are gathered; the worker reads them.
// Each costs the browser a round trip that blocks the page, so they are taken a few at a time.
import type { LocalFile } from '../viewer/protocol.ts';
import { part } from './parts.ts';

export interface Taker {
    onCount(count: number): void;
    take(files: LocalFile[]): void;
}

const FILES_AT_A_TIME = 100;

/** A repository's history can hold more files than the mod itself. */
const isWanted = (path: string): boolean => !/(^|\/)\.(git|svn|hg)(\/|$)/.test(path);

/** Unlike a timer, a message is not held back in a tab that is hidden. */
const letPageRun = (): Promise<unknown> =>
    new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resolve;
        port2.postMessage(null);
    });

async function gatherPicked(picked: File[], taker: Taker): Promise<void> {
    const files: LocalFile[] = [];
    for (const blob of picked) {
        const path = blob.webkitRelativePath || blob.name;
        if (!isWanted(path)) continue;
        // A file's first copy is the slow one, which would else be the worker's, of all at once.
        if (files.push({ path, blob: structuredClone(blob) }) % FILES_AT_A_TIME) continue;
        taker.onCount(files.length);
        await letPageRun();
    }
    taker.take(files);
}

export function onPick(picker: HTMLInputElement, taker: Taker): void {
    picker.addEventListener('change', () => {
        const picked = [...(picker.files ?? [])];
        picker.value = ''; // so that the same can be picked again
        void gatherPicked(picked, taker);
    });
}

const fileOf = (entry: FileSystemEntry): Promise<LocalFile> =>
    new Promise<File>((...ends) => {
        (entry as FileSystemFileEntry).file(...ends);
    }).then((blob) => ({ path: entry.fullPath.slice(1), blob }));

async function entriesOf(folder: FileSystemEntry): Promise<FileSystemEntry[]> {
    const reader = (folder as FileSystemDirectoryEntry).createReader();
    const entries: FileSystemEntry[] = [];
    for (;;) {
        const some = await new Promise<FileSystemEntry[]>((...ends) => {
            reader.readEntries(...ends);
        });
        if (some.length === 0) return entries;
        entries.push(...some);
    }
}

/** What cannot be read, such as a broken link, is left out. */
async function gatherDropped(data: DataTransfer, taker: Taker): Promise<void> {
    const files: LocalFile[] = [];
    let waiting: FileSystemEntry[] = [];
    // The items are gone once the event is over.
    for (const item of data.items) {
        const entry = item.webkitGetAsEntry();
        const blob = entry ? null : item.getAsFile();
        if (blob) files.push({ path: blob.name, blob });
        if (entry) waiting.push(entry);
    }
    while (waiting.length > 0) {
        const some = waiting.splice(-FILES_AT_A_TIME).filter(({ fullPath }) => isWanted(fullPath));
        await Promise.allSettled(
            some.map(async (entry) => {
                if (entry.isFile) files.push(await fileOf(entry));
                else waiting = (await entriesOf(entry)).concat(waiting);
            }),
        );
        taker.onCount(files.length);
        await letPageRun();
    }
    taker.take(files);
}

export function onDrop(taker: Taker): void {
    const zone = part('drop-zone');
    const hasFiles = (event: DragEvent): boolean =>
        event.dataTransfer?.types.includes('Files') ?? false;
    addEventListener('dragover', (event) => {
        if (!hasFiles(event)) return;
        event.preventDefault();
        zone.hidden = false;
    });
    addEventListener('dragleave', (event) => (zone.hidden ||= !event.relatedTarget));
    addEventListener('drop', (event) => {
        zone.hidden = true;
        if (!event.dataTransfer || !hasFiles(event)) return;
        event.preventDefault();
        void gatherDropped(event.dataTransfer, taker);
    });
}
