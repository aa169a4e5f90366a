// Mouse, touch and keys, turned into moves of the camera.
import type { Steering } from './protocol.ts';

export interface Steerable {
    steer(steering: Steering): void;
    /** In shares of the picture's width and height. */
    click(x: number, y: number): void;
    /** False if the key means nothing. */
    press(key: string): boolean;
    /** Whether the wheel is the picture's even before it has the focus. */
    ownsWheel: boolean;
}

const CLICK_PIXELS = 4;
const KEY_STEP = 0.025;
const NOTCHES_TO_DOUBLE = 5; // of orbit_zoom
const ARROWS: Record<string, [number, number] | undefined> = {
    ArrowLeft: [KEY_STEP, 0],
    ArrowRight: [-KEY_STEP, 0],
    ArrowUp: [0, KEY_STEP],
    ArrowDown: [0, -KEY_STEP],
};
const ZOOM_KEYS: Record<string, number | undefined> = { '+': 1, '=': 1, '-': -1 };

function followPointers(area: HTMLElement, target: Steerable): void {
    const pointers = new Map<number, PointerEvent>();
    let travel = 0;
    area.addEventListener('pointerdown', (event) => {
        travel = pointers.size || event.button ? Infinity : 0;
        pointers.set(event.pointerId, event);
        area.setPointerCapture(event.pointerId);
    });
    area.addEventListener('pointermove', (event) => {
        const last = pointers.get(event.pointerId);
        if (!last) return;
        pointers.set(event.pointerId, event);
        const between = (a: PointerEvent, b: PointerEvent): number =>
            Math.hypot(a.x - b.x, a.y - b.y);
        const right = (event.x - last.x) / area.clientWidth;
        const down = (event.y - last.y) / area.clientWidth;
        const other = [...pointers.values()].find((each) => each !== event);
        if ((travel += between(event, last)) < CLICK_PIXELS) return;
        if (other) {
            const spread = (between(event, other) + 1) / (between(last, other) + 1);
            const notches = Math.log2(spread) * NOTCHES_TO_DOUBLE;
            target.steer({ panRight: right / 2, panDown: down / 2, notches });
        } else if (event.buttons !== 1 || event.shiftKey)
            target.steer({ panRight: right, panDown: down });
        else target.steer({ turnRight: right, turnDown: down });
    });
    area.addEventListener('pointerup', (event) => {
        if (pointers.has(event.pointerId) && travel < CLICK_PIXELS)
            target.click(event.offsetX / area.clientWidth, event.offsetY / area.clientHeight);
    });
    area.addEventListener('lostpointercapture', (event) => pointers.delete(event.pointerId));
    area.addEventListener('contextmenu', (event) => {
        event.preventDefault();
    });
}

export function followGestures(area: HTMLElement, target: Steerable): void {
    followPointers(area, target);
    // A reader who scrolls past a picture is not held up by it. A touchpad's pinch comes as Ctrl.
    const onWheel = (event: WheelEvent): void => {
        if (!target.ownsWheel && !event.ctrlKey && !area.matches(':focus')) return;
        event.preventDefault();
        const perNotch = event.deltaMode ? 3 : event.ctrlKey ? 20 : 100;
        target.steer({ notches: Math.max(-2, Math.min(-event.deltaY / perNotch, 2)) });
    };
    area.addEventListener('wheel', onWheel, { passive: false });
    area.addEventListener('keydown', (event) => {
        const arrow = ARROWS[event.key];
        const notches = ZOOM_KEYS[event.key];
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (arrow && event.shiftKey) target.steer({ panRight: arrow[0], panDown: arrow[1] });
        else if (arrow) target.steer({ turnRight: arrow[0], turnDown: arrow[1] });
        else if (notches) target.steer({ notches });
        else if (!target.press(event.key.toLowerCase())) return;
        event.preventDefault();
    });
}
