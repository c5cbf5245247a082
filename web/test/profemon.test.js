import assert from "node:assert/strict";
import { test } from "node:test";
import { PNG } from "pngjs";
import { download, newPage, press, visit, waitForPixels } from "./harness.js";

const OPTIONS = "Escape ArrowDown ArrowDown Enter";

/** Waits for one pixel of the Profeball's screen, which is shown at twice its size. */
function waitForBall(page, what, x, y, color) {
  return waitForPixels(page, what, (pixel) => color.every((level, at) => Math.abs(pixel(290 + 2 * x, 168 + 2 * y)[at] - level) < 4));
}

test("a club edits the template, imports it with a portrait, and still has it after a reload", async (t) => {
  const page = await newPage(t);
  await visit(page, "?game=profemon");
  await waitForBall(page, "the menu", 100, 0, [0, 170, 170]);
  const template = await download(page, `${OPTIONS} ArrowDown ArrowDown Enter`);
  const photo = new PNG({ width: 64, height: 64 });
  photo.data.fill(Buffer.from([255, 0, 255, 255]));
  const importWith = async (keys, row) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, keys)]);
    await chooser.setFiles([
      { name: "zoe.png", mimeType: "image/png", buffer: PNG.sync.write(photo) },
      { name: "staff.csv", mimeType: "text/csv", buffer: Buffer.from(template + row) },
    ]);
  };
  const row = "c0:ff:ee:00,Zoë Žák,99,9,9,9,9,9,Fold,Fold,Fold,Fold,,,zoe.png";

  const refusal = page.waitForEvent("console", (message) => message.text().includes("Nothing was imported"));
  await importWith("ArrowUp ArrowUp Enter", row.replace("99", "lots"));
  assert.match((await refusal).text(), /staff\.csv: line 14, column hp/);
  await importWith("Enter", row);
  await page.waitForFunction(() => localStorage["breadboard-arcade/save.ron"]?.includes("staff.csv"));

  await visit(page, "?game=profemon");
  await waitForBall(page, "the menu", 2, 13, [255, 255, 85]);
  await press(page, "z");
  await waitForBall(page, "the reader", 2, 13, [0, 0, 85]);
  await page.keyboard.type("c0 ff ee 00\n");
  await waitForBall(page, "the portrait", 80, 40, [255, 0, 255]);
  assert.match(await page.evaluate(() => localStorage["breadboard-arcade/save.ron"]), /C0 FF EE 00.*Zoë Žák/);
});
