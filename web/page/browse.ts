// The list of all that can be shown, and its search.
import { make } from '../viewer/dom.ts';
import type { Entry } from '../viewer/protocol.ts';
import type { Viewport } from '../viewer/viewport.ts';
import { button, input, markCurrent, part, walkRows } from './parts.ts';

const KINDS = ['Units', 'Buildings', 'Effects', 'Props', 'Models', 'Maps'];
const ROWS_AT_A_TIME = 150;

export class Browse {
    private readonly viewport: Viewport;
    private readonly list = part('entries');
    private readonly field = input('search');
    private readonly more = button('more-entries');
    private readonly kindButtons = KINDS.map((name, kind) => this.makeKindButton(name, kind));
    private kind: number | undefined;
    private searching = Promise.resolve();
    private searches = 0;

    constructor(viewport: Viewport) {
        this.viewport = viewport;
        part('kinds').append(...this.kindButtons);
        this.field.addEventListener('input', () => {
            this.search(0);
        });
        this.more.addEventListener('click', () => {
            this.search(this.list.children.length);
        });
        new IntersectionObserver((seen) => {
            if (seen.at(-1)?.isIntersecting) this.more.click();
        }).observe(this.more);
        part('browse').addEventListener('keydown', (event) => {
            if (event.key === 'Enter' && event.target === this.field)
                void this.searching.then(() => this.list.querySelector('button')?.click());
            walkRows(this.list, event, this.field);
        });
    }

    /** Other files are open. */
    startOver(): void {
        this.field.value = '';
        this.kind = undefined;
        this.search(0);
    }

    markCurrent(): void {
        markCurrent(this.list, this.viewport.state?.settings.item);
    }

    focus(): void {
        input('browse-tab').checked = true;
        this.field.select();
        this.field.focus();
    }

    private makeKindButton(name: string, kind: number): HTMLButtonElement {
        const onclick = (): void => {
            this.kind = this.kind === kind ? undefined : kind;
            this.search(0);
        };
        const made = make(
            'button',
            { type: 'button', hidden: true, onclick },
            name,
            make('span', { className: 'count' }),
        );
        made.dataset.kind = String(kind);
        return made;
    }

    private makeRow(
        { kind, item, name, title, side, species }: Entry,
        isFirst: boolean,
    ): HTMLElement {
        const row = make(
            'button',
            {
                type: 'button',
                value: item,
                title: `${name}: ${species}${side && ` of ${side}`}`,
                tabIndex: isFirst ? 0 : -1,
                onclick: () => void this.viewport.set({ item }),
            },
            make('span', {}, title || name),
            ' ',
            make('small', {}, title ? name : species),
        );
        row.dataset.kind = String(kind);
        return make('li', {}, row);
    }

    private search(first: number): void {
        const number = ++this.searches;
        const kinds = this.kind === undefined ? 0 : 1 << this.kind;
        const request = { words: this.field.value, kinds, first, most: ROWS_AT_A_TIME };
        this.searching = this.viewport.ask('search', request, 'Listing').then((found) => {
            if (number === this.searches)
                this.show(first, found?.entries ?? [], found?.counts ?? [], found?.total ?? 0);
        });
    }

    private show(first: number, entries: Entry[], counts: number[], total: number): void {
        if (first === 0) {
            this.list.replaceChildren();
            this.list.parentElement?.scrollTo(0, 0);
        }
        this.list.append(...entries.map((entry, i) => this.makeRow(entry, first + i === 0)));
        this.more.hidden = this.list.children.length >= total;
        this.kindButtons.forEach((each, kind) => {
            each.hidden = !counts[kind] && kind !== this.kind;
            each.ariaPressed = String(kind === this.kind);
            each.lastChild?.replaceWith(make('span', { className: 'count' }, String(counts[kind])));
        });
        part('no-entries').hidden = total > 0;
        part('no-entries').textContent = this.field.value
            ? 'Nothing has all of those words.'
            : 'There is no model, unit, effect or map here.';
        this.markCurrent();
    }
}
