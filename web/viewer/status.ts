// What lies over a picture: progress, a passing notice, or why there is nothing to see.
import { make } from './dom.ts';

const NOTICE_MS = 12_000;

export class Status {
    private readonly bar = make('progress', { ariaLabel: 'Progress' });
    private readonly step = make('span');
    private readonly progress = make(
        'div',
        { className: 'progress', hidden: true },
        this.bar,
        this.step,
    );
    private readonly notice = make('p', { className: 'notice', role: 'status' });
    private readonly card = make('div', { className: 'card', role: 'alert' });
    readonly elements = [this.progress, this.notice, this.card];
    private noticeTimer = 0;

    /** With no text there is no work in hand. */
    showProgress(text?: string, share?: number): void {
        this.progress.hidden = text === undefined;
        this.step.textContent = text ?? '';
        if (share === undefined) this.bar.removeAttribute('value');
        else this.bar.value = share;
    }

    showNotice(text: string): void {
        this.notice.textContent = text;
        clearTimeout(this.noticeTimer);
        if (text)
            this.noticeTimer = window.setTimeout(() => {
                this.showNotice('');
            }, NOTICE_MS);
    }

    showCard(title: string, text: string, button?: { label: string; act(): void }): void {
        this.card.replaceChildren(make('strong', {}, title), make('p', {}, text));
        if (button)
            this.card.append(
                make(
                    'button',
                    {
                        type: 'button',
                        onclick: () => {
                            button.act();
                        },
                    },
                    button.label,
                ),
            );
    }

    hideCard(): void {
        this.card.replaceChildren();
    }
}
