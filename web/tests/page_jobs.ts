// The page, job by job. The steps of a test share one load of it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test, type TestContext } from 'node:test';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { BUILD, eventually, write } from './rig.ts';
import { files, MARKUP, mod, pixelsOf, says, sees, site, store, withPage } from './world.ts';

/** The least width at which all three columns show. */
export const DESKTOP = { viewport: { width: 1100, height: 300 } };

export async function saved(page: Page, name: string): Promise<[string, Buffer]> {
    const [download] = await Promise.all([
        page.waitForEvent('download'),
        page.getByRole('button', { name }).click(),
    ]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
}

export function gltfOf(file: Buffer): { meshes: unknown[]; animations?: unknown[] } {
    assert.equal(file.toString('latin1', 0, 4), 'glTF');
    return JSON.parse(file.toString('utf8', 20, 20 + file.readUInt32LE(12))) as never;
}

async function drop(page: Page, ...paths: string[]): Promise<void> {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: paths, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
        await session.send('Input.dispatchDragEvent', { type, x: 500, y: 150, data });
}

async function choose(page: Page, words: string): Promise<void> {
    await page.getByRole('searchbox').fill(words);
    await page.keyboard.press('Enter');
}

const setting = (page: Page, name: string): string | null =>
    new URL(page.url()).searchParams.get(name);

async function useTheDemo(t: TestContext, page: Page): Promise<void> {
    await t.test('it opens on the demo, alive', async () => {
        await page.goto(site.origin);
        await says(page.locator('#promise'), /never leave this device/);
        await page.locator('.poster').waitFor({ state: 'hidden' });
        await says(page.locator('#subtitle'), /^An airfield/);
        const first = await page.locator('#now').innerText();
        await eventually(async () => {
            assert.notEqual(await page.locator('#now').innerText(), first);
        });
        await page.keyboard.press('Space');
        await says(page.locator('#entries'), /Badger Tank/);
    });
    await t.test('all code for the first load is at most 700 KB with gzip', () => {
        const code = new Set(
            site.log.map(({ path }) => path).filter((path) => !path.endsWith('.jpg')),
        );
        const sizes = [...code].map(
            (path) => gzipSync(readFileSync(join(BUILD, 'site', path))).length,
        );
        const total = sizes.reduce((sum, size) => sum + size);
        t.diagnostic(`the first load is ${total} bytes`);
        assert.ok(code.has('/w3dr.wasm') && total <= 700_000, `${total} bytes`);
    });
}

async function useAMod(t: TestContext, page: Page): Promise<void> {
    const picture = page.locator('#picture');
    await t.test('a dropped mod shows a unit, whose name stays text', async () => {
        await drop(page, mod);
        await says(page.locator('#title'), /^Iron Strider <img src=x/);
        await sees(picture, 'green');
        assert.equal(await page.locator('img[src=x]').count(), 0);
        assert.equal(await page.title(), `Iron Strider ${MARKUP} · w3dr`);
    });
    await t.test(
        'a unit changes state, fires, dies, and lives again when the clock goes back',
        async () => {
            await page.getByLabel('State').selectOption('REALLYDAMAGED');
            await sees(picture, 'blue');
            await page.getByLabel('State').selectOption('Default');
            await page.getByRole('button', { name: 'Fire' }).click();
            await sees(picture, 'magenta');
            await page.keyboard.press('k');
            await says(page.locator('#die'), /Revive/);
            await sees(picture, 'green', false);
            await page.getByRole('slider', { name: 'Time' }).fill('0');
            await sees(picture, 'green');
        },
    );
    await t.test('the search finds by INI name, display name and kind', async () => {
        for (const [words, found] of [
            ['strider', /^Iron Strider.*Walker$/],
            ['walker', /^Iron/],
            ['zap', /^FX_Zap/],
            ['qq', /^$/],
        ] as const) {
            await page.getByRole('searchbox').fill(words);
            await says(page.locator('#entries'), found);
        }
        await page.getByRole('searchbox').fill('');
        await page.getByRole('button', { name: 'Effects' }).click();
        await says(page.locator('#entries'), /^FX_Zap.*\nGlow.*$/);
        await page.keyboard.press('ArrowDown');
        await sees(picture, 'magenta');
        await page.getByRole('button', { name: 'Effects' }).click();
    });
    await t.test('a model has an animation, a house colour, parts and two looks', async () => {
        await choose(page, 'robot.w3d');
        await sees(picture, 'green');
        await sees(picture, 'yellow', false);
        await page.getByLabel('Animation').selectOption('ROBOT_FLAG');
        await sees(picture, 'yellow');
        await page.getByRole('slider', { name: 'Time' }).fill('1');
        await page.getByRole('button', { name: 'Play' }).waitFor();
        for (const name of ['Pause', 'Play']) {
            await page.getByRole('slider', { name: 'Time' }).press('Space');
            await page.getByRole('button', { name }).waitFor();
        }
        await page.getByRole('button', { name: 'Red' }).click();
        await sees(picture, 'red');
        await page.getByText('Parts').click();
        await page.getByLabel('GUN').uncheck();
        await sees(picture, 'cyan', false);
        const [, enhanced] = await saved(page, 'Save PNG');
        await page.getByLabel('Classic').check();
        await eventually(async () => {
            assert.notDeepEqual((await saved(page, 'Save PNG'))[1], enhanced);
        });
    });
    await t.test('it saves what is on show', async () => {
        const [pngName, png] = await saved(page, 'Save PNG');
        assert.equal(pngName, 'Robot.png');
        assert.deepEqual(await pixelsOf(picture, 'red', png), await pixelsOf(picture, 'red'));
        const [glbName, glb] = await saved(page, 'Save glTF');
        const { meshes, animations } = gltfOf(glb);
        assert.deepEqual([glbName, meshes.length, animations?.length], ['Robot.glb', 3, 1]);
        assert.equal(
            new URL(page.url()).search,
            '',
            "the user's own files stay out of the address",
        );
    });
    await t.test('findings lead to their model and their unit', async () => {
        await page.getByLabel('Problems').first().check();
        await page.getByRole('button', { name: 'Check all files' }).click();
        await says(page.locator('#check-summary'), /\d+ files checked/);
        await page.getByRole('button', { name: /Walker.ini, line.*Nowhere/i }).click();
        await says(page.locator('#title'), /^Ghost$/);
        await page.getByRole('button', { name: /Sign.w3d.*Paint.tga/i }).click();
        await says(page.locator('#title'), /^Sign.w3d$/);
        const rows = page.locator('#findings button');
        await rows.first().press('ArrowDown');
        assert.ok(await rows.nth(1).evaluate((row) => row.matches(':focus[tabindex="-1"]')));
        await page.getByLabel('Browse').first().check();
    });
    await t.test(
        'a map finds its objects in the assets, has marks, and a click picks a unit',
        async () => {
            await page.locator('#files').setInputFiles(join(mod, 'Maps/field/field.map'));
            await says(page.locator('#title'), /^field.map$/);
            await page.locator('#assets-folder').setInputFiles(mod);
            await sees(picture, 'green');
            const { count } = await pixelsOf(picture, 'white');
            await page.getByLabel('Marks').check();
            await eventually(async () => {
                assert.ok((await pixelsOf(picture, 'white')).count > count + 40);
            });
            await picture.click({ position: await pixelsOf(picture, 'green') });
            await page.getByRole('button', { name: 'Die' }).click();
            await sees(picture, 'green', false);
        },
    );
    await t.test("a mod opens on something of its own, not on its game's", async () => {
        await drop(page, join(mod, 'Maps/field'));
        await says(page.locator('#subtitle'), /^field · /);
        await says(page.locator('#title'), /^field.map$/);
        await page.getByRole('button', { name: 'Assets' }).click();
        await page.getByRole('button', { name: 'Forget' }).click();
    });
    await t.test('a texture that is dropped later is for the open model', async () => {
        await drop(page, join(mod, 'Art/W3D/Sign.w3d'));
        await says(page.locator('#findings'), /Paint.tga/i);
        await drop(page, join(files, 'Paint.tga'));
        await says(page.locator('#findings'), /^$/);
        await says(page.locator('#title'), /^Sign.w3d$/);
    });
    await t.test('so is one for a mod, and an animation', async () => {
        await drop(page, mod);
        await says(page.locator('#title'), /^Iron Strider/);
        await choose(page, 'sign.w3d');
        await says(page.locator('#findings'), /Paint.tga/i);
        await drop(page, join(files, 'Paint.tga'));
        await says(page.locator('#findings'), /^$/);
        await says(page.locator('#entries'), /Iron Strider/);
        await drop(page, join(mod, 'Art/W3D/Robot.w3d'));
        await says(page.locator('#title'), /^Robot.w3d$/);
        await drop(page, join(mod, 'Art/W3D/Robot_Flag.w3d'));
        await sees(picture, 'yellow');
    });
    await t.test('a folder that is dropped with a model holds its art', async () => {
        write(join(files, 'Skins/Paint.tga'), readFileSync(join(files, 'Paint.tga')));
        await drop(page, join(mod, 'Art/W3D/Sign.w3d'), join(files, 'Skins'));
        await says(page.locator('#subtitle'), /^2 files$/);
        await says(page.locator('#findings'), /^$/);
    });
    await t.test('the page runs on while a large folder is gathered', async () => {
        for (let i = 0; i < 500; i++) write(join(files, `Many/${i}.txt`), '');
        const steps = await picture.locator('.progress').evaluateHandle((progress) => {
            const seen = new Set<string>();
            setInterval(() => seen.add(progress.textContent));
            return seen;
        });
        await page.locator('#folder').setInputFiles(join(files, 'Many'));
        await says(page.locator('#title'), /^Many$/);
        assert.match(await steps.evaluate((seen) => [...seen].join()), /Found [1-4]00 files/);
    });
}

void test('the page, on a desktop', (t) =>
    withPage(DESKTOP, async (page) => {
        await useTheDemo(t, page);
        await useAMod(t, page);
    }));

async function pinch(page: Page): Promise<void> {
    const session = await page.context().newCDPSession(page);
    for (const [type, apart] of [
        ['touchStart', 20],
        ['touchMove', 30],
        ['touchMove', 40],
        ['touchEnd', 0],
    ] as const) {
        const touchPoints = apart ? [-1, 1].map((side) => ({ x: 180 + side * apart, y: 200 })) : [];
        await session.send('Input.dispatchTouchEvent', { type, touchPoints });
    }
}

void test('the page, on a phone, with files from a URL', (t) =>
    withPage({ viewport: { width: 360, height: 560 }, hasTouch: true }, async (page) => {
        const picture = page.locator('#picture');
        const changes = async (name: string, act: () => Promise<void>): Promise<void> => {
            const before = setting(page, name);
            await act();
            await eventually(() => {
                assert.notEqual(setting(page, name), before);
            });
        };
        await t.test('a 1 GB archive is read by a few Range requests', async () => {
            await page.goto(`${site.origin}/?src=${store.origin}/huge.big&item=Robot`);
            await sees(picture, 'green');
            const asked = store.log.filter(({ path }) => path === '/huge.big');
            assert.ok(
                asked.length <= 6 && asked.reduce((sum, { bytes }) => sum + bytes, 0) < 2 ** 21,
                JSON.stringify(asked),
            );
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
        });
        await t.test('touch, keys and the mouse move the camera', async () => {
            await pinch(page);
            await eventually(() => {
                assert.equal(Math.round(Number(setting(page, 'zoom'))), 2);
            });
            await picture.getByRole('application').focus();
            await changes('zoom', () => page.keyboard.press('f'));
            await changes('yaw', () => page.keyboard.press('ArrowLeft'));
            await changes('target', () => page.keyboard.press('Shift+ArrowLeft'));
            await page.mouse.move(180, 200);
            await changes('zoom', () => page.mouse.wheel(0, 100));
            await page.mouse.down();
            await changes('pitch', () => page.mouse.move(170, 215));
            await page.mouse.up();
        });
        await t.test('its address brings the view back', async () => {
            await page.getByLabel('Controls').first().tap();
            await page.getByRole('button', { name: 'animations' }).tap();
            await page.getByLabel('Animation').selectOption('ROBOT_FLAG');
            await changes('house-color', () => page.getByRole('button', { name: 'Red' }).tap());
            await changes('frame', () => page.getByRole('button', { name: 'Pause' }).tap());
            const [before, address] = [await pixelsOf(picture, 'yellow'), page.url()];
            await page.reload();
            await sees(picture, 'red');
            const after = await pixelsOf(picture, 'yellow');
            assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 1);
            assert.equal(page.url(), address);
        });
    }));
