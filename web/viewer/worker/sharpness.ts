// A slow GPU gets fewer pixels while the picture moves, and all of them once it rests.

const SLOW_FRAME_MS = 50;
const WANTED_FRAME_MS = 30;
const SLOW_FRAMES = 3; // one or two may only have been making pipelines
const LEAST = 0.4;

export class Sharpness {
    /** The share of the canvas's width that moving frames get. */
    share = 1;
    private slowFrames: number[] = [];

    /** Takes the time between two frames in a row. */
    note(milliseconds: number): void {
        this.slowFrames = milliseconds > SLOW_FRAME_MS ? [...this.slowFrames, milliseconds] : [];
        if (this.slowFrames.length < SLOW_FRAMES) return;
        const step = Math.sqrt(WANTED_FRAME_MS / Math.min(...this.slowFrames));
        this.share = Math.max(this.share * step, LEAST);
        this.slowFrames = [];
    }
}
