// translate_shaders.ts OUTPUT NAME.c...: makes NAME.STAGE.wgsl of each NAME.STAGE.spirv, and writes
// them all to OUTPUT as C strings. It fails if one does not translate, or passes a limit.
import { NagaError } from 'naga-wasm';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { limitsPassed, STAGES, translate } from './wgsl.ts';

const [output = '', ...shaders] = process.argv.slice(2);
let strings = '';

for (const prefix of shaders.map((file) => file.replace(/\.c$/, '')))
    for (const stage of STAGES.filter((stage) => existsSync(`${prefix}.${stage}.spirv`))) {
        const name = basename(prefix);
        try {
            const code = translate(readFileSync(`${prefix}.${stage}.spirv`), stage);
            writeFileSync(`${prefix}.${stage}.wgsl`, code);
            const passed = limitsPassed(code, stage);
            if (passed.length) throw new Error(passed.join('; '));
            strings += `const char wgsl_${name}_${stage}[] = ${JSON.stringify(code)};\n`;
        } catch (error) {
            const cause = error instanceof NagaError ? error.formatted : (error as Error).message;
            console.error(`The ${stage} stage of ${name} is not for WebGPU: ${cause}`);
            process.exitCode = 1;
        }
    }
if (!process.exitCode) writeFileSync(output, strings);
