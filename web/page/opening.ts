// The ways to open something, and the assets that stay from one thing to the next.
import {
    fileNameOf,
    type LocalFile,
    type Place,
    type Settings,
    type Source,
} from '../viewer/protocol.ts';
import type { Viewport } from '../viewer/viewport.ts';
import { settingsFrom, sourceOfUrls } from '../viewer/attributes.ts';
import { onDrop, onPick, type Taker } from './local_files.ts';
import { button, count, dialog, input, part } from './parts.ts';

const TEXTURE = /\.(dds|tga|png|bmp)$/i;
const LOOSE_W3D = /^[^/]*\.w3d$/i;

export function nameOf(place: Place): string {
    if (typeof place === 'string') return fileNameOf(place);
    const names = new Set(place.map(({ path }) => path.split('/')[0]));
    return names.size === 1 ? [...names].join() : count(place.length, 'file');
}

export class Opening {
    private readonly viewport: Viewport;
    private assets: LocalFile[] | undefined;
    /** To what was open, by later drops. */
    private added: LocalFile[] = [];

    constructor(viewport: Viewport) {
        this.viewport = viewport;
        const opens = (id: string, act: () => void): void => {
            button(id).addEventListener('click', act);
        };
        const pickers = {
            'open-files': 'files',
            'open-folder': 'folder',
            'assets-files-button': 'assets-files',
            'assets-folder-button': 'assets-folder',
        };
        for (const [id, picker] of Object.entries(pickers)) {
            opens(id, () => {
                input(picker).click();
            });
            onPick(input(picker), this.taker(picker.startsWith('assets')));
        }
        for (const name of ['url', 'assets', 'help'])
            opens(`open-${name}`, () => {
                dialog(`${name}-dialog`).showModal();
            });
        opens('forget-assets', () => void this.useAssets(undefined));
        part('url-form').addEventListener('submit', (event) => {
            if ((event.submitter as HTMLButtonElement).value)
                void this.open(sourceOfUrls(input('url').value, input('url-assets').value));
        });
        onDrop(this.taker(false));
        this.keepAssets(undefined);
    }

    private taker(isForAssets: boolean): Taker {
        const { status } = this.viewport;
        return {
            onCount: (found) => {
                status.showProgress(`Found ${count(found, 'file')}`);
            },
            take: (files) => {
                status.showProgress();
                if (files.length === 0) status.showNotice('There is no file in that.');
                else void (isForAssets ? this.useAssets(files) : this.openFiles(files));
            },
        };
    }

    async openAddress(): Promise<void> {
        const query = new URLSearchParams(location.search);
        const source = sourceOfUrls(query.get('src'), query.get('assets'));
        await this.viewport.open(
            source,
            settingsFrom((name) => query.get(name)),
        );
    }

    private async open({ input, assets }: Source, settings: Settings = {}): Promise<boolean> {
        const kept = this.assets && this.assets !== input ? [this.assets] : [];
        const { look = null, 'house-color': color = null } = this.viewport.state?.settings ?? {};
        return this.viewport.open(
            { input, assets: [...assets, ...kept] },
            { look, 'house-color': color, ...settings },
        );
    }

    /** Textures, skeletons and animations that come alone are for what is open. */
    private async openFiles(files: LocalFile[]): Promise<void> {
        const { source, state } = this.viewport;
        const canAdd = source?.input !== undefined && state?.scene?.isEmpty === false;
        const others = files.filter(({ path }) => !TEXTURE.test(path));
        if (canAdd && others.length === 0) return this.add(source, files, state.settings);
        if (!(await this.open({ input: files, assets: [] }))) return;
        const { scene, problems = [] } = this.viewport.state ?? {};
        const lacksOnlyAModel =
            scene?.isEmpty &&
            others.every(({ path }) => LOOSE_W3D.test(path)) &&
            problems.every(({ severity, code }) => severity !== 'error' || code === 'not-found');
        if (canAdd && lacksOnlyAModel)
            await this.add(source, files, { item: others[0]?.path ?? null });
        else if (scene?.isGame && !this.assets) this.keepAssets(files);
    }

    /** As assets, since files put beside a mod's folder would hide where its root is. */
    private async add(
        { input, assets }: Source,
        files: LocalFile[],
        settings: Settings,
    ): Promise<void> {
        const earlier = assets.includes(this.added) ? this.added : [];
        const others = assets.filter((each) => each !== this.added && each !== this.assets);
        this.added = [...new Map([...earlier, ...files].map((file) => [file.path, file])).values()];
        await this.open({ input, assets: [this.added, ...others] }, settings);
    }

    private keepAssets(files: LocalFile[] | undefined): void {
        this.assets = files?.length ? files : undefined;
        part('assets-now').textContent = this.assets
            ? `In use: ${nameOf(this.assets)}`
            : 'None is in use.';
        button('forget-assets').hidden = !this.assets;
        button('open-assets').classList.toggle('is-set', this.assets !== undefined);
    }

    /** With only the demo open, they take its place. */
    private async useAssets(files: LocalFile[] | undefined): Promise<void> {
        const { source, state } = this.viewport;
        const assets = source?.assets.filter((each) => each !== this.assets) ?? [];
        this.keepAssets(files);
        await this.open(
            { input: source?.input ?? this.assets, assets },
            source?.input ? state?.settings : {},
        );
    }
}
