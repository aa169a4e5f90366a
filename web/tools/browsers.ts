// Debian's two browsers, with no screen and no GPU, and a server on localhost for them to visit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

export interface Closable {
    close(): Promise<void>;
}

/** It draws on SwiftShader. Without either of those two flags, using a canvas loses the device. */
export function launchChromium(): Promise<Browser> {
    return chromium.launch({
        executablePath: process.env.W3DR_CHROMIUM ?? '/usr/bin/chromium',
        args: [
            '--enable-unsafe-webgpu',
            '--enable-features=Vulkan',
            '--use-vulkan=swiftshader',
            '--use-angle=swiftshader',
            '--disable-quic',
        ],
    });
}

const FIREFOX_PREFERENCES = {
    'dom.webgpu.enabled': true,
    'dom.webgpu.workers.enabled': true,
    'gfx.webgpu.ignore-blocklist': true,
    // It has no business but with localhost.
    'network.dns.disabled': true,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'datareporting.policy.dataSubmissionEnabled': false,
};

/** It draws on the system's Vulkan. Playwright cannot drive it, so the page must act by itself. */
export function launchFirefox(url: string): Closable {
    const profile = mkdtempSync(join(tmpdir(), 'w3dr-firefox-'));
    const lines = Object.entries(FIREFOX_PREFERENCES).map(
        ([name, value]) => `user_pref("${name}", ${String(value)});\n`,
    );
    writeFileSync(join(profile, 'user.js'), lines.join(''));
    const firefox = spawn('firefox-esr', ['--headless', '--no-remote', '--profile', profile, url], {
        stdio: 'ignore',
        // Or it would send off reports of crashes, the user's earlier ones too.
        env: { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' },
    });
    const ended = once(firefox, 'exit');
    return {
        async close() {
            firefox.kill();
            await ended;
            rmSync(profile, { recursive: true, maxRetries: 5 });
        },
    };
}

export interface Server extends Closable {
    /** Such as http://127.0.0.1:4567, on a port that was free. */
    origin: string;
}

/** A request whose handler throws gets a 404. */
export async function listen(
    handle: (request: IncomingMessage, response: ServerResponse) => Promise<void> | void,
): Promise<Server> {
    const server = createServer((request, response) => {
        Promise.resolve()
            .then(() => handle(request, response))
            .catch(() => response.writeHead(404).end());
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return {
        origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
        async close() {
            server.close().closeAllConnections();
            await once(server, 'close');
        },
    };
}
