// Each failure gets its own message, and the page goes on.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DESKTOP, gltfOf, saved } from './page_jobs.ts';
import { BUILD, eventually, writeBig } from './rig.ts';
import {
    files,
    mod,
    removeWebGpu,
    says,
    sees,
    site,
    spyOn,
    store,
    withPage,
    workerOf,
} from './world.ts';

const ROBOT = '/Mod/Art/W3D/Robot.w3d';

void test('the page, when things go wrong', (t) =>
    withPage(DESKTOP, async (page) => {
        const [picture, alert] = [page.locator('#picture'), page.getByRole('alert')];
        const open = async (path: string): Promise<void> => {
            await page.getByRole('button', { name: 'URL' }).click();
            await page.getByLabel('Model, map or archive').fill(store.origin + path);
            await page.keyboard.press('Enter');
        };
        await t.test('a 404', async () => {
            await page.goto(`${site.origin}/?src=${store.origin}/absent.w3d`);
            await says(alert, /no file at .*absent.w3d \(404\)/);
        });
        await t.test('a CORS refusal', async () => {
            await open(`${ROBOT}?no-cors`);
            await says(alert, /Robot.w3d \(CORS\).*Access-Control-Allow-Origin/);
        });
        await t.test('a damaged file', async () => {
            await open('/damaged.w3d');
            await says(alert, /^This cannot be opened\s+damaged.w3d: \w/);
        });
        await t.test('a server with no Range', async () => {
            await open('/huge.big?no-range');
            await says(alert, /ignores Range requests.*too large/);
            await open('/small.big?no-range');
            await says(page.locator('.notice'), /ignores Range requests, so all 1.0 MB/);
            await sees(picture, 'green');
            await says(alert, /^$/);
        });
        await t.test('a lost device', async () => {
            const spy = await spyOn(workerOf(page));
            await page.getByRole('button', { name: 'Red' }).click();
            await sees(picture, 'red');
            await spy.loseDevice();
            await eventually(async () => {
                assert.equal(await spy.devices(), 2);
            });
            await page.getByLabel('State').selectOption('REALLYDAMAGED');
            await sees(picture, 'blue');
        });
        await t.test('too little memory, in which a 1 GB archive still opens', async () => {
            await workerOf(page).evaluate(() => {
                WebAssembly.Memory.prototype.grow = () => {
                    throw new RangeError('Maximum memory size exceeded');
                };
            });
            writeBig(join(files, 'heavy.big'), [['Art/W3D/Heavy.w3d', 200 << 20]]);
            await page.locator('#files').setInputFiles(join(files, 'heavy.big'));
            await page.getByRole('button', { name: 'Heavy.w3d' }).click();
            await says(alert, /too little memory/);
            await page.locator('#files').setInputFiles(join(files, 'huge.big'));
            await says(page.locator('#subtitle'), /huge.big/);
            await sees(picture, 'green');
        });
        await t.test('a name in Windows-1252', async () => {
            writeBig(join(files, 'old.big'), [
                ['Art\\W3D\\Caf\xe9\x80.w3d', readFileSync(join(mod, 'Art/W3D/Wreck.w3d'))],
            ]);
            await page.locator('#files').setInputFiles(join(files, 'old.big'));
            await says(page.locator('#title'), /^Café€.w3d$/);
        });
        await t.test('a worker that dies', async () => {
            await workerOf(page).evaluate(
                () => void Promise.reject(new WebAssembly.RuntimeError('unreachable')),
            );
            await says(alert, /has stopped/);
            await page.getByRole('button', { name: 'Save glTF' }).click();
            await says(page.locator('.notice'), /Nothing is open/);
            await page.getByRole('button', { name: 'Try again' }).click();
            await sees(picture, 'blue');
        });
    }));

void test('the page, with no WebGPU, explains, checks and exports', () =>
    withPage(DESKTOP, async (page) => {
        cpSync(join(BUILD, 'site'), join(files, 'site'), { recursive: true });
        removeWebGpu(join(files, 'site'));
        await page.goto(`${store.origin}/site/`);
        await says(page.getByRole('alert'), /This browser has no WebGPU/);
        assert.ok(await page.locator('.poster').isVisible());
        await page.locator('#files').setInputFiles(join(files, 'small.big'));
        await says(page.locator('#title'), /^Iron Strider/);
        await says(page.getByRole('alert'), /This browser has no WebGPU/);
        assert.ok(await page.locator('.poster').isHidden(), "the demo's picture is not the mod's");
        assert.ok(await page.getByRole('button', { name: 'Save PNG' }).isDisabled());
        assert.equal(gltfOf((await saved(page, 'Save glTF'))[1]).meshes.length, 4);
        await page.getByLabel('Problems').first().check();
        await page.getByRole('button', { name: 'Check all files' }).click();
        await page.getByRole('button', { name: /Walker.ini, line.*Nowhere/i }).click();
        await says(page.locator('#title'), /^Ghost$/);
    }));
