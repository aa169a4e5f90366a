// build_site.ts BUILD VERSION: makes BUILD/site, and from the same files the npm package in
// BUILD/package. It needs BUILD/w3dr-web.js and .wasm.
import { buildSync } from 'esbuild';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [build = '', version = ''] = process.argv.slice(2);
const root = join(import.meta.dirname, '../..');
const site = join(build, 'site');
const pack = join(build, 'package');

for (const folder of [site, pack]) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
}

const common = { absWorkingDir: join(root, 'web'), outdir: site, minify: true } as const;
buildSync({
    ...common,
    entryPoints: {
        page: 'page/main.ts',
        'w3d-viewer': 'viewer/element.ts',
        'w3dr-worker': 'viewer/worker/main.ts',
    },
    bundle: true,
    format: 'esm',
    target: 'es2022',
    alias: { 'w3dr-web': join(build, 'w3dr-web.js') },
    loader: { '.css': 'text' },
});
buildSync({ ...common, entryPoints: ['page/page.css'] });
copyFileSync(join(build, 'w3dr-web.wasm'), join(site, 'w3dr.wasm'));
for (const file of ['web/page/index.html', 'web/page/poster.jpg', 'packaging/w3dr.svg', 'LICENSE'])
    copyFileSync(join(root, file), join(site, file.replace(/.*\//, '')));

for (const file of ['w3d-viewer.js', 'w3dr-worker.js', 'w3dr.wasm', 'LICENSE'])
    copyFileSync(join(site, file), join(pack, file));
copyFileSync(join(root, 'web/viewer/api.ts'), join(pack, 'w3d-viewer.d.ts'));
const manual = readFileSync(join(root, 'docs/web.md'), 'utf8');
writeFileSync(join(pack, 'README.md'), manual.replace(/^!\[.*\n\n/gm, '')); // its picture is not packed
const manifest = {
    name: 'w3d-viewer',
    version,
    description: 'An HTML element that shows Westwood 3D models, units and maps',
    license: 'MIT',
    type: 'module',
    main: 'w3d-viewer.js',
    types: 'w3d-viewer.d.ts',
};
writeFileSync(join(pack, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
