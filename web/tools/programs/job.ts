// One run of a program of the web build, as it passes between the server and the browser.

export interface Job {
    program: 'w3dr' | 'test-pictures';
    args: string[];
    folder: string;
    env: Record<string, string>;
}

export interface Outcome {
    status: number;
    stdout: string;
    stderr: string;
}

/** What a folder holds: each name with its size, or with null for a folder. */
export type Listing = [string, number | null][];
