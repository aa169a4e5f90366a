// <w3d-viewer> on a third site, under the policy that docs/web.md gives.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import type { W3dViewerElement } from '../viewer/api.ts';
import { BUILD, eventually, host, write } from './rig.ts';
import {
    allowOneContext,
    files,
    removeWebGpu,
    says,
    sees,
    site,
    spyOn,
    store,
    withPage,
    workerOf,
} from './world.ts';

const wiki = join(files, 'wiki');
write(
    join(wiki, 'wiki.css'),
    'w3d-viewer { width: 128px; display: inline-block } hr { margin: 2000px }',
);
copyFileSync(join(BUILD, 'site/poster.jpg'), join(files, 'poster.jpg'));

async function withWiki(
    script: string,
    body: string,
    use: (page: Page, url: string) => Promise<void>,
): Promise<void> {
    const [code, worker] = script.startsWith('http')
        ? [site.origin, `${site.origin} blob:`]
        : ["'self'", "'self'"];
    const policy =
        `default-src 'none'; script-src ${code} 'wasm-unsafe-eval'; worker-src ${worker}; ` +
        `connect-src ${code} ${store.origin}; img-src 'self' ${store.origin}; style-src 'self'`;
    write(
        join(wiki, 'index.html'),
        `<!doctype html><link rel="stylesheet" href="wiki.css"><script type="module" src="${script}"></script>${body}`,
    );
    const server = await host(wiki, { 'Content-Security-Policy': policy });
    await withPage({ viewport: { width: 600, height: 200 } }, (page) =>
        use(page, server.origin),
    ).finally(() => server.close());
}

const ELEMENTS = `
    <w3d-viewer id="model" src="${store.origin}/Mod/Art/W3D/Robot.w3d" assets="${store.origin}/huge.big"
        animation="ROBOT_FLAG" house-color="#ff0000" poster="${store.origin}/poster.jpg"></w3d-viewer>
    <w3d-viewer id="unit" src="${store.origin}/huge.big" item="object:Walker" controls></w3d-viewer>
    <w3d-viewer id="absent" src="${store.origin}/absent.w3d" poster="${store.origin}/poster.jpg"></w3d-viewer>
    <hr>
    <w3d-viewer id="far" src="${store.origin}/Mod/Art/W3D/Wreck.w3d" poster="${store.origin}/poster.jpg"></w3d-viewer>`;

