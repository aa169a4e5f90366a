import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Sharpness } from '../viewer/worker/sharpness.ts';

void test('a picture that was slow for a moment gets its pixels back', () => {
    const sharpness = new Sharpness();
    for (let i = 0; i < 3; i++) sharpness.note(400);
    assert.equal(sharpness.share, 0.4);
    for (let i = 0; i < 120; i++) sharpness.note(17);
    assert.equal(sharpness.share, 1);
});
