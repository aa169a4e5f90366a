// An element's attributes and the page's address say the same things in the same words.
import { SETTING_NAMES, type Settings, type Source } from './protocol.ts';

/** `assets` has spaces between its URLs. */
export function sourceOfUrls(src: string | null, assets: string | null): Source {
    const resolve = (url: string): string => URL.parse(url, document.baseURI)?.href ?? url;
    return {
        input: src ? resolve(src) : undefined,
        assets: assets?.match(/\S+/g)?.map(resolve) ?? [],
    };
}

export function settingsFrom(valueOf: (name: string) => string | null): Settings {
    const settings: Settings = {};
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) settings.paused = '';
    for (const name of SETTING_NAMES) if (valueOf(name) !== null) settings[name] = valueOf(name);
    return settings;
}
