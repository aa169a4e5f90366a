// with_browser.ts chromium|firefox COMMAND...: runs a command for which `w3dr` and `test-pictures`
// are those of the web build, in one browser that stays open until it ends.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type Closable, launchChromium, launchFirefox } from './browsers.ts';
import { servePrograms } from './programs/server.ts';

async function visit(browser: string | undefined, url: string): Promise<Closable> {
    if (browser === 'firefox') return launchFirefox(url);
    const chromium = await launchChromium();
    await (await chromium.newPage()).goto(url);
    return chromium;
}

const [name, command = '', ...args] = process.argv.slice(2);
const server = await servePrograms();
const browser = await visit(name, server.url);
const folder = mkdtempSync(join(tmpdir(), 'w3dr-programs-'));
try {
    for (const program of ['w3dr', 'test-pictures']) {
        const script = `#!/bin/sh\nexec node "$W3DR_CLIENT" ${server.url} ${program} "$@"\n`;
        writeFileSync(join(folder, program), script, { mode: 0o700 });
    }
    const env = {
        ...process.env,
        PATH: folder + delimiter + (process.env.PATH ?? ''),
        W3DR_CLIENT: join(import.meta.dirname, 'programs/client.ts'),
    };
    const child = spawn(command, args, { stdio: 'inherit', env });
    for (const signal of ['SIGINT', 'SIGTERM'] as const)
        process.on(signal, () => child.kill(signal));
    const [status] = (await once(child, 'exit')) as [number | null];
    process.exitCode = status ?? 1;
} finally {
    rmSync(folder, { recursive: true });
    await browser.close();
    await server.close();
}
