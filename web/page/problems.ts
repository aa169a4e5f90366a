// What is wrong with the thing on show; or, after a check, with all the files.
import type { Finding, Report } from '../viewer/api.ts';
import { make } from '../viewer/dom.ts';
import { check } from '../viewer/engine.ts';
import { messageOf, type News } from '../viewer/protocol.ts';
import type { Viewport } from '../viewer/viewport.ts';
import {
    button,
    count,
    dialog,
    fill,
    input,
    markCurrent,
    part,
    select,
    walkRows,
} from './parts.ts';

const ROWS_AT_A_TIME = 200;
const ALL = '*';

const LACKS = [
    ['missing-game', 'Add your game for its real art'],
    ['missing-map-assets', 'Add your game for its real art'],
    ['missing-model', 'A model is missing: add your game'],
    ['missing-skeleton', 'A skeleton is missing: drop it, or add your game'],
    ['missing-texture', 'A texture is missing: drop it, or add your game'],
];

function tally(findings: Finding[]): string {
    const of = (severity: string): string =>
        count(findings.filter((each) => each.severity === severity).length, severity);
    return `${of('error')}, ${of('warning')}, ${of('note')}`;
}

export class Problems {
    private readonly viewport: Viewport;
    private readonly summary = part('check-summary');
    private report: Report | undefined;
    private failure = '';
    private running: AbortController | undefined;
    private rows = ROWS_AT_A_TIME;

    constructor(viewport: Viewport) {
        this.viewport = viewport;
        button('run-check').addEventListener('click', () => {
            if (this.running) this.running.abort();
            else void this.run();
        });
        select('finding-kind').addEventListener('change', () => {
            this.show();
        });
        part('findings').addEventListener('keydown', (event) => {
            walkRows(part('findings'), event);
        });
        button('lack').addEventListener('click', () => {
            input('check-tab').checked = true;
            dialog('assets-dialog').showModal();
        });
        button('more-findings').addEventListener('click', () => {
            this.rows += ROWS_AT_A_TIME;
            this.show();
        });
    }

    /** Other files are open. */
    startOver(): void {
        this.running?.abort();
        this.report = undefined;
        this.failure = '';
        this.rows = ROWS_AT_A_TIME;
    }

    private async run(): Promise<void> {
        const { source } = this.viewport;
        if (!source) return;
        const hear = (news: News): void => {
            if (news.kind === 'progress') this.summary.textContent = `Checking: ${news.text}`;
        };
        this.startOver();
        const { signal } = (this.running = new AbortController());
        this.summary.textContent = 'Checking';
        this.show();
        try {
            this.report = await check(source, hear, signal);
        } catch (error) {
            this.failure = signal.aborted ? '' : messageOf(error);
        }
        this.running = undefined;
        this.show();
    }

    private makeRow({ severity, file, line, code, message, item }: Finding): HTMLElement {
        const name = file.split(/[/:]/).pop() ?? '';
        const texts = [
            make('strong', { title: file }, line ? `${name}, line ${line}` : name),
            message,
            make('small', {}, `${severity} · ${code}`),
        ];
        const onclick = (): void => void this.viewport.set({ item: item ?? '' });
        const row = item
            ? make('button', { type: 'button', value: item, tabIndex: -1, onclick }, ...texts)
            : make('div', {}, ...texts);
        return make('li', { className: severity }, row);
    }

    private sumUp(findings: Finding[]): string {
        if (this.report) return `${count(this.report.files, 'file')} checked: ${tally(findings)}.`;
        const met = findings.length
            ? `In what is on show: ${tally(findings)}.`
            : 'Nothing is wrong with what is on show.';
        return `${met} A check reads every file as the game would.`;
    }

    /** Gives the one that is chosen: a code, ALL, or '' for errors and warnings. */
    private offerKinds(findings: Finding[]): string {
        const list = select('finding-kind');
        const chosen = list.value;
        const counts = new Map<string, number>();
        for (const { code } of findings) counts.set(code, (counts.get(code) ?? 0) + 1);
        const codes = [...counts]
            .sort((a, b) => b[1] - a[1])
            .map(([code, number]) => [`${code} (${number})`, code]);
        fill(
            list,
            [['Errors, warnings', ''], ['Notes too', ALL], ...codes],
            ([label, value]) => new Option(label, value),
        );
        list.hidden = findings.length === 0;
        return (list.value = chosen === ALL || counts.has(chosen) ? chosen : '');
    }

    /** Says on the picture why it may look wrong, or be empty. */
    private showLack(): void {
        const problems = this.viewport.state?.problems ?? [];
        const lack = LACKS.find(([code]) => problems.some((each) => each.code === code));
        button('lack').hidden = !lack;
        button('lack').textContent = lack?.[1] ?? '';
    }

    show(): void {
        this.showLack();
        const all = this.report?.findings ?? this.viewport.state?.problems ?? [];
        const serious = all.filter(({ severity }) => severity !== 'note');
        const kind = this.offerKinds(all);
        const listed = kind ? all.filter(({ code }) => kind === ALL || code === kind) : serious;
        fill(part('findings'), listed.slice(0, this.rows), (finding) => this.makeRow(finding));
        part('findings').querySelector('button')?.removeAttribute('tabindex');
        markCurrent(part('findings'), this.viewport.state?.settings.item);
        button('more-findings').hidden = listed.length <= this.rows;
        part('problem-count').textContent = serious.length
            ? serious.length.toLocaleString('en')
            : '';
        button('run-check').textContent = this.running ? 'Stop' : 'Check all files';
        part('check-progress').hidden = !this.running;
        if (!this.running) this.summary.textContent = this.failure || this.sumUp(all);
    }
}
