const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const canvas = $("map"), pen = canvas.getContext("2d"), view = new View(canvas);
// How far over its floor a tile floats (m), how near a click must be (pixels), and the longest that a route plays (s).
const LIFT = 0.06, CLICK = 7, LONGEST_PLAY = 8;
const KINDS = {
  forbidden_reached: ["Forbidden zones reached", "#d00000"], goal_missed: ["Goals not found", "#d00000"],
  forbidden_gained: ["Forbidden zones that the other dials reach", "#d00000"], goal_lost: ["Goals that the other dials lose", "#d00000"],
  zone_unchecked: ["Zones that were not checked", "#d00000"], goal_reached: ["Goals reached", "#008a3e"], trap: ["Traps", "#7a00cc"],
  fall: ["Ways to fall out", "#444"], near_miss: ["Near misses", "#c77700"],
};

// Text from a level only ever goes through textContent.
function add(parent, tag, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.textContent = text;
  return element;
}

// Sets what a sentence has between backticks as code.
function addProse(parent, tag, text) {
  const element = add(parent, tag);
  text.split(/`([^`]*)`/).forEach((part, index) => add(element, index % 2 ? "code" : "span", part));
  return element;
}

const anchor = data.places.slice(0, 3).map((cm) => cm / 100);
const local = (point) => point.map((it, axis) => it - anchor[axis]);
const fromCentimetres = (numbers) => numbers.map((cm, index) => cm / 100 - anchor[index % 3]);
const triples = (numbers) => Array.from({ length: numbers.length / 3 }, (_, at) => numbers.slice(3 * at, 3 * at + 3));
const apart = (a, b) => Math.hypot(...a.map((it, axis) => it - b[axis]));
const least = (items, measure) => items.reduce((best, it) => (measure(it) < measure(best) ? it : best), items[0]);
const spelt = (at) => at.map((it, axis) => (it + anchor[axis]).toFixed(2)).join(",");

const places = [];
for (let i = 0; i < data.places.length; i += 8) {
  const [x, y, z, move, trapped, swims, repeat, before] = data.places.slice(i, i + 8);
  places.push({ at: fromCentimetres([x, y, z]), move, trapped, swims, repeat, before, index: places.length });
}
const span = (values) => values.reduce(([a, b], it) => [Math.min(a, it), Math.max(b, it)], [Infinity, -Infinity]);
// A goal that was missed may lie far from every place.
const sights = [...places.map((place) => place.at), ...data.findings.map((finding) => local(finding.position))];
const box = [0, 1, 2].map((axis) => span(sights.map((at) => at[axis])));
let mark = null, route = [], played = 0, playing = 0, picture = null;

function toggle(parent, colour, name, count, checked) {
  const label = add(parent, "label"), input = add(label, "input");
  Object.assign(input, { type: "checkbox", checked, name, onchange: draw });
  add(label, "i").style.background = `rgb(${colour})`;
  add(label, "span", name);
  add(label, "span", count);
  return input;
}

const opaque = (colour) => [...colour.map((it) => it / 255), 1];
function tiles(points, share, lift, colour) {
  const snap = (at, axis) => Math.round((at[axis] + anchor[axis]) / data.cell) * data.cell - anchor[axis];
  const corners = [[-1, -1], [-1, 1], [1, 1], [-1, -1], [1, 1], [1, -1]].map((it) => it.map((side) => (side * share * data.cell) / 2));
  return view.shape(points.flatMap((at) => corners.flatMap(([x, z]) => [snap(at, 0) + x, at[1] + lift, snap(at, 2) + z])), opaque(colour));
}

const moves = data.moves.map(({ name, colour }, index) => {
  const points = places.filter((place) => place.move === index).map((place) => place.at);
  const ends = data.links.filter((link) => link.move === name).flatMap((link) => [link.start, link.end].flatMap(local));
  const count = places.filter((place) => place.move === index && !place.repeat).length;
  const input = points.length ? toggle($("legend"), colour, name, count, true) : null;
  return { name, input, shape: tiles(points, 1, LIFT, colour), links: view.shape(ends, opaque(colour), true) };
});
const { gained, lost, harder } = data.comparison ?? {};
const layers = [
  ["trapped", [122, 0, 204], places.filter((place) => place.trapped).map((place) => place.at)],
  ["gained", [0, 192, 64], gained?.map(local)],
  ["lost", [255, 0, 0], lost?.map(local)],
  ["harder", [255, 153, 0], harder?.map((it) => local(it.position))],
].filter((layer) => layer[2]).map(([name, colour, points]) => (
  { shape: tiles(points, 0.55, 2 * LIFT, colour), input: toggle($("layers"), colour, name, points.length, true) }
));
const parts = [["deadly", [230, 57, 0], data.deadly], ["doors", [140, 90, 40], data.doors]].filter((it) => it[2].length).map(([name, colour, corners]) => (
  { shape: { ...view.shape(fromCentimetres(corners), [...opaque(colour).slice(0, 3), 0.45]), isShaded: true }, input: toggle($("layers"), colour, name, "", true) }
));
const linksBox = toggle($("layers"), [34, 34, 34], "links", data.links.length, false);
const marksBox = toggle($("layers"), [199, 119, 0], "findings", data.findings.length, true);
const wallsBox = toggle($("layers"), [200, 205, 214], "solid walls", "", false);
const level = { ...view.shape(fromCentimetres(data.level)), isShaded: true };

const heights = () => ["bottom", "top"].map((id) => +$(id).value - anchor[1]);
function shown() {
  const [low, high] = heights();
  return places.filter(({ at, move }) => at[1] >= low && at[1] <= high && moves[move].input.checked);
}
function marked() {
  const [low, high] = heights(), isIn = (y) => y >= low && y <= high;
  return marksBox.checked ? data.findings.filter((finding) => isIn(local(finding.position)[1])) : [];
}

function draw() {
  for (const id of ["top", "bottom"]) $(id).nextElementSibling.textContent = `${(+$(id).value).toFixed(1)} m`;
  [canvas.width, canvas.height] = [canvas.clientWidth, canvas.clientHeight].map((size) => size * devicePixelRatio);
  const shapes = [
    { ...level, colour: wallsBox.checked ? [0.85, 0.87, 0.9, 1] : [0.45, 0.5, 0.58, 0.07] },
    ...[...moves, ...layers, ...parts].filter((it) => it.input?.checked).map((it) => it.shape),
    ...(linksBox.checked ? moves.map((move) => move.links) : []),
  ];
  const depth = Math.hypot(...box.map(([a, b]) => b - a)) + Math.hypot(...view.center) + 200;
  const [low, high] = heights();
  picture = view.gl && view.draw(shapes, [low, high + 2 * LIFT], depth);
  // The card may drop its picture once that has been shown, so the marks go over a copy.
  if (picture) {
    const copy = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
    copy.getContext("2d").drawImage(picture, 0, 0);
    picture = copy;
  }
  canvas.dataset.shown = shown().length;
  drawMarks();
}

function drawMarks() {
  const project = view.projection();
  const ring = (at, radius, fillStyle, strokeStyle) => {
    pen.beginPath();
    pen.arc(...project(at).slice(0, 2), radius, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle, strokeStyle, lineWidth: 2 }).fill();
    pen.stroke();
  };
  pen.reset();
  if (picture) pen.drawImage(picture, 0, 0);
  pen.scale(devicePixelRatio, devicePixelRatio);
  marked().forEach(({ kind, position }) => ring(local(position), 5, KINDS[kind][1], "#fff"));
  pen.beginPath();
  route.slice(0, played + 1).forEach((at) => pen.lineTo(...project(at).slice(0, 2)));
  Object.assign(pen, { strokeStyle: "#111", lineWidth: 2.5, lineJoin: "round" }).stroke();
  ring(places[0].at, 7, "#fff", "#000");
  if (route.length) ring(route[played], 5, "#111", "#fff");
  if (mark) ring(mark, 14, "#0000", "#000");
  const metres = 10 ** Math.floor(Math.log10(250 / view.scale));
  Object.assign(pen, { fillStyle: "#21252e", font: "14px system-ui, sans-serif" });
  pen.fillRect(14, 32, metres * view.scale, 3);
  pen.fillText(`${metres} m`, 14, 26);
  canvas.dataset.route = route.length ? spelt(route[played]) : "";
}

function fit(yaw, pitch) {
  Object.assign(view, { yaw, pitch, scale: 1, center: box.map(([a, b]) => (a + b) / 2) });
  const pixels = sights.map(view.projection());
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => span(pixels.map((it) => it[axis])));
  view.pan((canvas.clientWidth - left - right) / 2, (canvas.clientHeight - top - bottom) / 2);
  view.scale = Math.min(canvas.clientWidth / (right - left + 8), canvas.clientHeight / (bottom - top + 8));
  draw();
}

function routeTo(place) {
  const legs = [];
  for (; place.index > 0; place = places[place.before]) {
    const flight = data.flights[place.index];
    legs.push(flight ? triples(fromCentimetres(flight)) : [place.at]);
  }
  return [place.at, ...legs.reverse().flat()];
}

// Shows some lines of text and plays a route, a point each 1/30 s unless that would take too long.
function pick(at, lines, proof = [], points = []) {
  [mark, route, played] = [at, points, 0];
  $("picked").replaceChildren();
  addProse($("picked"), "span", lines.join("\n"));
  // A backtick in a command is part of a file's name.
  proof.forEach((line) => add($("picked"), "span", `\n${line}`));
  cancelAnimationFrame(playing);
  const began = performance.now(), rate = Math.max(30, route.length / LONGEST_PLAY) / 1000;
  (function play() {
    played = Math.max(0, Math.min(route.length - 1, Math.floor((performance.now() - began) * rate)));
    drawMarks();
    if (played < route.length - 1) playing = requestAnimationFrame(play);
  })();
}

const quoted = (word) => (/^[\w./,:=+@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const command = (...words) => [...data.command, "--from", `${data.from}`, ...words].map(quoted).join(" ");
const proofOf = (at) => ["For a proof:", `${command("--to", spelt(at), "--proof", "proof.toml")}; traceur run proof.toml`];
const proofOfPlace = (place) => (place.swims ? [] : proofOf(place.at));

function pickFinding({ kind, text, position, zone, nearest, relies_on = [] }) {
  const at = local(position), lines = [`${text} (${spelt(at)})`, ...relies_on.map((need) => `The way relies on ${need}`)];
  const isEnd = (it) => (it.zone ?? undefined) === zone && apart(it.position, position) < 0.01;
  const end = /^(goal|forbidden)_/.test(kind) && data.ends.find(isEnd);
  if (end) {
    const number = data.ends.filter((it) => it.zone && it.forbidden === end.forbidden).indexOf(end) + 1;
    const file = `proofs/${end.forbidden ? "trespass" : "goal"}-${number}.toml`;
    const proof = zone ? ["For a proof:", `${command("--out", "proofs")}; traceur run ${file}`] : proofOf(at);
    pick(at, lines, proof, [...routeTo(places[end.place]), ...triples(fromCentimetres(end.flight))]);
  } else {
    const wanted = local(nearest ?? position), place = least(places, (it) => apart(it.at, wanted));
    pick(at, lines, proofOfPlace(place), routeTo(place));
  }
}

function click(event) {
  const project = view.projection(), off = (at) => apart([event.offsetX, event.offsetY], project(at));
  const finding = marked().find((it) => off(local(it.position)) < CLICK);
  const under = shown().filter((it) => off(it.at) < Math.max(CLICK, 0.75 * data.cell * view.scale));
  // Of the floors under the pointer, the one in front.
  const place = least(under, (it) => off(it.at) / view.scale + project(it.at)[2] / 2);
  if (finding) pickFinding(finding);
  else if (!place) pick(null, ["No place was found here, at the heights shown."]);
  else pick(place.at, [`Reached by ${moves[place.move].name}${place.trapped ? "; trapped" : ""}.`], proofOfPlace(place), routeTo(place));
}

let drag = null;
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.onpointerdown = (event) => {
  drag = { x: event.offsetX, y: event.offsetY, travel: 0, turns: event.button === 2 || event.shiftKey };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
  if (!drag) return;
  view[drag.turns ? "turn" : "pan"](x - drag.x, y - drag.y);
  drag = { ...drag, x, y, travel: drag.travel + Math.hypot(x - drag.x, y - drag.y) };
  draw();
};
canvas.onpointerup = (event) => {
  if (drag?.travel < 4) click(event);
  drag = null;
};
canvas.onwheel = (event) => {
  event.preventDefault();
  const [right, down] = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
  view.pan(-right, -down);
  view.scale = Math.min(400, Math.max(0.2, view.scale * Math.exp(-event.deltaY / 400)));
  view.pan(right, down);
  draw();
};
canvas.onkeydown = (event) => {
  const way = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] }[event.key];
  if (!way) return;
  event.preventDefault();
  view.turn(...way);
  draw();
};

const [lowest, topmost] = [Math.floor(box[1][0] + anchor[1] - 1), Math.ceil(box[1][1] + anchor[1] + 3)];
for (const [id, value] of [["top", topmost], ["bottom", lowest]]) {
  Object.assign($(id), { min: lowest, max: topmost, value, oninput: draw });
}

function addButton(parent, finding, label) {
  addProse(parent, "button", finding.change ? `${label} (${finding.change})` : label).onclick = (event) => {
    document.querySelector("[aria-current]")?.removeAttribute("aria-current");
    event.currentTarget.setAttribute("aria-current", "true");
    Object.assign(view, { center: local(finding.position), scale: Math.max(view.scale, 25) });
    // Takes away the floors that would hide it.
    $("top").value = finding.position[1] + 2;
    $("bottom").value = Math.min($("bottom").value, finding.position[1] - 1);
    draw();
    pickFinding(finding);
  };
}

for (const [kind, [heading, colour]] of Object.entries(KINDS)) {
  const findings = data.findings.filter((finding) => finding.kind === kind), alike = new Map();
  if (!findings.length) continue;
  findings.forEach((it) => alike.get(it.text)?.push(it) ?? alike.set(it.text, [it]));
  const group = add($("findings"), "details");
  group.open = alike.size <= 8;
  add(group, "summary", `${heading} (${findings.length})`).style.color = colour;
  for (const [text, same] of alike) {
    const parent = same.length > 1 ? add(group, "details") : group;
    if (same.length > 1) addProse(parent, "summary", `${text} (${same.length})`);
    same.forEach((it) => addButton(parent, it, same.length > 1 ? `at ${spelt(local(it.position))}` : text));
  }
}
if (!data.findings.length) add($("findings"), "p", "None.");
if (!view.gl) $("picked").textContent = "This browser has no WebGL 2, so only findings and routes are drawn.";
document.title = $("title").textContent = `What can be reached in ${data.title}`;
addProse($("limits"), "span", data.limits);
$("fit").onclick = () => fit(0.5, 0.85);
$("above").onclick = () => fit(0, Math.PI / 2);
onresize = draw;
$("fit").click();
