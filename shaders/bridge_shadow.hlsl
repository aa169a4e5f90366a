// A bridge's depth from the sun, with the holes of its texture.
#include "ground_mesh.hlsli"

void ps_main(varyings input) {
    clip(surface.Sample(surface_sampler, input.uv).a - ALPHA_TEST_THRESHOLD);
}
