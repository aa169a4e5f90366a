// The panel of settings. Each control sends one, and shows what the state then says.
import { make } from '../viewer/dom.ts';
import type { Place, Settings, Source, State, Subject, Unit } from '../viewer/protocol.ts';
import type { Viewport } from '../viewer/viewport.ts';
import { button, count, fill, input, part, select } from './parts.ts';

/** Black leaves a model as it was painted. */
const HOUSE_COLORS = {
    None: '#000000',
    Gold: '#dde20d',
    Red: '#ff0000',
    Blue: '#4368fe',
    Green: '#3ed12e',
    Orange: '#ffa019',
    'Sky blue': '#32d7e6',
    Purple: '#9600c8',
    Pink: '#ff96ff',
};
const SWITCHES = ['wireframe', 'no-background', 'marks'] as const;
/** To list animations reads every model. Up to this much, that is done unasked. */
const QUICKLY_READ_BYTES = 64 << 20;

function isQuicklyRead({ input, assets }: Source): boolean {
    const sizeOf = (place: Place = []): number =>
        typeof place === 'string'
            ? /\.(w3d|dds|tga)$/i.test(place)
                ? 0
                : Infinity
            : place.reduce((sum, { blob }) => sum + blob.size, 0);
    return [input, ...assets].reduce((sum, place) => sum + sizeOf(place), 0) < QUICKLY_READ_BYTES;
}

const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** The chosen one is offered too, if it is not among them. */
function offer(
    list: HTMLSelectElement,
    none: string,
    names: string[],
    chosen: string,
    labelOf = (name: string) => name,
): void {
    const all = ['', ...names, chosen].filter(
        (name, i, each) => each.findIndex((other) => sameName(name, other)) === i,
    );
    fill(list, all, (name) => new Option(name ? labelOf(name) : none, name));
    list.selectedIndex = all.findIndex((name) => sameName(name, chosen));
}

function checkAll(parent: HTMLElement, isChecked: (name: string, index: number) => boolean): void {
    parent.querySelectorAll('input').forEach((box, i) => (box.checked = isChecked(box.value, i)));
}

const checkbox = (value: string, ...label: (Node | string)[]): HTMLElement =>
    make('label', {}, make('input', { type: 'checkbox', value }), ...label);

export class Controls {
    private readonly viewport: Viewport;
    /** Of one model, once they were asked for. */
    private animations: { model: string; names?: string[] | undefined } | undefined;

    constructor(viewport: Viewport) {
        this.viewport = viewport;
        const sends = (id: string, settings: (control: HTMLInputElement) => Settings): void => {
            part(id).addEventListener(
                'input',
                ({ target }) => void viewport.set(settings(target as HTMLInputElement)),
            );
        };
        for (const name of ['condition', 'turret', 'animation', 'house-color', 'time-of-day'])
            sends(name, ({ value }) => ({ [name]: value }));
        for (const name of SWITCHES)
            sends(name, ({ checked }) => ({ [name]: checked ? '' : null }));
        for (const look of ['enhanced', 'classic']) sends(look, () => ({ look }));
        sends('upgrades', () => {
            const owned = [...part('upgrades').querySelectorAll<HTMLInputElement>(':checked')];
            return { upgrade: owned.map(({ value }) => value).join() || null };
        });
        sends('parts', ({ value, checked }) => this.switchPart(value, checked));
        input('game-camera').addEventListener(
            'input',
            () =>
                void viewport.change('camera', {
                    camera: input('game-camera').checked ? 'game' : 'free',
                }),
        );
        button('find-animations').addEventListener('click', () => void this.findAnimations());
        for (const [name, value] of Object.entries(HOUSE_COLORS)) {
            const isNone = name === 'None';
            const onclick = (): void => void viewport.set({ 'house-color': isNone ? null : value });
            const swatch = make('button', {
                type: 'button',
                title: name,
                ariaLabel: name,
                value,
                onclick,
            });
            if (!isNone) swatch.style.background = value;
            part('swatches').append(swatch);
        }
    }

