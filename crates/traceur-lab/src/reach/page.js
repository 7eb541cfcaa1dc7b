"use strict";
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const canvas = $("map"), pen = canvas.getContext("2d");
const KINDS = {
  forbidden_reached: ["Forbidden zones reached", "#d00000"], goal_missed: ["Goals not found", "#d00000"],
  forbidden_gained: ["Forbidden zones that the other dials reach", "#d00000"], goal_lost: ["Goals that the other dials lose", "#d00000"],
  goal_reached: ["Goals reached", "#008a3e"], trap: ["Traps", "#7a00cc"],
  fall: ["Ways to fall out", "#444"], near_miss: ["Near misses", "#c77700"],
};

// Text from a level only ever goes through textContent.
function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

const places = [];
for (let i = 0; i < data.places.length; i += 5) {
  const [x, y, z, move, trapped] = data.places.slice(i, i + 5);
  places.push({ x: x / 100, y: y / 100, z: z / 100, move, trapped });
}
// Paths are 32-bit, so everything is drawn relative to the start.
const start = places[0];
const span = (axis) => places.reduce(([a, b], p) => [Math.min(a, p[axis]), Math.max(b, p[axis])], [Infinity, -Infinity]);
const view = { x: 0, z: 0, scale: 1 };
let shapes = [], shown = [], mark = null;

function toggle(parent, colour, name, count, checked) {
  const label = add(parent, "label"), box = add(label, "input");
  Object.assign(box, { type: "checkbox", checked, name, onchange: cut });
  add(label, "i").style.background = colour;
  add(label, "span", name);
  add(label, "span", count);
  return box;
}

const moves = data.moves.map(({ name, colour }, index) => {
  const count = places.filter((place) => place.move === index).length, css = `rgb(${colour})`;
  return { name, css, box: count ? toggle($("legend"), css, name, count, true) : null };
});
const point = ([x, y, z]) => ({ x, y, z });
const layers = [
  ["trapped", "#7a00cc", places.filter((place) => place.trapped)],
  ...(data.comparison ? [["gained", "#00c040", data.comparison.gained.map(point)], ["lost", "#ff0000", data.comparison.lost.map(point)],
    ["harder", "#ff9900", data.comparison.harder.map((it) => point(it.position))]] : []),
].map(([name, css, points]) => ({ css, points, box: toggle($("layers"), css, name, points.length, true) }));
const linksBox = toggle($("layers"), "#222", "links", data.links.length, false);
const marksBox = toggle($("layers"), "#c77700", "findings", data.findings.length, true);

const inCut = (y) => y >= +$("bottom").value && y <= +$("top").value;
const tile = (path, p, side) => path.rect(p.x - start.x - side / 2, p.z - start.z - side / 2, side, side);

// Rebuilds what is drawn for the heights and moves chosen.
function cut() {
  const [low, high] = [+$("bottom").value, +$("top").value];
  for (const id of ["top", "bottom"]) $(id).nextElementSibling.textContent = `${(+$(id).value).toFixed(1)} m`;
  const floors = new Path2D(), walls = new Path2D();
  for (let i = 0; i < data.level.length; i += 9) {
    let [a, b, c] = [0, 3, 6].map((at) => point(data.level.slice(i + at, i + at + 3).map((cm) => cm / 100)));
    if (Math.min(a.y, b.y, c.y) > high || Math.max(a.y, b.y, c.y) < low) continue;
    const [u, v] = [b, c].map((p) => [p.x - a.x, p.y - a.y, p.z - a.z]);
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    const flatness = Math.abs(normal[1]) / Math.hypot(...normal);
    if (!(flatness > 0.7 || flatness < 0.1)) continue;
    if (normal[1] < 0) [b, c] = [c, b];
    const path = flatness > 0.7 ? floors : walls;
    [a, b, c, a].forEach((p, n) => path[n ? "lineTo" : "moveTo"](p.x - start.x, p.z - start.z));
  }
  const highest = new Map();
  for (const place of places) {
    if (!inCut(place.y) || !moves[place.move].box.checked) continue;
    const column = `${Math.round(place.x / data.cell)},${Math.round(place.z / data.cell)}`;
    if (!(highest.get(column)?.y > place.y)) highest.set(column, place);
  }
  shown = [...highest.values()];
  const snapped = (p) => ({ x: Math.round(p.x / data.cell) * data.cell, z: Math.round(p.z / data.cell) * data.cell });
  const tiles = moves.map(({ css }) => ({ css, fill: new Path2D() }));
  shown.forEach((place) => tile(tiles[place.move].fill, snapped(place), data.cell * 1.02));
  shapes = [{ css: "#d9dde3", fill: floors }, ...tiles, { css: "#39404d66", stroke: walls }];
  for (const { css, points, box } of layers) {
    const fill = new Path2D();
    if (box.checked) points.forEach((p) => inCut(p.y) && tile(fill, snapped(p), data.cell * 0.55));
    shapes.push({ css, fill });
  }
  for (const { name, css } of linksBox.checked ? moves : []) {
    const stroke = new Path2D();
    for (const link of data.links.filter((it) => it.move === name && inCut(it.start[1]))) {
      stroke.moveTo(link.start[0] - start.x, link.start[2] - start.z);
      stroke.lineTo(link.end[0] - start.x, link.end[2] - start.z);
    }
    shapes.push({ css, stroke });
  }
  canvas.dataset.shown = shown.length;
  draw();
}

