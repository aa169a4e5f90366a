// The server's files in Emscripten's file system in memory. A folder is listed, and a file fetched,
// when the program first looks into it.
import type { Listing } from './job.ts';

interface Node {
    mode: number;
    usedBytes: number;
    node_ops: { lookup(parent: Node, name: string): Node; readdir(node: Node): string[] };
}

/** The parts of Emscripten's `FS` that are used here. */
export interface FileSystem {
    filesystems: { MEMFS: unknown };
    mount(type: unknown, options: object, path: string): Node;
    unmount(path: string): void;
    mkdirTree(path: string): void;
    mkdir(path: string): Node;
    create(path: string): Node;
    lookupNode(parent: Node, name: string): Node;
    lookupPath(path: string): { node: Node };
    isDir(mode: number): boolean;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    chdir(path: string): void;
}

function get(route: string, path: string, type: XMLHttpRequestResponseType): unknown {
    const request = new XMLHttpRequest();
    request.open('GET', `${route}?path=${encodeURIComponent(path)}`, false);
    request.responseType = type;
    request.send();
    if (request.status !== 200) throw new Error(`cannot ${route} ${path}`);
    return request.response;
}

export class Mirror {
    private readonly fs: FileSystem;
    private readonly mounts: string[];
    /** Unlisted folders, and files that the program has not replaced. */
    private readonly remote = new Set<Node>();

    constructor(fs: FileSystem) {
        this.fs = fs;
        this.mounts = (get('list', '/', 'json') as Listing)
            .filter(([name, size]) => size === null && !['dev', 'proc', 'sys'].includes(name))
            .map(([name]) => `/${name}`);
        for (const path of this.mounts) {
            fs.mkdirTree(path);
            this.deferFolder(fs.mount(fs.filesystems.MEMFS, {}, path), path);
        }
    }

    private deferFolder(folder: Node, path: string): void {
        const plain = folder.node_ops;
        const fill = () => {
            folder.node_ops = plain;
            this.remote.delete(folder);
            for (const [name, size] of get('list', path, 'json') as Listing) {
                const child = `${path}/${name}`;
                if (size === null) this.deferFolder(this.fs.mkdir(child), child);
                else this.deferFile(this.fs.create(child), child, size);
            }
        };
        this.remote.add(folder);
        folder.node_ops = {
            ...plain,
            lookup: (_, name) => (fill(), this.fs.lookupNode(folder, name)),
            readdir: () => (fill(), plain.readdir(folder)),
        };
    }

    private deferFile(file: Node, path: string, size: number): void {
        let contents: Uint8Array | null | undefined;
        this.remote.add(file);
        file.usedBytes = size;
        Object.defineProperty(file, 'contents', {
            get: () =>
                (contents ??= new Uint8Array(get('read', path, 'arraybuffer') as ArrayBuffer)),
            set: (bytes: Uint8Array | null) => {
                contents = bytes ?? new Uint8Array();
                this.remote.delete(file);
            },
        });
    }

    private written(path: string): string[] {
        const { node } = this.fs.lookupPath(path);
        if (this.remote.has(node)) return [];
        if (!this.fs.isDir(node.mode)) return [path];
        const names = this.fs.readdir(path).filter((name) => name !== '.' && name !== '..');
        return names.flatMap((name) => this.written(`${path}/${name}`));
    }

    /** Sends back the files that the program wrote. Nothing is ever deleted there. */
    async close(): Promise<void> {
        for (const path of this.mounts.flatMap((mount) => this.written(mount)))
            await fetch(`write?path=${encodeURIComponent(path)}`, {
                method: 'POST',
                body: this.fs.readFile(path),
            });
        this.fs.chdir('/');
        for (const path of this.mounts) this.fs.unmount(path);
    }
}
