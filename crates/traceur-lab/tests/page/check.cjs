// Works the report of yard.toml as a user would. Run by .ci/browser.
const assert = require("node:assert/strict");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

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

  await page.mouse.click(...at(0.3));
  assert.match(await picked(), /Reached by walk\..*\n.*--to/);
  await page.mouse.click(...at(0.75));
  assert.match(await picked(), /Reached by drop; trapped/);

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
  await page.click("#fit");
  assert.notEqual(await picture(), panned);
  await page.mouse.click(...at(0.75));
  assert.equal(await picture(), fitted, "Fit restores the first view");

  const all = await shown();
  await page.uncheck("input[name=jump]");
  assert.ok((await shown()) < all, "a move can be hidden");
  await page.locator("#top").fill("-2");
  assert.ok((await shown()) > 400 && (await shown()) < all * 0.6, "the cut leaves only the pit");

  await page.getByRole("button", { name: "Trespass" }).click();
  assert.ok((await picked()).includes("</script><img src=x onerror=alert(1)>"), "names stay text");
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(problems, []);
}

(async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  try {
    await check(await browser.newPage(), pathToFileURL(process.argv[2]).href);
    console.log("The reach report works in Chromium.");
  } finally {
    await browser.close();
  }
})();
