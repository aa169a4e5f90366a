# A scene of the demo's assets: $units models and $dazzles lights, on a square grid.
(([$units, $dazzles] | max | sqrt | ceil)) as $side
| ($side * 80) as $extent
| def spot($z): [(. % $side + 0.5) * 80 - $extent / 2, ((. / $side | floor) + 0.5) * 80 - $extent / 2, $z];
{
  version: 1,
  assets: ["."],
  look: "classic",
  size: [1280, 720],
  dazzle_occlusion: "depth",
  camera: {eye: [0, -1.15 * $extent, 1.15 * $extent], target: [0, 0, 0], near: ($extent / 10), far: ($extent * 4)},
  objects: [range($units) | {model: ["ParkedJet", "Tank", "Boat", "Soldier"][. % 4], position: spot(0), yaw_deg: (. * 37 % 360)}],
  dazzles: [range($dazzles) | {type: "SPARK", position: spot(25)}]
}
+ if $dazzles > 0 then {dazzle_ini: "sparks.ini"} else {} end
