// What web/tools/build_site.ts supplies.

declare module '*.css' {
    const text: string;
    export default text;
}

/** Emscripten's script for apps/web. */
declare module 'w3dr-web' {
    export default function instantiate(options: object): Promise<unknown>;
}
