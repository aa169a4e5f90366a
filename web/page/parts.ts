// The parts of index.html, by their ids.

function finder<Kind extends HTMLElement>(kind: new () => Kind): (id: string) => Kind {
    return (id) => {
        const found = document.getElementById(id);
        if (found instanceof kind) return found;
        throw new Error(`The page has no ${kind.name} #${id}`);
    };
}

export const part = finder(HTMLElement);
export const button = finder(HTMLButtonElement);
export const input = finder(HTMLInputElement);
export const select = finder(HTMLSelectElement);
export const dialog = finder(HTMLDialogElement);

export const count = (number: number, noun: string): string =>
    `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

const filledWith = new WeakMap<HTMLElement, string>();

/** Leaves the children alone while the items are the same, so that one of them keeps the focus. */
export function fill<Item>(
    parent: HTMLElement,
    items: Item[],
    makeChild: (item: Item) => Node,
): void {
    const key = JSON.stringify(items);
    if (filledWith.get(parent) !== key) parent.replaceChildren(...items.map(makeChild));
    filledWith.set(parent, key);
}

/** A list is one stop for Tab. The arrows walk through it, and show each row. */
export function walkRows(list: HTMLElement, event: KeyboardEvent, above?: HTMLElement): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const rows = [...list.querySelectorAll('button')];
    const next = rows[rows.indexOf(event.target as HTMLButtonElement) + step];
    next?.click();
    (next ?? (step < 0 ? above : undefined))?.focus();
}

export function markCurrent(list: HTMLElement, item: string | null | undefined): void {
    for (const row of list.querySelectorAll('button')) row.ariaCurrent = String(row.value === item);
}
