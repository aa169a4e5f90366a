// The WebAssembly module of apps/web, and as much of Emscripten's file system as is used.
import instantiate from 'w3dr-web';
import type { WebGpuApi } from '../../../src/gpu/webgpu/api.ts';

type Pointer = number;

export interface FileNode {
    usedBytes: number;
    stream_ops: {
        read(stream: unknown, heap: Int8Array, to: number, size: number, offset: number): number;
    };
}

export interface Core {
    webgpu: WebGpuApi;
    FS: {
        mkdirTree(path: string): void;
        mount(type: unknown, options: object, path: string): void;
        unmount(path: string): void;
        rmdir(path: string): void;
        chdir(path: string): void;
        create(path: string): FileNode;
        readFile(path: string): Uint8Array<ArrayBuffer>;
        unlink(path: string): void;
        ErrnoError: new (errno: number) => Error;
    };
    MEMFS: unknown;
    ENV: Record<string, string>;
    UTF8ToString(text: Pointer): string;
    stringToNewUTF8(text: string): Pointer;
    _free(memory: Pointer): void;
    _web_create(): Pointer;
    _web_ask(viewer: Pointer, request: Pointer): Pointer;
    _web_destroy(viewer: Pointer): void;
}

export async function loadCore(wasm: string): Promise<Core> {
    return (await instantiate({
        locateFile: () => wasm,
        printErr: () => undefined, // every diagnostic also comes with the state
        // With a home, one viewer's game would be remembered for the next.
        preRun: (core: Core) => (core.ENV.HOME = ''),
    })) as Core;
}
