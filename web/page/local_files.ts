// The user's own files, dropped or picked. Only their names are gathered; the worker reads them.
import type { LocalFile } from '../viewer/protocol.ts';
import { part } from './parts.ts';

/** A repository's history can hold more files than the mod itself. */
const isWanted = (path: string): boolean => !/(^|\/)\.(git|svn|hg)(\/|$)/.test(path);

export function onPick(picker: HTMLInputElement, take: (files: LocalFile[]) => void): void {
    picker.addEventListener('change', () => {
        const files = [...(picker.files ?? [])].map((blob) => ({
            path: blob.webkitRelativePath || blob.name,
            blob,
        }));
        picker.value = ''; // so that the same can be picked again
        take(files.filter(({ path }) => isWanted(path)));
    });
}

/** What cannot be read, such as a broken link, is left out. */
async function walk(entry: FileSystemEntry, found: (file: LocalFile) => void): Promise<void> {
    const path = entry.fullPath.slice(1);
    if (!isWanted(path)) return;
    if (entry.isFile) {
        found({
            path,
            blob: await new Promise<File>((...ends) => {
                (entry as FileSystemFileEntry).file(...ends);
            }),
        });
        return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
        const some = await new Promise<FileSystemEntry[]>((...ends) => {
            reader.readEntries(...ends);
        });
        if (some.length === 0) return;
        await Promise.allSettled(some.map((each) => walk(each, found)));
    }
}

async function gather(data: DataTransfer, onCount: (count: number) => void): Promise<LocalFile[]> {
    const files: LocalFile[] = [];
    const found = (file: LocalFile): void => {
        onCount(files.push(file));
    };
    // The items are gone once the event is over.
    const walks = [...data.items].map(async (item) => {
        const entry = item.webkitGetAsEntry();
        const blob = entry ? null : item.getAsFile();
        if (blob) found({ path: blob.name, blob });
        if (entry) await walk(entry, found);
    });
    await Promise.allSettled(walks);
    return files;
}

export function onDrop(onCount: (count: number) => void, take: (files: LocalFile[]) => void): void {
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
        void gather(event.dataTransfer, onCount).then(take);
    });
}
