// Small levels to drop on the page.

/** A Quake brush between two corners. */
function brush([x, y, z], [X, Y, Z], texture) {
  // prettier-ignore
  const faces = [
    [[x, y, z], [x, Y, z], [x, y, Z]], [[X, y, z], [X, y, Z], [X, Y, z]],
    [[x, y, z], [x, y, Z], [X, y, z]], [[x, Y, z], [X, Y, z], [x, Y, Z]],
    [[x, y, z], [X, y, z], [x, Y, z]], [[x, y, Z], [x, Y, Z], [X, y, Z]],
  ];
  const line = (face) => `${face.map((point) => `( ${point.join(" ")} )`).join(" ")} ${texture} 0 0 0 1 1`;
  return `{\n${faces.map(line).join("\n")}\n}`;
}

const entity = (keys, ...brushes) =>
  ["{", ...Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`), ...brushes, "}\n"].join("\n");

/** A wide floor with a teleporter 2 m ahead of the start, whose exit is 100 m along x. */
export const MAP = [
  entity({ classname: "worldspawn" }, brush([-4096, -4096, -32], [4096, 4096, 0], "stone")),
  entity({ classname: "info_player_start", origin: "0 0 24" }),
  entity({ classname: "trigger_teleport", target: "exit" }, brush([-64, 64, 0], [64, 96, 96], "trigger")),
  entity({ classname: "info_teleport_destination", targetname: "exit", origin: "3200 0 24" }),
].join("");

/** A floor in centimetres, 200 m wide and 1 m up. */
export const OBJ = "v -1e4 100 -1e4\nv 1e4 100 -1e4\nv 1e4 100 1e4\nv -1e4 100 1e4\nf 1 4 3 2\n";

export const MARKUP = "<img src=x onerror=alert(1)>";

/** It names a mesh, and has a gap for the autopilot to jump. */
export const SCENE = `
solid = [
  { shape = "mesh", file = "floor.obj", scale = 0.0003 },
  { shape = "box", center = [9, -0.5, 0], size = [6, 1, 6] },
]
station = [
  { name = "${MARKUP}", position = [0, 0.03, 0], facing = [1, 0, 0] },
  { name = "<b>isle</b>", position = [9, 0, 0] },
]`;
