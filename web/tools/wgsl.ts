// SPIR-V to WGSL, by naga, and the check that a stage keeps within WebGPU's default limits.
import { parseSpirv, validate, writeWgsl } from 'naga-wasm';
import { type BindingKind, bindingsOf, entryOf, Group } from '../../src/gpu/webgpu/reflection.ts';

export const STAGES = ['vertex', 'pixel', 'compute'] as const;
export type Stage = (typeof STAGES)[number];

export function translate(spirv: Uint8Array, stage: Stage): string {
    const module = parseSpirv(spirv);
    let code = writeWgsl(module, validate(module));
    if (stage === 'vertex') {
        // naga takes Vulkan's y to point down, but the Vulkan back end turns its viewport over.
        const flip = /let (\w+) = ([\w.]+\.y);\s*\2 = -\(\1\);(?![^]*@vertex)/;
        if (!flip.test(code))
            throw new Error('the translator did not negate y, as it was known to');
        code = code.replace(flip, '');
    }
    // HLSL lets a shader sample inside a branch.
    if (stage === 'pixel') code = `diagnostic(off, derivative_uniformity);\n${code}`;
    return code
        .replace(/@group\(0\) @binding\((\d+)\)/g, (_, number: string) =>
            Number(number) < Group.resources
                ? `@group(${number}) @binding(0)`
                : `@group(${Group.resources}) @binding(${number})`,
        )
        .replace(/\s*\n\s*/g, '\n');
}

/** A sentence for each limit that the stage passes. */
export function limitsPassed(code: string, stage: Stage): string[] {
    const bindings = bindingsOf(code);
    const count = (...kinds: BindingKind[]) =>
        bindings.filter(({ kind }) => kinds.includes(kind)).length;
    const { head, parameters } = entryOf(code);
    const size = /@workgroup_size\((.*?)\)/.exec(head)?.[1]?.split(',').map(Number) ?? [];
    const outputs = code.replace(head, '').match(/@location/g)?.length ?? 0;
    const inputs = parameters.filter(({ source }) => source !== 'position').length;
    const limits: [string, number, number][] = [
        ['storage buffers', count('storage', 'read-only-storage'), 8],
        ['writable buffers', count('storage'), stage === 'vertex' ? 0 : 8],
        ['textures', count('float', 'unfilterable-float', 'depth'), 16],
        ['samplers', count('filtering', 'comparison'), 16],
        ['inputs', inputs, 16],
        ['outputs', outputs, 16],
        ['threads in a group', size.reduce((product, side) => product * side, 1), 256],
        ["threads along a group's z", size[2] ?? 1, 64],
        ['bytes of group memory', groupMemory(code), 16384],
    ];
    return limits
        .filter(([, used, most]) => used > most)
        .map(([what, used, most]) => `it has ${used} ${what}, and WebGPU allows ${most}`);
}

/** The size and the alignment of a type, by WGSL's rules. */
function measure(code: string, type: string): [number, number] {
    const roundUp = (value: number, step: number) => Math.ceil(value / step) * step;
    const array = /^array<(.*), (\d+)>$/.exec(type);
    const matrix = /^mat(\d)x(\d)/.exec(type);
    if (array ?? matrix) {
        const [size, alignment] = measure(code, array?.[1] ?? `vec${matrix?.[2] ?? ''}`);
        return [roundUp(size, alignment) * Number(array?.[2] ?? matrix?.[1]), alignment];
    }
    const width = Number(/^vec(\d)/.exec(type)?.[1] ?? 1);
    const members = new RegExp(`struct ${type} \\{([^}]*)`).exec(code)?.[1];
    if (!members) return [width * 4, width === 3 ? 16 : width * 4];
    let [end, largest] = [0, 4];
    for (const [, member = ''] of members.matchAll(/: (.*),$/gm)) {
        const [size, alignment] = measure(code, member);
        end = roundUp(end, alignment) + size;
        largest = Math.max(largest, alignment);
    }
    return [roundUp(end, largest), largest];
}

function groupMemory(code: string): number {
    const variables = [...code.matchAll(/var<workgroup> \w+: (.*?);/g)];
    return variables.reduce(
        (sum, [, type = '']) => sum + Math.ceil(measure(code, type)[0] / 16) * 16,
        0,
    );
}
