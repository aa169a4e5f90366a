// Direct3D 8's light and texture coordinates, for one vertex.
#include "mesh_place.hlsli"
#include "shroud.hlsli"

StructuredBuffer<float4> extras : AT_BUFFER(SLOT_EXTRAS);

// Both are saturated apart, so that a pixel need only mix them by how much of the sun it sees.
struct vertex_light {
    float4 in_sun;
    float3 in_shadow;
    float3 diffuse; // the surface's own
    float3 to_first_light;
};

float3 directional_color(uint i) {
    return has(MESH_INFANTRY) ? frame.infantry_light_color[i].rgb : frame.light_color[i].rgb;
}

// What arrives at a vertex. `sun` is the part of `direct` that a shadow takes from.
struct arriving_light {
    float3 all_round, direct, sun;
    float3 to_first;
};

arriving_light light_of_pass(float3 position, float3 normal) {
    arriving_light light;
    light.to_first = frame.to_light[0].xyz;
    light.sun = directional_color(0) * max(dot(normal, light.to_first), 0);
    light.all_round = frame.ambient;
    light.direct = light.sun;
    [branch] if (frame.directional_count > 1) {
        [unroll] for (uint i = 1; i < DIRECTIONAL_LIGHTS; i++)
            light.direct += directional_color(i) * max(dot(normal, frame.to_light[i].xyz), 0);
    }
    [branch] if (has(MESH_LOCAL_LIGHTS))
        add_local_lights(position, normal, light.all_round, light.direct);
    return light;
}

arriving_light light_of_instance(float3 position, float3 normal, uint first_row) {
    arriving_light light;
    light.all_round = extras[first_row].rgb;
    light.direct = 0;
    light.sun = 0;
    light.to_first = 0;
    float4 counts = extras[first_row + 1];
    [loop] for (uint i = 0; i < (uint)counts.x; i++) {
        uint row = first_row + EXTRAS_HEAD_ROWS + (uint)counts.y + i * EXTRAS_LIGHT_ROWS;
        float4 place = extras[row];
        float4 color = extras[row + 1];
        float3 toward = place.xyz;
        float share = 1;
        if (place.w > 0) {
            float span = distance(place.xyz, position);
            toward = (place.xyz - position) / max(span, 1e-6);
            share = span > place.w ? 0 : point_attenuation(span, color.w, place.w);
        }
        float3 direct = color.rgb * (share * max(dot(normal, toward), 0));
        light.all_round += extras[row + 2].rgb * share;
        light.direct += direct;
        if (i == 0) {
            light.to_first = toward;
            light.sun = place.w > 0 ? float3(0, 0, 0) : direct;
        }
    }
    return light;
}

vertex_light light_vertex(placed_vertex placed, uint packed_color, mesh_instance instance) {
    float4 color = unpack_color(packed_color);
    float4 diffuse = float4(mesh.diffuse, mesh.opacity);
    float3 ambient = mesh.ambient;
    [branch] if (has(MESH_HOUSE_COLORED)) {
        ambient = unpack_color(instance.house_color).rgb;
        diffuse.rgb = ambient;
    }
    diffuse = has(MESH_VERTEX_DIFFUSE) ? color : diffuse;
    ambient = has(MESH_VERTEX_AMBIENT) ? color.rgb : ambient;

    float3 normal = has(MESH_LIGHTMAPPED) ? float3(0, 0, 0) : placed.normal;
    bool has_own_lights = false;
    float3 emissive = mesh.emissive;
    [branch] if (has(MESH_OWN_LIGHTS | MESH_EXTRA_PASS) && instance.extras != NO_EXTRAS) {
        has_own_lights = extras[instance.extras + 1].x >= 0;
        emissive *= has(MESH_EXTRA_PASS) ? 1 - extras[instance.extras].w : 1;
    }
    arriving_light arriving;
    [branch] if (has_own_lights)
        arriving = light_of_instance(placed.position, normal, instance.extras);
    else
        arriving = light_of_pass(placed.position, normal);

    float3 total = emissive + ambient * arriving.all_round + diffuse.rgb * arriving.direct;
    vertex_light light;
    light.in_sun = has(MESH_UNLIT) ? color : saturate(float4(total, diffuse.a));
    light.in_shadow =
        has(MESH_UNLIT) ? color.rgb : saturate(total - diffuse.rgb * arriving.sun * frame.shadow_strength);
    light.diffuse = has_own_lights ? float3(0, 0, 0) : diffuse.rgb;
    light.to_first_light = arriving.to_first;
    return light;
}

// Its place under the shroud, and 1 if it takes that.
float3 shroud_place(placed_vertex placed, mesh_instance instance) {
    return float3(placed.position.xy, has(MESH_SWAYS) ? 1 : unpack_color(instance.house_color).a);
}

float3 shroud_of_pixel(float3 place) {
    return lerp(float3(1, 1, 1), shroud_at(place.xy), place.z);
}

// The rows of the first stage's mapper, with an instance's offset for this part in place of theirs.
void first_mapper(mesh_instance instance, uint entry, out float4 u_row, out float4 v_row) {
    u_row = mesh.mapper_rows[0];
    v_row = mesh.mapper_rows[1];
    [branch] if (has(MESH_UV_OFFSETS) && instance.extras != NO_EXTRAS) {
        uint count = (uint)extras[instance.extras + 1].y;
        [loop] for (uint i = 0; i < count; i++) {
            float4 offset = extras[instance.extras + EXTRAS_HEAD_ROWS + i];
            if (entry >= (uint)offset.x && entry < (uint)offset.y) {
                u_row.w = offset.z;
                v_row.w = offset.w;
            }
        }
    }
}

// For every source but the screen.
float2 map_uv(uint source, float4 u_row, float4 v_row, float2 uv, placed_vertex placed) {
    float3 v = float3(uv, 0);
    [branch] if (source != MAP_UV) {
        v = placed.normal;
        if (source == MAP_VIEW_REFLECTION || source == MAP_WORLD_REFLECTION)
            v = reflect(normalize(placed.position - frame.eye), v);
        if (source == MAP_VIEW_NORMAL || source == MAP_VIEW_REFLECTION)
            v = apply(frame.view[0], frame.view[1], frame.view[2], float4(v, 0));
    }
    return float2(dot(u_row, float4(v, 1)), dot(v_row, float4(v, 1)));
}