void test('the element, from one script tag on another origin', (t) =>
    withWiki(`${site.origin}/w3d-viewer.js`, ELEMENTS, async (page, url) => {
        const [model, unit, far] = [
            page.locator('#model'),
            page.locator('#unit'),
            page.locator('#far'),
        ];
        store.log.length = 0;
        await page.goto(url);
        await sees(model, 'green');
        const spy = await spyOn(workerOf(page));
        const comesToRest = (): Promise<void> =>
            eventually(async () => {
                const before = await spy.frames();
                await sleep(600);
                assert.equal(await spy.frames(), before);
            });
        await t.test('its attributes set it up, and the poster gives way', async () => {
            await sees(model, 'red');
            await sees(model, 'yellow');
            await model.locator('.poster').waitFor({ state: 'hidden' });
            await sees(unit, 'green');
            assert.ok(
                store.log.filter(({ path }) => path === '/huge.big').length <= 6,
                'two read one archive once',
            );
        });
        await t.test('one that fails keeps its poster, and says why', async () => {
            await says(page.locator('#absent').getByRole('alert'), /404/);
            assert.ok(await page.locator('#absent .poster').isVisible());
        });
        await t.test('a poster that is absent shows no broken picture', async () => {
            await page.locator('#absent').evaluate((element) => {
                element.setAttribute('poster', 'absent.jpg');
            });
            await page.locator('#absent .poster').waitFor({ state: 'hidden' });
        });
        await t.test('one that is far down loads only when it is reached', async () => {
            assert.ok(await far.locator('.poster').isVisible());
            assert.ok(!store.log.some(({ path }) => path.includes('Wreck')));
            await far.scrollIntoViewIfNeeded();
            await sees(far, 'blue');
        });
        await t.test('nothing is drawn off screen, or while still', async () => {
            await comesToRest();
            const before = await spy.frames();
            await model.scrollIntoViewIfNeeded();
            await eventually(async () => {
                assert.ok((await spy.frames()) > before + 5);
            });
            await model.evaluate((element) => {
                element.removeAttribute('animation');
            });
            await sees(model, 'yellow', false);
            await comesToRest();
        });
        await t.test('all share one worker and one device', async () => {
            assert.deepEqual([page.workers().length, await spy.devices()], [1, 1]);
        });
        await t.test('a unit takes orders from buttons and scripts', async () => {
            await unit.getByRole('button', { name: 'Die' }).click();
            await sees(unit, 'blue');
            await unit.evaluate((element: W3dViewerElement) => element.die());
            await sees(unit, 'green');
        });
        await t.test("hide takes the command's patterns", async () => {
            const hide = (pattern: string): Promise<void> =>
                model.evaluate((element, text) => {
                    element.setAttribute('hide', text);
                }, pattern);
            await model.scrollIntoViewIfNeeded();
            await hide('ROBOT.*');
            await sees(model, 'green', false);
            await hide('*OBOT*'); // the model's own name counts only with a dot
            await sees(model, 'green');
        });
        await t.test('a bad attribute is named, and a new src is loaded', async () => {
            await model.evaluate((element) => {
                element.setAttribute('house-color', 'reddish');
            });
            await says(model.getByRole('status'), /house-color.*#rrggbb/);
            await model.evaluate((element, src) => {
                element.setAttribute('src', src);
            }, `${store.origin}/Mod/Art/W3D/Wreck.w3d`);
            await sees(model, 'blue');
        });
    }));

void test('the element, from its npm package', async (t) => {
    const npm = (...args: string[]): string =>
        execFileSync('npm', [...args, '--offline', '--silent', '--cache', join(files, 'npm')], {
            cwd: wiki,
            encoding: 'utf8',
        }).trim();
    write(join(wiki, 'package.json'), '{}');
    npm('install', '--no-audit', `./${npm('pack', join(BUILD, 'package'))}`);
    const body = `<w3d-viewer src="${store.origin}/small.big" item="Robot" poster="${store.origin}/poster.jpg"></w3d-viewer>`;
    await withWiki('node_modules/w3d-viewer/w3d-viewer.js', body, async (page, url) => {
        const viewer = page.locator('w3d-viewer');
        await t.test('it draws', async () => {
            allowOneContext(join(wiki, 'node_modules/w3d-viewer'));
            await page.goto(url);
            await sees(viewer, 'green');
            assert.equal(
                await viewer.evaluate(
                    async (element: W3dViewerElement) =>
                        (await createImageBitmap(await element.toPng())).width,
                ),
                128,
            );
        });
        await t.test("it asks only once for its canvas's context", async () => {
            const corner = await viewer.evaluate(async (element: W3dViewerElement) => {
                element.setAttribute('no-background', '');
                await new Promise((resolve) => setTimeout(resolve));
                const pen = new OffscreenCanvas(1, 1).getContext('2d');
                pen?.drawImage(await createImageBitmap(await element.toPng()), 0, 0);
                return pen?.getImageData(0, 0, 1, 1).data[3];
            });
            assert.equal(corner, 0);
        });
        await t.test('with no WebGPU it keeps its poster, checks and exports', async () => {
            removeWebGpu(join(wiki, 'node_modules/w3d-viewer'));
            await page.reload();
            await says(viewer.getByRole('alert'), /no WebGPU/);
            assert.ok(await viewer.locator('.poster').isVisible());
            const [tag, { findings }] = await viewer.evaluate((element: W3dViewerElement) =>
                Promise.all([
                    element.toGltf().then((file) => file.slice(0, 4).text()),
                    element.check(),
                ]),
            );
            assert.equal(tag, 'glTF');
            assert.ok(
                findings.some(
                    ({ code, item }) => code === 'missing-texture' && item?.endsWith('Sign.w3d'),
                ),
            );
        });
        await t.test('a .wasm that was not copied is named', async () => {
            rmSync(join(wiki, 'node_modules/w3d-viewer/w3dr.wasm'));
            await page.reload();
            await says(viewer.getByRole('alert'), /w3dr.wasm did not load/);
        });
    });
});
