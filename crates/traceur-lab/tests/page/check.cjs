// Works the report of yard.toml as a user would. Run by .ci/browser.
/* global canvas, data, local, view -- the page has these */
const assert = require("node:assert/strict");
const { execFileSync, spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

// Runs the command that ends a text, in a folder of its own where the level has the same path.
function prove(text) {
  const cwd = fs.mkdtempSync(path.join(path.dirname(process.argv[2]), "proof-"));
  fs.symlinkSync(path.resolve("crates"), path.join(cwd, "crates"));
  const env = { ...process.env, TRACEUR: path.resolve(process.env.TRACEUR) };
  const script = `traceur() { "$TRACEUR" "$@"; }; ${text.split("\n").at(-1)}`;
  assert.match(execFileSync("sh", ["-c", script], { cwd, env }).toString(), /\.toml: ok/);
  fs.unlinkSync(path.join(cwd, "crates"));
  fs.rmSync(cwd, { recursive: true });
}

async function check(page, url) {
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("dialog", (dialog) => (problems.push("a dialog opened"), dialog.dismiss()));
  page.on("request", (request) => request.url() === url || problems.push(`fetched ${request.url()}`));
  await page.goto(url);
  const map = page.locator("#map"), picked = () => page.locator("#picked").textContent();
  const shown = async () => Number(await map.getAttribute("data-shown"));
  const picture = () => map.evaluate((canvas) => canvas.toDataURL());
  const { x, y, width, height } = await map.boundingBox();
  const at = (share) => [x + width * share, y + height * 0.6];

  const slanted = await picture();
  await page.mouse.move(...at(0.5));
  await page.mouse.down({ button: "right" });
  await page.mouse.move(...at(0.7), { steps: 2 });
  await page.mouse.up({ button: "right" });
  assert.notEqual(await picture(), slanted, "it turns");
  await page.click("#fit");
  assert.equal(await picture(), slanted);

  await page.click("#above");
  const [red, green, blue] = await map.evaluate((it) => [...it.getContext("2d").getImageData(it.width * 0.3, it.height * 0.6, 1, 1).data]);
  assert.deepEqual([red, green, blue], [0x5b, 0x9b, 0xd5], "the floor has the colour of a walk");
  await page.mouse.click(...at(0.3));
  assert.match(await picked(), /Reached by walk\./);
  prove(await picked());
  await page.mouse.click(...at(0.75));
  assert.match(await picked(), /Reached by drop; trapped/);

  const goal = (await picked()).match(/--to (\S+)/)[1].split(",");
  const arrived = (goal) => document.getElementById("map").dataset.route.split(",").every((it, axis) => Math.abs(it - goal[axis]) < 0.1);
  await page.waitForFunction(arrived, goal);
  await page.mouse.click(x + 5, y + 60);
  const fitted = await picture();
  await page.mouse.move(...at(0.7));
  await page.mouse.down();
  await page.mouse.move(...at(0.25), { steps: 3 });
  await page.mouse.up();
  await page.mouse.click(...at(0.3));
  assert.match(await picked(), /Reached by drop/, "dragging brings the pit under the pointer");
  const panned = await picture();
  await page.mouse.wheel(0, -300);
  await page.waitForFunction((old) => document.getElementById("map").toDataURL() !== old, panned);
  await page.click("#above");
  await page.mouse.click(x + 5, y + 60);
  assert.equal(await picture(), fitted, "the button restores the view");

  const all = await shown();
  await page.uncheck("input[name=jump]");
  assert.ok((await shown()) < all, "a move can be hidden");
  await page.locator("#top").fill("-2");
  assert.ok((await shown()) > 400 && (await shown()) < all * 0.6, "the cut leaves only the pit");

  await page.getByRole("button", { name: "Trespass" }).click();
  assert.ok((await picked()).includes("</script><img src=x onerror=alert(1)>"), "names stay text");
  assert.equal(await page.locator("img").count(), 0);
  assert.match(await page.locator("#picked code").textContent(), /^forbidden /, "a name is set as code");
  prove(await picked());
  assert.deepEqual(problems, []);
}

// The report of vault.toml shows its lava, its door and the goal that lies far from every place.
async function checkVault(page, folder) {
  const level = path.join(__dirname, "vault.toml");
  assert.equal(spawnSync(process.env.TRACEUR, ["reach", level, "--out", folder]).status, 1);
  await page.goto(pathToFileURL(path.join(folder, "reach.html")).href);
  const map = page.locator("#map"), picture = () => map.evaluate((canvas) => canvas.toDataURL());
  const isInView = await page.evaluate(() => {
    const [x, y] = view.projection()(local(data.findings.find((it) => it.kind === "goal_missed").position));
    return x > 0 && y > 0 && x < canvas.clientWidth && y < canvas.clientHeight;
  });
  assert.ok(isInView, "the missed goal is in view");
  assert.ok(!(await page.locator("aside").textContent()).includes("`"));
  for (const layer of ["deadly", "doors"]) {
    const before = await picture();
    await page.uncheck(`input[name=${layer}]`);
    assert.notEqual(await picture(), before, `${layer} is drawn`);
  }
}

(async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    await check(await browser.newPage(), pathToFileURL(process.argv[2]).href);
    await checkVault(await browser.newPage(), path.join(path.dirname(process.argv[2]), "vault"));
    console.log("The reach report works in Chromium.");
  } finally {
    await browser.close();
  }
})();
