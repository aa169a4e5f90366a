// What a page's script sees of <w3d-viewer>. The npm package ships this file as its types.

/** A diagnostic; docs/diagnostics.md explains the codes. */
export interface Finding {
    code: string;
    severity: 'error' | 'warning' | 'note';
    file: string;
    line?: number;
    chunk?: string;
    message: string;
    /** What to set `item` to, to see what it is about. */
    item?: string;
}

export interface Report {
    /** How many were checked. */
    files: number;
    /** The most urgent first. */
    findings: Finding[];
}

/**
 * It fires `load` once its files are open, and `error`, whose `detail` is a sentence, when they
 * cannot be opened or drawn. Each method loads it first if need be.
 */
export interface W3dViewerElement extends HTMLElement {
    fire(): Promise<void>;
    /** Starts or stops. */
    drive(): Promise<void>;
    /** Or revives. */
    die(): Promise<void>;
    toPng(): Promise<Blob>;
    /** Binary glTF. It needs no WebGPU. */
    toGltf(): Promise<Blob>;
    /** As `w3dr check`. It needs no WebGPU. */
    check(): Promise<Report>;
}

declare global {
    interface HTMLElementTagNameMap {
        'w3d-viewer': W3dViewerElement;
    }
}
