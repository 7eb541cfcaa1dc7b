// Plays the built page in Chromium. TRACEUR names the native command, which replays what is saved.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, it } from "node:test";
import { launch } from "./browser.js";
import { MAP, MARKUP, OBJ, SCENE } from "./levels.js";
import { Player } from "./player.js";

const STATION = { crate: 3, rope: 19, climb: 25 };
/** How far from a surface's height the feet may rest, in metres: the body's skin, and a little. */
const RESTING = 0.02;
/** In milliseconds. Only a failure uses it up. */
const timeout = 300_000;

let browser, page, faults, player;

before(async () => (browser = await launch()));
after(() => browser.close());
afterEach(() => assert.deepEqual(faults.splice(0), []));

async function visit(options) {
  ({ page, faults } = await browser.tab(options));
  player = new Player(page);
  await page.goto(browser.url);
  await page.locator("#loading").waitFor({ state: "hidden" });
}

const assertRestsAt = ({ position }, height) =>
  assert.ok(Math.abs(position[1] - height) < RESTING, `at ${position}`);
const advice = (text) => page.locator("#advice", { hasText: text }).waitFor();

describe("with a keyboard", { timeout }, () => {
  before(() => visit({ viewport: { width: 480, height: 360 } }));
  after(() => page.close());

  it("opens on the course, and walks up the stairs at once", async () => {
    await advice("W A S D to move");
    await player.holding(["KeyW"], () => player.until(({ station }) => station > 0));
    assert.ok((await player.status()).seconds > 0);
  });

  it("vaults the crate, as its station and its probe say", async () => {
    await player.goTo(STATION.crate);
    await advice("press Space to vault");
    await player.pause();
    await player.holding(["KeyW"], async () => {
      await player.stepUntil(({ verdicts }) => verdicts[1][1] === "good");
      await page.locator("#verdicts .good", { hasText: "vault" }).waitFor({ state: "attached" });
      await player.holding(["Space"], () => player.stepUntil(({ mode }) => mode === "vault", 3));
      await player.stepUntil(({ mode, position }) => mode === "ground" && position[0] > 23.5);
    });
  });

  it("climbs a wall", async () => {
    await player.goTo(STATION.climb);
    await player.pause(false);
    await player.holding(["KeyW", "KeyF"], () =>
      player.until(({ mode, position }) => mode === "climb" && position[1] > 19),
    );
  });

  it("swings on a rope", async () => {
    await player.pause();
    await player.goTo(STATION.rope);
    await player.holding(["KeyW", "ShiftLeft", "KeyE"], async () => {
      await player.stepUntil(({ position }) => position[0] > 46.2, 5);
      await player.holding(["Space"], () => player.stepUntil(({ mode }) => mode === "swing"));
      await player.stepUntil(({ mode, position }) => mode === "swing" && position[0] > 52);
    });
  });

  it("saves all that as a moment, which the native command replays bit for bit", async () => {
    const modes = new Set((await player.assertReplays()).map(({ mode }) => mode));
    assert.ok(
      ["vault", "climb", "swing"].every((mode) => modes.has(mode)),
      [...modes].join(),
    );
  });

  it("rewinds, and plays on from the past", async () => {
    const past = await player.status();
    await player.holding(["KeyE"], () => player.press("Period", 12));
    assert.notDeepEqual((await player.status()).position, past.position);
    await player.press("Comma", 12);
    assert.deepEqual(await player.status(), { ...past, remembered: (await player.status()).remembered });

    await player.holding(["ArrowLeft"], () => player.until(({ tick }, then) => tick < then - 10, past.tick));
    const { tick } = await player.status();
    await player.press("KeyR");
    assert.equal((await player.status()).remembered[1], tick + 1);
  });

  it("takes a dial live, and refuses one out of range", async () => {
    await player.press("Tab");
    const speed = page.locator('[name="walk.speed"]');
    for (const value of ["2.5", "-1"]) {
      await speed.fill(value);
      await speed.press("Enter");
    }
    assert.match(await player.notice(), /walk\.speed/);
    assert.equal(await speed.inputValue(), "2.5");
    await player.press("Escape");
    await player.holding(["KeyW"], () => player.press("Period", 20));
    assert.equal((await player.status()).speed.toFixed(6), "2.500000");
    await player.assertReplays();
  });

  it("takes the mouse at a click, and steers by it", async () => {
    await player.press("KeyT");
    await page.mouse.click(100, 170);
    await page.locator("body.has-mouse").waitFor();
    await page.mouse.move(400, 170);
    await player.holding(["KeyW"], () => player.press("Period", 8));
    const { velocity } = await player.status();
    assert.ok(velocity[2] > 1, `it did not turn right: ${velocity}`);
    await page.evaluate(() => document.exitPointerLock());
  });

  it("names the cause of a bad file, and keeps the level", async () => {
    const before = await player.status();
    assert.match(await player.drop({ "bad.toml": "[[solid]]\nshape = 'bax'" }), /bad\.toml.*line 2.*bax/);
    assert.match(await player.drop({ "notes.txt": "" }), /notes\.txt: a level is one of/);
    assert.match(await player.drop({ "isle.toml": SCENE }), /floor\.obj.*is not among the files/);
    assert.match(
      await player.drop({ "void.toml": "start = [0, 0, 0]" }),
      /void\.toml: nothing in it collides/,
    );
    assert.deepEqual(await player.status(), before);
  });

  it("plays a dropped map through its teleporter, and that replays too", async () => {
    assert.match(await player.drop({ "hall.map": MAP }), /Playing hall\.map/);
    await player.holding(["KeyW"], () => player.until(({ position }) => position[0] > 90));
    const lines = await player.assertReplays({ "hall.map": MAP });
    assert.ok(lines.some(({ events }) => events.some(({ kind }) => kind === "teleported")));
  });

  it("sets a dropped level's scale and start", async () => {
    assert.match(await player.drop({ "floor.obj": OBJ }), /a scale of 0\.01 for centimetres/);
    const fields = { scale: "0.01", "start-x": "7", "start-y": "2", "start-z": "-3" };
    for (const [id, value] of Object.entries(fields)) await page.fill(`#${id}`, value);
    await page.press("#start-z", "Enter");
    assert.match(await player.notice(), /Playing floor\.obj/);
    const landed = await player.until(({ mode, position }) => mode === "ground" && position[1] < 2);
    assertRestsAt(landed, 1);
    assert.deepEqual([landed.position[0], landed.position[2]], [7, -3]);
    await player.assertReplays({ "floor.obj": OBJ });
  });

  it("shows a scene's names as text, and tours its stations", async () => {
    await player.drop({ "floor.obj": OBJ, "isle.toml": SCENE });
    await page.locator("#station-name", { hasText: MARKUP }).waitFor();
    assert.equal(await page.locator("img, #next b").count(), 0);
    await player.press("KeyO");
    assert.match(await player.notice(), /has a way through every station/);
    assertRestsAt(await player.until(({ station, scripted }) => station === 1 && !scripted), 0);
  });
});

