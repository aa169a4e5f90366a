// In the browser: asks the server for jobs, and runs them. The command's module is kept from one to
// the next, and with it the device and its pipelines.
import type { WebGpuApi } from '../../../src/gpu/webgpu/api.ts';
import type { Job, Outcome } from './job.ts';
import { type FileSystem, Mirror } from './mirror.ts';

interface Program {
    webgpu: WebGpuApi;
    FS: FileSystem;
    ENV: Record<string, string>;
    callMain(args: string[]): Promise<number>;
}

let outcome: Outcome | null = null;
let kept: { key: string; program: Program } | undefined;

async function load({ program: name, env }: Job): Promise<Program> {
    const url = new URL(`${name}.js`, location.href).href;
    const module = (await import(url)) as { default: (options: object) => Promise<Program> };
    return module.default({
        print: (line: string) => outcome && (outcome.stdout += `${line}\n`),
        printErr: (line: string) => outcome && (outcome.stderr += `${line}\n`),
        preRun: (program: Program) => Object.assign(program.ENV, env),
    });
}

async function run(job: Job): Promise<number> {
    const key = JSON.stringify([job.program, job.env]);
    const program = kept?.key === key ? kept.program : await load(job);
    kept = undefined; // should it crash
    await program.webgpu.open({ blockFormats: !job.env.W3DR_NO_BC });
    const mirror = new Mirror(program.FS);
    program.FS.chdir(job.folder);
    const status = await program.callMain(job.args);
    await mirror.close();
    if (job.program === 'w3dr') kept = { key, program };
    return status;
}

for (;;) {
    const next = await fetch('next', { method: 'POST', body: JSON.stringify(outcome) });
    outcome = { status: 134, stdout: '', stderr: '' };
    try {
        outcome.status = await run((await next.json()) as Job);
    } catch (error) {
        outcome.stderr += `${String(error)}\n${(error as Partial<Error>).stack ?? ''}\n`;
    }
}
