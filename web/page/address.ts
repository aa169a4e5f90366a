// The view in the page's address. Its names are the element's attributes.
import { type Place, SETTING_NAMES, type Settings, type Source } from '../viewer/protocol.ts';

/** Browsers refuse to change the address many times a second. */
const DELAY_MS = 150;

const isUrl = (place: Place | undefined): place is string => typeof place === 'string';

let timer = 0;

/** Of the user's own files it says nothing, not even their names. */
export function writeAddress({ input, assets }: Source, settings: Settings): void {
    const query = new URLSearchParams();
    const urls = assets.filter(isUrl);
    if (isUrl(input)) query.set('src', input);
    if (!Array.isArray(input)) {
        if (urls.length) query.set('assets', urls.join(' '));
        for (const name of SETTING_NAMES)
            if (name in settings) query.set(name, settings[name] ?? '');
    }
    const text = query.toString().replace(/%(3A|2F|2C)/g, decodeURIComponent);
    clearTimeout(timer);
    timer = window.setTimeout(() => {
        history.replaceState(null, '', text ? `?${text}` : location.pathname);
    }, DELAY_MS);
}
