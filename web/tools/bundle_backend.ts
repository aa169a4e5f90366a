// bundle_backend.ts PREFIX: makes the WebGPU back end's script into the two files that Emscripten
// links. PREFIX.pre.js is the code, which stays outside of what Emscripten's optimiser reads, since
// that knows too little of the language. PREFIX.library.js names each function that C may call.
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
    minify: true,
    banner: { js: 'function makeWebGpu(heap, UTF8ToString, stringToUTF8) {' },
    footer: { js: 'return WebGpu; }' },
});

const names = readFileSync(join(folder, 'imports.ts'), 'utf8').match(
    /(?<=function )webgpu_js_\w+/g,
);
writeFileSync(
    `${prefix}.library.js`,
    `addToLibrary({
    ${(names ?? []).map((name) => `${name}: 'WebGpu.${name}', ${name}__deps: ['$WebGpu'],`).join('\n    ')}
    $WebGpu: 'makeWebGpu(() => HEAPU8, UTF8ToString, stringToUTF8)',
    $WebGpu__deps: ['$UTF8ToString', '$stringToUTF8'],
    $WebGpu__postset: "Module['webgpu'] = WebGpu.api;",
#if ASYNCIFY == 2
    webgpu_js_block__async: true,
    webgpu_js_block: () => WebGpu.api.idle().then(() => true),
#else
    webgpu_js_block: () => false,
#endif
});
`,
);
