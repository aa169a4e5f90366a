// One viewer's files, as the C code sees them: the input in the working folder, and each of the
// assets in ../assets/N. None is copied.
import {
    fileNameOf,
    megabytes,
    messageOf,
    type News,
    type Place,
    type Source,
} from '../protocol.ts';
import type { Core } from './core.ts';
import { type Readable, readableBlob, readPiece } from './pieces.ts';
import { openUrl } from './remote.ts';

const EIO = 29;

type Files = Map<string, Readable>;
type Tell = (news: News) => void;

async function filesOf(place: Place, tell: Tell): Promise<Files> {
    if (typeof place === 'string')
        return new Map([[fileNameOf(place), await openUrl(place, tell)]]);
    return new Map(place.map(({ path, blob }) => [path, readableBlob(path, blob)]));
}

const topNames = (files: Files): string[] => [
    ...new Set([...files.keys()].map((path) => path.replace(/\/.*/s, ''))),
];

let lastFolder = 0;

export class Folder {
    readonly names: string[];
    readonly assets: string[];
    /** Why a read has failed, which an error number cannot say. */
    failure: string | undefined;
    private readonly core: Core;
    private readonly tell: Tell;
    private readonly root = `/${++lastFolder}`;
    private bytesRead = 0;

    static async open(core: Core, source: Source, tell: Tell): Promise<Folder> {
        const [input, ...assets] = await Promise.all([
            filesOf(source.input ?? [], tell),
            ...source.assets.map((place) => filesOf(place, tell)),
        ]);
        return new Folder(core, input, assets, tell);
    }

    private constructor(core: Core, input: Files, assets: Files[], tell: Tell) {
        this.core = core;
        this.tell = tell;
        core.FS.mkdirTree(this.root);
        core.FS.mount(core.MEMFS, {}, this.root);
        this.add('input', input);
        this.names = topNames(input);
        this.assets = assets.flatMap((files, i) => {
            this.add(`assets/${i}`, files);
            return topNames(files).map((name) => `../assets/${i}/${name}`);
        });
    }

    /** Before each request. */
    enter(): void {
        this.core.FS.chdir(`${this.root}/input`);
        this.bytesRead = 0;
    }

    close(): void {
        this.core.FS.chdir('/');
        this.core.FS.unmount(this.root);
        this.core.FS.rmdir(this.root);
    }

    private add(folder: string, files: Files): void {
        const { FS } = this.core;
        FS.mkdirTree(`${this.root}/${folder}`);
        for (const [path, file] of files) {
            const full = `${this.root}/${folder}/${path}`;
            FS.mkdirTree(full.slice(0, full.lastIndexOf('/')));
            const node = FS.create(full);
            node.usedBytes = file.size;
            node.stream_ops = {
                ...node.stream_ops,
                read: (_stream, heap, to, size, offset) => {
                    const bytes = this.read(path, file, offset, size);
                    heap.set(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), to);
                    return bytes.length;
                },
            };
        }
    }

    private read(path: string, file: Readable, offset: number, size: number): Uint8Array {
        const name = path.slice(path.lastIndexOf('/') + 1);
        this.tell({ kind: 'progress', text: `${megabytes(this.bytesRead)} read, now ${name}` });
        try {
            if (this.failure) throw new Error(this.failure); // a dead server is not asked again
            const bytes = readPiece(file, offset, size);
            this.bytesRead += bytes.length;
            return bytes;
        } catch (error) {
            this.failure = messageOf(error);
            throw new this.core.FS.ErrnoError(EIO);
        }
    }
}

/** A diagnostic's text, with paths as the user knows them and no word of the command line. */
export const inUsersTerms = (text: string): string =>
    text
        .replace(/(?<=^|[ '"(])(\.\/|(\/\d+|\.\.)\/(input|assets\/\d+)\/)+/g, '')
        .replace(/--assets( or --names)?/g, '“assets”');
