// Works the live link's page in Chromium. `tests/check-page` runs this.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { chromium } = require("playwright-core");

const [program, screenshots] = process.argv.slice(2);
const NAME = "<b>Tower</b> & Co";

async function serve(folder) {
  const file = path.join(folder, "tower.ron");
  execFileSync(program, ["new", file, "--floors", "14", "--cars", "4"]);
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace(/name: "[^"]*"/, `name: "${NAME}"`));
  const server = spawn(program, ["serve", file, "--listen", "127.0.0.1:0", "--speed", "8"]);
  const [printed] = await once(server.stdout, "data");
  return { server, url: String(printed).trim() };
}

async function ride(browser, server, url) {
  const faults = [];
  const open = async (options) => {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => faults.push(error));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await page.goto(url);
    return page;
  };
  const phone = await open({ viewport: { width: 375, height: 667 }, isMobile: true, hasTouch: true });
  const desktop = await open({ viewport: { width: 1100, height: 700 }, colorScheme: "dark" });
  const button = (page, name) => page.getByRole("button", { name, exact: true });
  const shows = (page, text) => page.getByLabel("Indicator").getByText(text, { exact: true }).waitFor();

  await phone.getByRole("heading", { name: NAME }).waitFor();
  await button(phone, "Pause").tap();
  await button(phone, "9").tap();
  await button(desktop, "9").and(desktop.locator(".lit")).waitFor();
  if (screenshots) await phone.screenshot({ path: path.join(screenshots, "phone.png") });
  await button(desktop, "Play").click();
  await shows(phone, "9");

  await phone.locator(".shaft").nth(2).tap();
  await phone.getByLabel("Key switch").selectOption("Independent");
  await phone.getByText("Doors open").waitFor();
  await desktop.locator(".out-of-service").waitFor();

  await button(desktop, "Pause").click();
  await desktop.getByLabel("Where you are").selectOption("floor 5");
  await button(desktop, "Call down").click();
  await button(desktop, "Call down").and(desktop.locator(".lit")).waitFor();
  if (screenshots) await desktop.screenshot({ path: path.join(screenshots, "desktop.png") });

  const overflow = await phone.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(overflow, 0, "the page fits a phone");
  assert.deepEqual(faults, []);
  server.kill();
  await phone.getByRole("alert").getByText("not answering").waitFor();
}

async function main() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hoistway-page-"));
  const { server, url } = await serve(folder);
  let browser;
  try {
    browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
    await ride(browser, server, url);
    console.log("The page works on a phone and a desktop at once.");
  } finally {
    server.kill();
    await browser?.close();
    fs.rmSync(folder, { recursive: true });
  }
}

main();
