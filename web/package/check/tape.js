// Plays the calls that `traceur-determinism --tape` prints, through the public API.

const ROLES = { 0: 'solid', 2: 'water', 5: 'ladder' };
const BUTTONS = ['jump', 'sprint', 'crouch', 'climb', 'grab', 'drop', 'spin', 'grapple'];
const USE = 2 ** 40;

function numbersOf(words) {
  return [...new Float64Array(BigUint64Array.from(words, it => BigInt(`0x${it}`)).buffer)];
}

function fold(hash, digest) {
  const turned = BigInt.asUintN(64, hash << 5n) | (hash >> 59n);
  return BigInt.asUintN(64, turned * 31n) ^ digest;
}

function playScene({ Host, Shape, Tuning }, lines) {
  const host = new Host();
  let hash = 0n;
  const body = shapeOf => (key, role, grips, ...rest) => {
    const options = { role: ROLES[role], grips: grips !== 0, position: rest.slice(0, 3), rotation: rest.slice(3, 7) };
    host.bodies.add(key, shapeOf(...rest.slice(7)), options);
  };
  const calls = {
    gravity: (...acceleration) => host.setGravity(acceleration),
    box: body((...size) => Shape.box(size)),
    cylinder: body(Shape.cylinder),
    capsule: body(Shape.capsule),
    heightfield: body((columns, cell, ...heights) => Shape.heightfield(heights, { columns, cellX: cell, cellZ: cell })),
    rope: (key, x, y, z, length) => host.bodies.addRope(key, { anchor: [x, y, z], length }),
    character(key, shape, length, ...rest) {
      if (host.characters.has(key)) host.characters.remove(key);
      const tuning = new Tuning({ 'body.shape': shape, 'body.length': length });
      host.characters.add(key, { position: rest.slice(0, 3), tuning }).launch(rest.slice(3));
    },
    input(key, x, y, z, bits) {
      const { input } = host.characters.get(key);
      input.move([x, y, z]).hold('use', bits >= USE);
      BUTTONS.forEach((button, bit) => input.hold(button, ((bits >> bit) & 1) === 1));
    },
    move: (key, ...pose) => host.bodies.move(key, pose.slice(0, 3), pose.slice(3)),
    step(dt) {
      host.step(dt);
      for (const it of [...host.characters].sort((a, b) => a.key - b.key)) hash = fold(hash, it.digest());
    },
  };
  for (const [word, ...words] of lines) calls[word](...numbersOf(words));
  host.dispose();
  return hash;
}

/** Gives each scene's name, its hash, and the one that it has natively. */
export function playTape(traceur, tape) {
  return tape.split(/^scene /m).slice(1).map(scene => {
    const [[name, pinned], ...lines] = scene.trim().split('\n').map(line => line.split(' '));
    return { name, pinned, hash: playScene(traceur, lines).toString(16) };
  });
}
