// Loading, installing, playing with no server, and updating.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { writeSource } from "./editing.js";
import { SMALL, cartridgeLink, newPage, startHost, visit } from "./harness.js";
import { until } from "./log.js";
import { Visitor } from "./visitor.js";

const DIST = new URL("../dist/", import.meta.url);

async function install(t, host) {
  const visitor = await Visitor.create(t, SMALL, { serviceWorkers: "allow" });
  t.after(host.stop);
  await visitor.open(host.address);
  await visitor.sees(/^Breadboard Arcade/);
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  return visitor;
}

function isKept(visitor, name) {
  return visitor.page.evaluate((name) => caches.match(name).then(Boolean), name);
}

async function runCartridge(visitor) {
  await visitor.startWriting("T3, with tasks");
  await writeSource(visitor.page, "def main():\n    print(6 * 7)\n    yield 9");
  await visitor.page.getByRole("button", { name: "Run", exact: true }).click();
  await visitor.page.locator("#printed", { hasText: "42" }).waitFor();
}

test("the page shows its name and a bar before any script has come", async (t) => {
  const page = await newPage(t, SMALL);
  await page.route("**/main.js", () => {});
  await visit(page);
  for (const part of ["h1", "progress"]) await page.locator(part).waitFor();
});

test("a browser with no WebGL2 is told so", async (t) => {
  const page = await newPage(t, SMALL);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await visit(page);
  await page.getByText("this browser has no WebGL2").waitFor();
});

test("it can be installed, and with the server stopped a link to a game still plays", async (t) => {
  const host = await startHost();
  const visitor = await install(t, host);
  const session = await visitor.page.context().newCDPSession(visitor.page);
  assert.deepEqual((await session.send("Page.getAppManifest")).errors, []);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);

  await visitor.press("Enter");
  await visitor.page.waitForURL(`${host.address}?game=loser-corps`);
  await visitor.open(host.address);
  await visitor.sees(/^Breadboard Arcade/);
  assert.equal(await isKept(visitor, "code-editor.js"), false);
  await runCartridge(visitor);

  host.stop();
  await session.send("Network.clearBrowserCache");
  await visitor.open(`${host.address}?game=t3/tic-tac`);
  await visitor.sees(/^Tic Tac/);
  await visitor.press("z");
  await visitor.sees(/Your turn/);
  await runCartridge(visitor);
});

test("a first visit by a cartridge's link keeps the interpreter, so the link plays with the server stopped", async (t) => {
  const [host, visitor] = [await startHost(), await Visitor.create(t, SMALL, { serviceWorkers: "allow" })];
  t.after(host.stop);
  await visitor.open(host.address + cartridgeLink("def main():\n    print(6 * 7)\n    while True: yield 1"));
  await until(() => "the interpreter kept", () => isKept(visitor, "interpreter_bg.wasm"));
  // What the cartridge prints is read in the editor, which is kept only once it has been fetched.
  await visitor.page.waitForFunction(() => navigator.serviceWorker.controller);
  await visitor.page.evaluate(() => fetch("code-editor.js").then(() => {}));
  host.stop();
  await (await visitor.page.context().newCDPSession(visitor.page)).send("Network.clearBrowserCache");
  await visitor.reload();
  await visitor.sees(/\nlinked$/);
  await visitor.press("F2");
  await visitor.page.locator("#printed", { hasText: "42" }).waitFor();
});

test("half an update is refused, and a whole one waits for the player and then replaces the old", async (t) => {
  const hash = (text) => createHash("sha256").update(text).digest("base64");
  const oldStyle = readFileSync(new URL("style.css", DIST), "utf8");
  const newStyle = `${oldStyle}\nhtml { --edition: 2; }`;
  let uploaded = [];
  const host = await startHost((name, body) => {
    if (!uploaded.includes(name)) return body;
    return name === "style.css" ? newStyle : `${body}`.replace(hash(oldStyle), hash(newStyle)).replace('"version":"', '"version":"2');
  });
  const visitor = await install(t, host);
  const { page } = visitor;
  const edition = () => page.evaluate(() => getComputedStyle(document.documentElement).getPropertyValue("--edition"));
  const update = () =>
    page.evaluate(async () => {
      // Registering with another cache mode runs the same update as `update()`, which Chromium puts off for a minute.
      const { active, updateViaCache } = await navigator.serviceWorker.ready;
      const options = { updateViaCache: updateViaCache === "none" ? "imports" : "none" };
      const { installing } = await navigator.serviceWorker.register(active.scriptURL, options);
      while (installing.state === "installing") await new Promise((changed) => (installing.onstatechange = changed));
      return installing.state;
    });

  uploaded = ["service-worker.js"];
  assert.equal(await update(), "redundant");
  uploaded = ["service-worker.js", "style.css"];
  assert.equal(await update(), "installed");
  await page.getByText("A new version is ready").waitFor();
  assert.equal(await edition(), "");
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
  await visitor.sees(/^Breadboard Arcade/);
  assert.deepEqual([await edition(), (await page.evaluate(() => caches.keys())).length], ["2", 1]);
});
