// Files that are read a piece at a time, as the C code asks. It cannot wait, so reads block the
// worker. The latest pieces are kept, since an archive's header is read many times and its small
// files lie side by side.

export interface Readable {
    size: number;
    /** The fewest bytes that are worth a read. */
    piece: number;
    /** It throws a sentence for the user. */
    read(start: number, end: number): Uint8Array;
}

interface Piece {
    file: Readable;
    start: number;
    bytes: Uint8Array;
}

const MOST_KEPT_BYTES = 16 << 20;
const MOST_KEPT_PIECES = 256;
/** The C library fills its own buffer after each read. */
const READ_AHEAD = 2048;

const kept: Piece[] = [];
let keptBytes = 0;

export function keep(piece: Piece): void {
    kept.push(piece);
    keptBytes += piece.bytes.length;
    while (kept.length > MOST_KEPT_PIECES || (keptBytes > MOST_KEPT_BYTES && kept.length > 1))
        keptBytes -= kept.shift()?.bytes.length ?? 0;
}

/** Shorter at the file's end. */
export function readPiece(file: Readable, start: number, size: number): Uint8Array {
    const end = Math.min(start + size, file.size);
    if (end <= start) return new Uint8Array();
    let piece = kept.findLast(
        (each) =>
            each.file === file && each.start <= start && end <= each.start + each.bytes.length,
    );
    if (!piece) {
        const wanted = Math.min(Math.max(end + READ_AHEAD, start + file.piece), file.size);
        keep((piece = { file, start, bytes: file.read(start, wanted) }));
    }
    return piece.bytes.subarray(start - piece.start, end - piece.start);
}

declare class FileReaderSync {
    readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

export function readableBlob(name: string, blob: Blob): Readable {
    return {
        size: blob.size,
        piece: 32 << 10,
        read(start, end) {
            try {
                return new Uint8Array(
                    new FileReaderSync().readAsArrayBuffer(blob.slice(start, end)),
                );
            } catch {
                throw new Error(`${name} has changed or moved since it was opened. Open it again.`);
            }
        },
    };
}
