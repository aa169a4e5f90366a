// WebGPU has no polygon mode, so a wireframe is a list of lines, six ends a triangle, drawn with no
// indices. The vertex shader becomes a plain function, and a new entry point fetches the indices and
// the attributes for it. Lines have no front, so that runs it for all three corners and culls.
import type { PipelineState } from './pipelines.ts';
import { entryOf, Group, type Parameter } from './reflection.ts';

/** Where the geometry is bound as storage, past every slot of the interface. */
export const INDICES = 62;
export const VERTICES = 63;

const FETCH_INDEX: Record<number, string> = {
    0: 'corner',
    2: 'extractBits(wire_indices[corner / 2], corner % 2 * 16, 16)',
    4: 'wire_indices[corner]',
};

function fetchAttribute({ format, offset }: GPUVertexAttribute, type: string): string {
    const word = (n: number) => `wire_vertices[start + ${offset / 4 + n}]`;
    if (format === 'uint32') return word(0);
    const floats = ['0', '0', '0', '1'].map((absent, n) =>
        n < Number(format.at(-1)) ? `bitcast<f32>(${word(n)})` : absent,
    );
    const four = format === 'unorm8x4' ? `unpack4x8unorm(${word(0)})` : `vec4f(${floats.join()})`;
    return `${four}.${'xyzw'.slice(0, Number(/^vec(\d)/.exec(type)?.[1] ?? 1))}`;
}

function argumentFor({ source, type }: Parameter, state: PipelineState): string {
    const attribute = state.attributes[Number(source)];
    return attribute ? fetchAttribute(attribute, type) : source;
}

/** `indexSize` is in bytes, and 0 for a draw without indices. */
export function wireframeOf(code: string, state: PipelineState, indexSize: number): string {
    const { head, parameters, result } = entryOf(code);
    const withoutAttributes = (text: string) => text.replace(/@\w+(\(.*?\))?/g, '');
    const member = /@builtin\(position\)[^:{]*?(\w+):/.exec(code)?.[1];
    const position = member ? `.${member}` : '';
    const storage = (number: number, name: string) =>
        `@group(${Group.resources}) @binding(${number}) var<storage> ${name}: array<u32>;`;
    const isBack = state.twoSided
        ? 'false'
        : `determinant(corners) ${state.clockwiseFront ? '>=' : '<='} 0`;
    return `${code.replace(head, withoutAttributes(head))}
        ${indexSize ? storage(INDICES, 'wire_indices') : ''}
        ${state.attributes.length ? storage(VERTICES, 'wire_vertices') : ''}
        @vertex fn wire_main(@builtin(vertex_index) end: u32,
                             @builtin(instance_index) instance_index: u32) -> ${result} {
            var own: ${withoutAttributes(result)};
            var corners: mat3x3f;
            for (var n = 0u; n < 3; n++) {
                let corner = end / 6 * 3 + n;
                let vertex_index = ${FETCH_INDEX[indexSize] ?? ''};
                let start = vertex_index * ${state.vertexSize / 4};
                let vertex = vs_main(${parameters.map((each) => argumentFor(each, state)).join()});
                corners[n] = vertex${position}.xyw;
                if n == (end + 1) / 2 % 3 { own = vertex; }
            }
            if ${isBack} { own${position} = vec4f(0, 0, -1, 1); }
            return own;
        }`;
}
