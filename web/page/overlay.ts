// What floats on the picture: its caption, the buttons that save it, orders, and the clock.
import { make } from '../viewer/dom.ts';
import { type Clock, messageOf, type Scene, type State } from '../viewer/protocol.ts';
import type { Viewport } from '../viewer/viewport.ts';
import { nameOf } from './opening.ts';
import { button, count, input, part } from './parts.ts';

const TICK_MS = 33;

const withoutPrefix = (name: string): string => name.replace(/^(object|fx|particles):/, '');

export class Overlay {
    private readonly viewport: Viewport;
    private readonly slider = input('time');
    private seeks = 0;

    constructor(viewport: Viewport, knowsAnimations: () => boolean) {
        this.viewport = viewport;
        const clicks = {
            back: () => viewport.set({ item: null }),
            home: () => viewport.change('camera', { camera: 'home' }),
            fire: () => viewport.change('command', { command: 'fire' }),
            drive: () => viewport.change('command', { command: 'drive' }),
            die: () => viewport.change('command', { command: 'die' }),
            'save-png': () => this.save(viewport.savePng(), 'png'),
            'save-gltf': () => this.save(viewport.saveGltf(knowsAnimations()), 'glb'),
        };
        for (const [id, act] of Object.entries(clicks))
            button(id).addEventListener('click', () => void act());
        button('pause').addEventListener('click', () => {
            viewport.togglePause();
        });
        this.slider.addEventListener('input', () => void this.seek());
    }

    private async seek(): Promise<void> {
        this.seeks++;
        await this.viewport.set({
            [this.viewport.state?.scene?.clock.setting ?? 'time']: this.slider.value,
        });
        this.seeks--;
    }

    private async save(coming: Promise<Blob>, extension: string): Promise<void> {
        const name = withoutPrefix(this.viewport.state?.scene?.name ?? '').replace(/\.\w*$/, '');
        try {
            const href = URL.createObjectURL(await coming);
            make('a', { href, download: `${name || 'w3dr'}.${extension}` }).click();
            setTimeout(() => {
                URL.revokeObjectURL(href);
            }, 60_000);
        } catch (error) {
            this.viewport.status.showNotice(messageOf(error));
        }
    }

    showClock({ setting, now, length, isPaused }: Clock): void {
        const text =
            setting === 'time' ? `${(now / 1000).toFixed(1)} s` : `${Math.round(now)} / ${length}`;
        part('clock').hidden = length === 0 || this.viewport.drawFailure !== undefined;
        button('pause').ariaLabel = isPaused ? 'Play' : 'Pause';
        part('now').textContent = this.slider.ariaValueText = text;
        this.slider.max = String(length);
        this.slider.step = String(setting === 'time' ? TICK_MS : 1);
        if (!this.seeks) this.slider.valueAsNumber = now;
    }

    private showCaption(scene: Scene | undefined, hasItem: boolean): void {
        const { input: opened, assets = [] } = this.viewport.source ?? {};
        const place = opened ?? assets[0];
        const from = place ? nameOf(place) : 'Demo';
        const name = scene && scene.name !== '.' ? withoutPrefix(scene.name) : from;
        const title = (scene?.map ? '' : (scene?.subject?.unit?.title ?? '')) || name;
        const map = scene?.map;
        const facts = [name, from].filter(
            (each, i) => each !== title && (i === 0 || each !== name),
        );
        if (!place && !hasItem) facts.push('An airfield, made by code');
        else if (map) facts.push(`${map.width} × ${map.height}`, count(map.players, 'player'));
        else if (scene?.isEmpty && !this.viewport.state?.hasFailed)
            facts.push('It has no model of its own');
        part('title').textContent = title;
        part('subtitle').textContent = facts.join(' · ');
        document.title = place || hasItem ? `${title} · w3dr` : 'w3dr';
        button('back').hidden = !hasItem || !scene?.inputName;
        button('back').textContent = `← ${scene?.inputName ?? ''}`;
    }

    show({ scene, settings }: State): void {
        const isSeen = scene?.isEmpty === false && this.viewport.drawFailure === undefined;
        const unit = scene?.subject?.unit;
        this.showCaption(scene, Boolean(settings.item));
        button('home').disabled = button('save-png').disabled = !isSeen;
        button('save-gltf').disabled = !scene?.canExport;
        part('orders').hidden = !unit || !isSeen;
        button('fire').disabled = !unit?.canFire;
        button('drive').disabled = unit?.isDead ?? true;
        button('drive').textContent = unit?.drives ? 'Stop' : 'Drive';
        button('die').textContent = unit?.isDead ? 'Revive' : 'Die';
        if (scene) this.showClock(scene.clock);
        else part('clock').hidden = true;
    }
}
