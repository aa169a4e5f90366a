// A slow GPU gets fewer pixels while the picture moves, and all of them once it rests.

const SLOW_FRAME_MS = 50;
const WANTED_FRAME_MS = 30;
const QUICK_FRAME_MS = 20;
const SLOW_FRAMES = 3; // one or two may only have been making pipelines
const QUICK_FRAMES = 20;
const GROWTH = 1.25; // so little that a quick frame cannot become a slow one
const LEAST = 0.4;

export class Sharpness {
    /** The share of the canvas's width that moving frames get. */
    share = 1;
    private slowFrames: number[] = [];
    private quickFrames = 0;

    /** Takes the time between two frames in a row. */
    note(milliseconds: number): void {
        this.slowFrames = milliseconds > SLOW_FRAME_MS ? [...this.slowFrames, milliseconds] : [];
        this.quickFrames = milliseconds < QUICK_FRAME_MS ? this.quickFrames + 1 : 0;
        if (this.slowFrames.length === SLOW_FRAMES)
            this.scale(Math.sqrt(WANTED_FRAME_MS / Math.min(...this.slowFrames)));
        if (this.quickFrames === QUICK_FRAMES) this.scale(GROWTH);
    }

    private scale(factor: number): void {
        this.share = Math.max(LEAST, Math.min(this.share * factor, 1));
        this.slowFrames = [];
        this.quickFrames = 0;
    }
}
