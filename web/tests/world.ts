// One browser, a small mod, and two origins: the site's, and one with the mod's files.
import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after } from 'node:test';
import type { BrowserContextOptions, Locator, Page, Worker } from 'playwright-core';
import { launchChromium } from '../tools/browsers.ts';
import { BUILD, eventually, forge, host, write, writeBig } from './rig.ts';

/** It would run a script, if a name were ever taken for markup. */
export const MARKUP = '<img src=x onerror=alert(1)>';

const OBJECTS = `Object Walker
  DisplayName = OBJECT:Walker
  KindOf = VEHICLE
  WeaponSet
    Conditions = None
    Weapon = PRIMARY Zap
  End
  Draw = W3DModelDraw ModuleTag_01
    DefaultConditionState
      Model = Robot
      Turret = TURRET
    End
    ConditionState = REALLYDAMAGED
      Model = Wreck
    End
    ConditionState = RUBBLE
      Model = Wreck
    End
  End
End

Object Ghost
  Draw = W3DModelDraw ModuleTag_01
    DefaultConditionState
      Model = Nowhere
    End
  End
End
`;

const MAGENTA_GLOW = `ParticleSystem Glow
  Shader = ADDITIVE
  Type = PARTICLE
  ParticleName = White.tga
  Lifetime = 30 30
  SystemLifetime = 1
  Size = 12 12
  BurstCount = 1 1
  Color1 = R:255 G:0 B:255 0
End
`;

export const files = mkdtempSync(join(tmpdir(), 'w3dr-web-'));
export const mod = join(files, 'Mod');
forge('make-mod', mod);
forge('make-figure', join(mod, 'Art/W3D/Sign.w3d'), 'sign', 'Paint.tga');
write(join(mod, 'Data/INI/Object/Walker.ini'), OBJECTS);
write(join(mod, 'Data/INI/ParticleSystem.ini'), MAGENTA_GLOW);
write(
    join(mod, 'Data/INI/FXList.ini'),
    'FXList FX_Zap\n  ParticleSystem\n    Name = Glow\n    Offset = X:0 Y:0 Z:20\n  End\nEnd\n',
);
write(
    join(mod, 'Data/INI/Weapon.ini'),
    'Weapon Zap\n  AttackRange = 100\n  FireFX = FX_Zap\nEnd\n',
);
write(join(mod, 'Data/Generals.str'), `OBJECT:Walker\n"Iron Strider ${MARKUP}"\nEND\n`);
write(join(files, 'Paint.tga'), readFileSync(join(mod, 'Art/Textures/White.tga')));
write(join(files, 'damaged.w3d'), readFileSync(join(mod, 'Art/W3D/Robot.w3d')).subarray(0, 300));

const members = readdirSync(mod, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(mod, name)).isFile())
    .map((name): [string, Uint8Array] => [name, readFileSync(join(mod, name))]);
const sounds = (count: number): [string, number][] =>
    Array.from({ length: count }, (_, i) => [`Data/Audio/${i}.wav`, 2 ** 18]);
// Of 1 GB and of 1 MB, with the mod at their ends.
writeBig(join(files, 'huge.big'), [...sounds(4096), ...members]);
writeBig(join(files, 'small.big'), [...sounds(4), ...members]);

export const browser = await launchChromium();
export const site = await host(join(BUILD, 'site'));
export const store = await host(files);
after(async () => {
    await Promise.all([browser.close(), site.close(), store.close()]);
    rmSync(files, { recursive: true });
});

/** Fails if the page throws, breaks its security policy, or asks anything of a third party. */
export async function withPage(
    options: BrowserContextOptions,
    use: (page: Page) => Promise<void>,
): Promise<void> {
    const context = await browser.newContext(options);
    const page = await context.newPage();
    const faults: string[] = [];
    context.on('request', (request) => {
        if (
            !/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) ||
            !['GET', 'HEAD'].includes(request.method())
        )
            faults.push(`${request.method()} ${request.url()}`);
    });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
        if (/Content Security Policy|gpu-validation/.test(message.text()))
            faults.push(message.text());
    });
    page.setDefaultTimeout(60_000);
    try {
        await use(page);
        assert.deepEqual(faults, []);
    } finally {
        await context.close();
    }
}