const toScreen = (p) => [canvas.clientWidth / 2 + (p.x - view.x) * view.scale, canvas.clientHeight / 2 + (p.z - view.z) * view.scale];
const toWorld = (event) => ({
  x: view.x + (event.offsetX - canvas.clientWidth / 2) / view.scale,
  z: view.z + (event.offsetY - canvas.clientHeight / 2) / view.scale,
});

function ring(p, radius, fill, stroke) {
  pen.beginPath();
  pen.arc(...toScreen(p), radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: fill, strokeStyle: stroke, lineWidth: 2 });
  pen.fill();
  pen.stroke();
}

function draw() {
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((size) => size * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.save();
  pen.translate(...toScreen(start));
  pen.scale(view.scale, view.scale);
  Object.assign(pen, { lineWidth: 1 / view.scale, lineJoin: "bevel" });
  for (const { css, fill, stroke } of shapes) {
    pen.fillStyle = pen.strokeStyle = css;
    fill ? pen.fill(fill) : pen.stroke(stroke);
  }
  pen.restore();
  for (const { kind, position } of marksBox.checked ? data.findings : []) {
    if (inCut(position[1])) ring(point(position), 5, KINDS[kind][1], "#fff");
  }
  ring(start, 7, "#fff", "#000");
  if (mark) ring(mark, 14, "#0000", "#000");
  const metres = 10 ** Math.floor(Math.log10(250 / view.scale));
  Object.assign(pen, { fillStyle: "#21252e", font: "14px system-ui, sans-serif" });
  pen.fillRect(14, 32, metres * view.scale, 3);
  pen.fillText(`${metres} m`, 14, 26);
}

function fit() {
  const [[left, right], [near, far]] = [span("x"), span("z")];
  const scale = Math.min(canvas.clientWidth / (right - left + 8), canvas.clientHeight / (far - near + 8));
  Object.assign(view, { x: (left + right) / 2, z: (near + far) / 2, scale });
  draw();
}

function pick(p, text) {
  mark = p;
  $("picked").textContent = text;
  draw();
}

const triple = (p) => [p.x, p.y, p.z].map((it) => it.toFixed(2)).join(",");
function click(at) {
  const distance = (p) => Math.hypot(p.x - at.x, p.z - at.z);
  const finding = marksBox.checked && data.findings.find((it) => inCut(it.position[1]) && distance(point(it.position)) * view.scale < 7);
  const place = shown.reduce((best, it) => (distance(it) < (best ? distance(best) : data.cell) ? it : best), null);
  if (finding) pick(point(finding.position), `${finding.text}, at ${triple(point(finding.position))}`);
  else if (!place) pick(null, "No place was found here, at the heights shown.");
  else pick(place, `Reached by ${moves[place.move].name}${place.trapped ? "; trapped" : ""}. For a proof:\n` +
    `traceur reach LEVEL --from ${data.from} --to ${triple(place)} --proof proof.toml`);
}

let drag = null;
canvas.onpointerdown = (event) => {
  drag = { ...toWorld(event), travel: 0 };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = (event) => {
  if (!drag) return;
  const at = toWorld(event);
  drag.travel += Math.hypot(drag.x - at.x, drag.z - at.z) * view.scale;
  Object.assign(view, { x: view.x + drag.x - at.x, z: view.z + drag.z - at.z });
  draw();
};
canvas.onpointerup = (event) => {
  if (drag?.travel < 4) click(toWorld(event));
  drag = null;
};
canvas.onwheel = (event) => {
  event.preventDefault();
  const before = toWorld(event);
  view.scale = Math.min(400, Math.max(0.2, view.scale * Math.exp(-event.deltaY / 400)));
  const after = toWorld(event);
  Object.assign(view, { x: view.x + before.x - after.x, z: view.z + before.z - after.z });
  draw();
};

const [lowest, topmost] = span("y");
for (const [id, value] of [["top", Math.ceil(topmost + 2)], ["bottom", Math.floor(lowest - 1)]]) {
  Object.assign($(id), { min: Math.floor(lowest - 1), max: Math.ceil(topmost + 2), value, oninput: cut });
}
for (const [kind, [heading, colour]] of Object.entries(KINDS)) {
  const findings = data.findings.filter((finding) => finding.kind === kind);
  if (!findings.length) continue;
  const group = add($("findings"), "details");
  group.open = findings.length <= 8;
  add(group, "summary", `${heading} (${findings.length})`).style.color = colour;
  for (const { text, position, relies_on = [] } of findings) {
    add(group, "button", text).onclick = (event) => {
      const at = point(position);
      document.querySelector("[aria-current]")?.removeAttribute("aria-current");
      event.target.setAttribute("aria-current", "true");
      Object.assign(view, { x: at.x, z: at.z, scale: Math.max(view.scale, 25) });
      // Takes away the floors that would hide it.
      $("top").value = at.y + 2;
      $("bottom").value = Math.min($("bottom").value, at.y - 1);
      cut();
      pick(at, [`${text}, at ${triple(at)}`, ...relies_on.map((need) => `The way relies on ${need}`)].join("\n"));
    };
  }
}
if (!data.findings.length) add($("findings"), "p", "None.");
document.title = $("title").textContent = `What can be reached in ${data.title}`;
$("limits").textContent = data.limits;
$("fit").onclick = fit;
onresize = draw;
cut();
fit();