    /** Other files are open. */
    startOver(): void {
        this.animations = undefined;
    }

    get knowsAnimations(): boolean {
        return (
            this.animations?.names !== undefined &&
            this.animations.model === this.viewport.state?.scene?.subject?.model
        );
    }

    private switchPart(name: string, isShown: boolean): Settings {
        const settings = this.viewport.state?.settings ?? {};
        const listWith = (list: 'hide' | 'show', has: boolean): string | null => {
            const others = (settings[list] ?? '')
                .split(',')
                .filter((each) => each && each !== name);
            // At once, since the next click may come before the answer.
            return (settings[list] = (has ? [...others, name] : others).join() || null);
        };
        return { hide: listWith('hide', !isShown), show: listWith('show', isShown) };
    }

    private async findAnimations(): Promise<void> {
        const asked: typeof this.animations = {
            model: this.viewport.state?.scene?.subject?.model ?? '',
        };
        this.animations = asked;
        asked.names = (await this.viewport.ask('animations', {}, 'Seeking animations'))?.names;
        if (this.viewport.state) this.show(this.viewport.state);
    }

    private showUnit(unit: Unit): void {
        part('unit-name').textContent = unit.title || unit.name;
        offer(
            select('condition'),
            'Default',
            unit.states.filter((state) => state !== 'NONE'),
            unit.condition,
        );
        part('turret-field').hidden = unit.turret === undefined;
        if (!input('turret').matches(':active')) input('turret').valueAsNumber = unit.turret ?? 0;
        fill(part('upgrades'), unit.upgrades, (name) =>
            checkbox(name, name.replace(/^Upgrade_/, '')),
        );
        checkAll(part('upgrades'), (name) =>
            unit.owned.split(' ').some((each) => sameName(each, name)),
        );
    }

    private showAnimations({ model, animation, ownAnimation = '' }: Subject): void {
        const { source } = this.viewport;
        if (this.animations?.model !== model && source && isQuicklyRead(source))
            void this.findAnimations();
        const known = this.animations?.model === model ? this.animations : undefined;
        offer(
            select('animation'),
            'Rest pose',
            [ownAnimation, ...(known?.names ?? [])],
            animation,
            (name) => name.slice(name.indexOf('.') + 1),
        );
        button('find-animations').hidden = known !== undefined;
    }

    private showModel(subject: Subject): void {
        const { model, triangles, bones, parts, houseColor } = subject;
        const isAnimatedHere = subject.hasSkeleton && !subject.unit; // a unit's states choose its animations
        part('model-facts').textContent =
            `${model} · ${count(triangles, 'triangle')} · ${count(bones, 'bone')}`;
        part('animation-field').hidden = !isAnimatedHere;
        if (isAnimatedHere) this.showAnimations(subject);
        input('house-color').value = houseColor;
        for (const swatch of part('swatches').querySelectorAll('button'))
            swatch.ariaPressed = String(swatch.value === houseColor);
        part('part-count').textContent = String(parts.length);
        fill(
            part('parts'),
            parts.map(({ name, kind }) => ({ name, kind })),
            ({ name, kind }) =>
                checkbox(name, name, make('small', {}, kind === 'mesh' ? '' : kind)),
        );
        checkAll(part('parts'), (_, i) => !parts[i]?.hidden);
    }

    show({ scene, settings }: State): void {
        const { subject, map } = scene ?? {};
        part('no-subject').hidden =
            !map || subject !== undefined || this.viewport.drawFailure !== undefined;
        part('unit').hidden = !subject?.unit;
        part('model').hidden = !subject || subject.model === 'NULL';
        part('map').hidden = !map;
        if (subject?.unit) this.showUnit(subject.unit);
        if (subject) this.showModel(subject);
        select('time-of-day').value = settings['time-of-day']?.toLowerCase() ?? '';
        input('game-camera').checked = map?.usesGameCamera ?? false;
        for (const name of SWITCHES) input(name).checked = (settings[name] ?? 'false') !== 'false';
        input(sameName(settings.look ?? '', 'classic') ? 'classic' : 'enhanced').checked = true;
    }
}
