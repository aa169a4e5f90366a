// translate_shader.ts PREFIX STAGE...: makes PREFIX.STAGE.wgsl of each PREFIX.STAGE.spirv, and prints
// them as fields of a struct gpu_shader. It fails if one does not translate, or passes a limit.
import { NagaError } from 'naga-wasm';
import { readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { limitsPassed, type Stage, translate } from './wgsl.ts';

const [prefix = '', ...stages] = process.argv.slice(2);

for (const stage of stages as Stage[]) {
    try {
        const code = translate(readFileSync(`${prefix}.${stage}.spirv`), stage);
        writeFileSync(`${prefix}.${stage}.wgsl`, code);
        const passed = limitsPassed(code, stage);
        if (passed.length) throw new Error(passed.join('; '));
        console.log(`    .${stage}.wgsl = ${JSON.stringify(code)},`);
    } catch (error) {
        const cause = error instanceof NagaError ? error.formatted : String(error);
        console.error(`The ${stage} stage of ${basename(prefix)} is not for WebGPU: ${cause}`);
        process.exitCode = 1;
    }
}
