// What a stage declares, read from the WGSL that the translator writes. Layouts are made from this,
// so no list of a shader's bindings is kept anywhere.

/** The bind groups. The constants have one each, so that a new offset is all that a draw sets. */
export const Group = { frame: 0, draw: 1, resources: 2 } as const;

export type BindingKind =
    | 'uniform'
    | 'read-only-storage'
    | 'storage'
    | 'filtering'
    | 'comparison'
    | 'float'
    | 'unfilterable-float'
    | 'depth';

export interface Binding {
    number: number;
    kind: BindingKind;
    isArray: boolean;
    isMultisampled: boolean;
}

export interface Parameter {
    /** The name of a built-in value, or the number of a location. */
    source: string;
    type: string;
}

function kindOf(code: string, space: string, name: string, type: string): BindingKind {
    if (space === 'uniform') return 'uniform';
    if (space) return space.includes('read_write') ? 'storage' : 'read-only-storage';
    if (type.startsWith('sampler')) return type === 'sampler' ? 'filtering' : 'comparison';
    if (type.startsWith('texture_depth')) return 'depth';
    if (!/^texture_(multisampled_)?2d(_array)?<f32>$/.test(type))
        throw new Error(`the WebGPU back end cannot bind a ${type}`);
    // A texture that is only loaded from may be a depth buffer.
    const sampled = new RegExp(`texture(Sample|Gather)\\w*\\((\\w+, )?${name},`).test(code);
    return sampled ? 'float' : 'unfilterable-float';
}

export function bindingsOf(code: string): Binding[] {
    const declarations = code.matchAll(/@binding\((\d+)\)\s*var(?:<(.*?)>)? (\w+): (.*?);/g);
    return [...declarations].map(([, number, space = '', name = '', type = '']) => ({
        number: Number(number),
        kind: kindOf(code, space, name, type),
        isArray: type.includes('2d_array'),
        isMultisampled: type.includes('multisampled'),
    }));
}

/** The head of the entry point, up to its brace. */
export function entryOf(code: string): { head: string; parameters: Parameter[]; result: string } {
    const found = /@(?:vertex|fragment|compute)[^{]*?fn \w+\(([^{]*?)\)\s*(?:->([^{]*))?\{/.exec(
        code,
    );
    if (!found) throw new Error('a shader has no entry point');
    const [head, list = '', result = ''] = found;
    const parameters = list.matchAll(/@(?:builtin|location)\((\w+)\)[^:]*: ([\w<>]+)/g);
    return {
        head,
        parameters: [...parameters].map(([, source = '', type = '']) => ({ source, type })),
        result: result.trim(),
    };
}
