// The constants of passes and draws, gathered in pages that are written to the GPU once a submit.

const PAGE_SIZE = 1 << 18;
const WINDOW = 4096; // that a shader may see
const ALIGNMENT = 256;

interface Page {
    buffer: GPUBuffer;
    group: GPUBindGroup;
    bytes: Uint8Array<ArrayBuffer>;
    used: number;
}

export class Constants {
    readonly layout: GPUBindGroupLayout;
    private readonly device: GPUDevice;
    private readonly pages: Page[] = [];
    private open = 0;
    /** What each slot holds: its page, and its offset in that. */
    private readonly slots: { group: GPUBindGroup; offset: [number]; isNew: boolean }[];

    constructor(device: GPUDevice) {
        const { VERTEX, FRAGMENT, COMPUTE } = GPUShaderStage;
        const visibility = VERTEX | FRAGMENT | COMPUTE;
        this.device = device;
        this.layout = device.createBindGroupLayout({
            entries: [{ binding: 0, visibility, buffer: { hasDynamicOffset: true } }],
        });
        const { group } = this.addPage();
        this.slots = [0, 1].map(() => ({ group, offset: [0], isNew: true }));
    }

    private addPage(): Page {
        const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
        const buffer = this.device.createBuffer({ size: PAGE_SIZE, usage });
        const group = this.device.createBindGroup({
            layout: this.layout,
            entries: [{ binding: 0, resource: { buffer, size: WINDOW } }],
        });
        const page = { buffer, group, bytes: new Uint8Array(PAGE_SIZE), used: 0 };
        this.pages.push(page);
        return page;
    }

    write(slot: number, start: number, bytes: Uint8Array): void {
        if ((this.pages[this.open]?.used ?? 0) + WINDOW > PAGE_SIZE) this.open++;
        const page = this.pages[this.open] ?? this.addPage();
        page.bytes.set(bytes, page.used + start);
        this.slots[slot] = { group: page.group, offset: [page.used], isNew: true };
        page.used += Math.ceil((start + bytes.length) / ALIGNMENT) * ALIGNMENT;
    }

    /** Sets the groups that have changed, or both for a pass that has only begun. */
    bind(pass: GPUBindingCommandsMixin, all: boolean): void {
        this.slots.forEach((slot, group) => {
            if (all || slot.isNew) pass.setBindGroup(group, slot.group, slot.offset);
            slot.isNew = false;
        });
    }

    /** Just before a submit. */
    upload(): void {
        for (const page of this.pages) {
            if (page.used) this.device.queue.writeBuffer(page.buffer, 0, page.bytes, 0, page.used);
            page.used = 0;
        }
        this.open = 0;
    }
}
