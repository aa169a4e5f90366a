// client.ts URL PROGRAM ARGUMENT...: stands for a program, which a browser runs for it.
import type { Job, Outcome } from './job.ts';

const [url = '', program, ...args] = process.argv.slice(2);
const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => name.startsWith('W3DR_')),
);
const job = { program, args, folder: process.cwd(), env } as Job;
const response = await fetch(`${url}run`, { method: 'POST', body: JSON.stringify(job) });
const { status, stdout, stderr } = (await response.json()) as Outcome;
process.stdout.write(stdout);
process.stderr.write(stderr);
process.exitCode = status;