it("shows that it is loading, and why it cannot start", { timeout }, async () => {
  ({ page, faults } = await browser.tab());
  let hold;
  const asked = new Promise((resolve) => (hold = resolve));
  await page.route("**/game.wasm", hold);
  await page.goto(browser.url);
  await page.locator("#loading-bar").waitFor();
  await (await asked).fulfill({ status: 404 });
  await page.getByText("The game cannot start: game.wasm: the server answered 404").waitFor();
  await page.close();
  faults = faults.filter((fault) => !fault.includes("404"));
});

describe("on a phone", { timeout }, () => {
  before(() => visit({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }));
  after(() => page.close());

  it("sprints by the stick and jumps by a button", async () => {
    await advice("Left thumb to move");
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await player.until(({ mode }) => mode === "ground");
    await Promise.all([player.until(({ mode }) => mode === "air"), page.tap("#pad-jump")]);
    await touch("touchStart", { x: 80, y: 540 });
    const sprinted = player.until(({ speed, station }) => speed > 6 && station > 0);
    await Promise.all([sprinted, touch("touchMove", { x: 80, y: 440 })]);
    await touch("touchEnd");
  });

  it("follows a gamepad, and names its buttons", async () => {
    // Chromium cannot be given a gamepad, so this stands in for the browser's list of them.
    const hold = (axes, button) =>
      page.evaluate(
        ([axes, button]) => {
          const buttons = Array.from({ length: 16 }, (_, index) => ({ pressed: index === button }));
          navigator.getGamepads = () => [null, { axes, buttons }];
        },
        [axes, button],
      );
    await hold([0, 0, 0, 0], 12);
    await advice("Left stick to move");
    await hold([0, -1, 0, 0]);
    await player.until(({ station }) => station > 0);
  });
});