export const COLORS = {
    green: [0, 1, 0],
    cyan: [0, 1, 1],
    blue: [0, 0, 1],
    yellow: [1, 1, 0],
    red: [1, 0, 0],
    magenta: [1, 0, 1],
    white: [1, 1, 1],
};
export type Color = keyof typeof COLORS;

/** How many pixels of a viewer's canvas, or of a PNG file, have a colour; and their middle. */
export function pixelsOf(
    viewer: Locator,
    color: Color,
    png?: Buffer,
): Promise<{ count: number; x: number; y: number }> {
    return viewer.locator('canvas').evaluate(
        async (shown: HTMLCanvasElement, [wanted, file]) => {
            const image = await createImageBitmap(file ? new Blob([new Uint8Array(file)]) : shown);
            const [width, height] = [shown.clientWidth, shown.clientHeight];
            const pen = new OffscreenCanvas(width, height).getContext('2d', {
                willReadFrequently: true,
            });
            pen?.drawImage(image, 0, 0, width, height);
            const data = pen?.getImageData(0, 0, width, height).data ?? [];
            let [count, x, y] = [0, 0, 0];
            for (let i = 0; i < width * height; i++)
                if (
                    wanted.every((isOn, n) =>
                        isOn ? (data[4 * i + n] ?? 0) > 140 : (data[4 * i + n] ?? 0) < 110,
                    )
                )
                    [count, x, y] = [count + 1, x + (i % width), y + i / width];
            return { count, x: x / count, y: y / count };
        },
        [COLORS[color], png && [...png]] as const,
    );
}

export const sees = (viewer: Locator, color: Color, isThere = true): Promise<void> =>
    eventually(async () => {
        assert.equal(
            (await pixelsOf(viewer, color)).count > 10,
            isThere,
            `${color} in the picture`,
        );
    });

export const says = (where: Locator, text: RegExp): Promise<void> =>
    eventually(async () => {
        assert.match((await where.allInnerTexts()).join('\n'), text);
    });

interface Spy {
    frames: number;
    devices: Set<GPUDevice>;
}
declare const spy: Spy;

/** From now on it counts the worker's frames, and keeps the devices that they are drawn on. */
export async function spyOn(
    worker: Worker,
): Promise<{ frames(): Promise<number>; devices(): Promise<number>; loseDevice(): Promise<void> }> {
    await worker.evaluate(() => {
        Object.assign(globalThis, { spy: { frames: 0, devices: new Set() } });
        const watch = (kind: object, method: string, note: (self: never) => void): void => {
            const apply = (call: () => unknown, self: never, args: unknown[]): unknown => (
                note(self),
                Reflect.apply(call, self, args)
            );
            Reflect.set(
                kind,
                method,
                new Proxy(Reflect.get(kind, method) as () => unknown, { apply }),
            );
        };
        watch(GPUCanvasContext.prototype, 'getCurrentTexture', () => spy.frames++);
        watch(GPUDevice.prototype, 'createCommandEncoder', (device: GPUDevice) =>
            spy.devices.add(device),
        );
    });
    return {
        frames: () => worker.evaluate(() => spy.frames),
        devices: () => worker.evaluate(() => spy.devices.size),
        loseDevice: () =>
            worker.evaluate(() => {
                for (const each of spy.devices) each.destroy();
            }),
    };
}

/** Makes a folder's worker run as in a browser that has no WebGPU. */
export function removeWebGpu(folder: string): void {
    const script = join(folder, 'w3dr-worker.js');
    write(script, `delete WorkerNavigator.prototype.gpu;${readFileSync(script, 'utf8')}`);
}

/** Makes a folder's worker refuse, as Firefox does, to give a canvas's context twice. */
export function allowOneContext(folder: string): void {
    const script = join(folder, 'w3dr-worker.js');
    const once = `{ const get = OffscreenCanvas.prototype.getContext;
        OffscreenCanvas.prototype.getContext = function (kind) {
            this.getContext = null;
            return get.call(this, kind);
        }; }`;
    write(script, once + readFileSync(script, 'utf8'));
}

export function workerOf(page: Page): Worker {
    const [worker] = page.workers();
    assert.ok(worker);
    return worker;
}
