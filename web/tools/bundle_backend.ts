// bundle_backend.ts PREFIX: makes the WebGPU back end's script into the two files that Emscripten
// links. PREFIX.pre.js is the code, and PREFIX.library.js names each function that C may call.
import { buildSync } from 'esbuild';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const prefix = process.argv[2] ?? '';
const folder = join(import.meta.dirname, '../../src/gpu/webgpu');

buildSync({
    entryPoints: [join(folder, 'imports.ts')],
    outfile: `${prefix}.pre.js`,
    bundle: true,
    globalName: 'WebGpu',
    target: 'es2022',
    footer: { js: "Module['webgpu'] = WebGpu.api;" },
});

const names = readFileSync(join(folder, 'imports.ts'), 'utf8').match(/(?<=function )webgpu_js_\w+/g);
writeFileSync(
    `${prefix}.library.js`,
    `addToLibrary({
    ${(names ?? []).map((name) => `${name}: 'WebGpu.${name}',`).join('\n    ')}
    webgpu_js_describe__deps: ['$UTF8ToString', '$stringToUTF8'],
#if ASYNCIFY == 2
    webgpu_js_block__async: true,
    webgpu_js_block: () => WebGpu.api.idle().then(() => true),
#else
    webgpu_js_block: () => false,
#endif
});
`,
);
