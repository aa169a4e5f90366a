// The page: one viewport, and the panels that show its state.
import type { Source, State } from '../viewer/protocol.ts';
import { Viewport } from '../viewer/viewport.ts';
import { writeAddress } from './address.ts';
import { Browse } from './browse.ts';
import { Controls } from './controls.ts';
import { Opening } from './opening.ts';
import { Overlay } from './overlay.ts';
import { part } from './parts.ts';
import { Problems } from './problems.ts';

const viewport = new Viewport(part('picture'), {
    fillsPage: true,
    withoutPicture:
        'You can still open files, check them and save glTF. For the picture, try a recent Chrome, ' +
        'Edge or Safari, with graphics acceleration turned on.',
    onState: show,
    onClock: (clock) => {
        overlay.showClock(clock);
    },
});
const browse = new Browse(viewport);
const problems = new Problems(viewport);
const controls = new Controls(viewport);
const overlay = new Overlay(viewport, () => controls.knowsAnimations);
let shownSource: Source | undefined;

function show(state: State): void {
    const { source } = viewport;
    if (source !== shownSource) for (const panel of [browse, problems, controls]) panel.startOver();
    shownSource = source;
    // It is a picture of the demo, and must not pass for anything else.
    const isDemo = !source?.input && !source?.assets.length && !state.settings.item;
    viewport.setPoster(isDemo ? 'poster.jpg' : null);
    overlay.show(state);
    controls.show(state);
    problems.show();
    browse.markCurrent();
    if (source) writeAddress(source, state.settings);
}

function isUsedBy(control: EventTarget | null, key: string): boolean {
    if (!(control instanceof Element) || control === document.body) return false;
    return key.startsWith('Arrow') || (key === ' ' && !control.matches('[type=range]'));
}

// The picture's keys also work while nothing else wants them.
addEventListener('keydown', (event) => {
    const { target, key } = event;
    const isTyping = target instanceof Element && target.matches('dialog *, select, [type=search]');
    if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
        return;
    if (key === '/') {
        event.preventDefault();
        browse.focus();
    } else if (!isUsedBy(target, key))
        viewport.area.dispatchEvent(
            new KeyboardEvent('keydown', { key, shiftKey: event.shiftKey }),
        );
});

viewport.area.ariaLabel = '3D view';
if (!location.search) viewport.setPoster('poster.jpg');
await new Opening(viewport).openAddress();
