// One triangle that covers the viewport, whose depth range gives it its depth.
float4 vs_main(uint corner : SV_VertexID) : SV_Position {
    return float4(corner == 1 ? 3.0 : -1.0, corner == 2 ? 3.0 : -1.0, 0, 1);
}
