// The club's own pages, served by a real club.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { PLAIN_HOST } from "./chromium.js";
import { newPage } from "./harness.js";

const PHONE = { width: 360, height: 740 };
const KEYRING = "breadboard-arcade/clubs.json";

let data, club, home, ownerToken, links;

async function act(action) {
  const headers = { Authorization: `Bearer ${ownerToken}` };
  const response = await fetch(`${home}api/owner`, { method: "POST", headers, body: JSON.stringify(action) });
  assert.equal(response.status, 200);
  return response.json();
}

async function capturesCsv() {
  return (await fetch(`${home}api/owner/files/captures.csv`, { headers: { Authorization: `Bearer ${ownerToken}` } })).text();
}

before(async () => {
  data = await mkdtemp(join(tmpdir(), "club-"));
  club = spawn(process.env.ARCADE, ["serve", "--listen", "127.0.0.1:0", "--data", data], { stdio: ["ignore", "pipe", "inherit"] });
  for await (home of createInterface(club.stdout)) break;
  ownerToken = (await readFile(join(data, "owner-token"), "utf8")).trim();
  await act({ action: "set", join_code: "owl" });
  links = (await act({ action: "cards", home })).cards.map(({ link }) => link);
});

after(async () => {
  if (club?.kill()) await once(club, "exit");
  await rm(data, { recursive: true });
});

async function joinAndCapture(page, name) {
  await page.fill("#new-name", name);
  await page.fill("#join-code", "OWL");
  await page.click("#capture .main");
  await page.getByText("Captured!").waitFor();
}

test("a signed-out phone joins and captures from a card's link, and stays signed in", async (t) => {
  const page = await newPage(t, PHONE);
  page.on("websocket", () => assert.fail("a socket would sign the arcade out"));
  await page.context().grantPermissions(["geolocation"]);
  await page.context().setGeolocation({ latitude: -33.5, longitude: 151.25 });
  await page.goto(links[0]);
  await page.getByText("Ada Loopwright").waitFor();
  await joinAndCapture(page, "Pip");
  const { version, sign_ins } = JSON.parse(await page.evaluate((key) => localStorage[key], KEYRING));
  assert.deepEqual([version, sign_ins], [1, [{ club: home, club_name: "Breadboard Club", name: "Pip", token: sign_ins[0].token }]]);
  assert.doesNotMatch(await capturesCsv(), /-33\.5/);

  await page.goto(links[1]);
  await page.getByText("Signed in as Pip").waitFor();
  await page.check("#locate");
  await page.click("#capture .main");
  await page.getByText("Captured!").waitFor();
  assert.match(await capturesCsv(), /Pip,Bruno Helixson,.*,-33\.5,151\.25/);
});

test("a newer or damaged keyring is left alone, and the token is shown", async (t) => {
  const page = await newPage(t, PHONE);
  for (const [name, kept] of [["Newer", '{"version":2,"sign_ins":[]}'], ["Damaged", '{"version":1,"si']]) {
    await page.goto(links[0]);
    await page.evaluate(([key, text]) => (localStorage[key] = text), [KEYRING, kept]);
    await joinAndCapture(page, name);
    assert.match(await page.innerText("#own-token"), /^(\w{4}-){4}\w{4}$/);
    assert.equal(await page.evaluate((key) => localStorage[key], KEYRING), kept);
  }
});

test("a hostile name stays text on every page", async (t) => {
  const [page, name] = [await newPage(t), "<img src=x>&lt;"];
  await page.goto(links[0]);
  await joinAndCapture(page, name);
  await page.locator("#detail").getByText(name).waitFor();

  await page.goto(`${home}owner`);
  await page.goto(`${home}owner#token=${ownerToken}`);
  await page.locator("#players").getByText(name).waitFor();
  assert.equal(page.url(), `${home}owner`);

  const { sign_ins } = JSON.parse(await page.evaluate((key) => localStorage[key], KEYRING));
  const arcade = await newPage(t);
  await arcade.goto(`${home}healthz`);
  await arcade.evaluate((token) => {
    const socket = (globalThis.socket = new WebSocket(`ws://${location.host}/socket`));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, token }));
  }, sign_ins[0].token);
  await page.goto(`${home}scores`);
  await page.locator("#here").getByText(name).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});

test("behind a join code, a lost answer is asked for again, and only a stranger must give the code for the scores", async (t) => {
  await act({ action: "set", join_code: "Owl" });
  t.after(() => act({ action: "set", join_code: "" }));
  const member = await newPage(t, PHONE);
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  for (const isLost of [true, false]) {
    await member.goto(links[0]);
    await member.locator("#new-name").fill("Unlucky");
    await member.locator("#join-code").fill("owl");
    if (isLost) await member.route("**/api/cards/*", loseAnswer, { times: 1 });
    await member.getByRole("button", { name: "Capture" }).click();
    await member.getByText(isLost ? "cannot be reached" : "Unlucky").waitFor();
  }
  await member.goto(`${home}scores`);
  await member.getByText("No ranked results yet.").waitFor();

  const stranger = await newPage(t, PHONE);
  await stranger.goto(`${home}scores`);
  for (const [code, answer] of [["hawk", "not this club's join code"], ["OWL", "No ranked results yet."]]) {
    await stranger.locator("#join-code").fill(code);
    await stranger.getByText("Show the scores").click();
    await stranger.getByText(answer).waitFor();
  }
  await stranger.reload();
  await stranger.getByText("No ranked results yet.").waitFor();
  const [file] = await Promise.all([stranger.waitForEvent("download"), stranger.getByText("Export CSV").click()]);
  assert.match(await readFile(await file.path(), "utf8"), /time,player,level/);
});

test("a newcomer at a card is given a sign-in link, which works after the club's address has changed", async (t) => {
  const [page, later] = [await newPage(t, PHONE), await newPage(t, PHONE)];
  await act({ action: "set", join_code: "owl" });
  await page.goto(links[0]);
  await joinAndCapture(page, "Rover");
  const signInLink = await page.locator("#keep-link code").innerText();
  await later.goto(links[1].replace("127.0.0.1", PLAIN_HOST));
  await later.getByText("I have a token").click();
  await later.fill("#token", signInLink);
  await later.click("#capture .main");
  await later.getByText("Rover's collection").waitFor();
});

test("the owner is warned of an address that may change, and of names that the game cannot show", async (t) => {
  const page = await newPage(t);
  await page.goto(`${home}owner#token=${ownerToken}`);
  for (const [address, mayChange] of [["https://club.example.org/", false], ["http://192.168.1.20:8642/", true]]) {
    await page.fill("#home", address);
    assert.equal(await page.getByText("DHCP reservation").isVisible(), mayChange, address);
  }
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss().then(() => dialog.message()));
  await page.click("#print");
  assert.match(await asked, /address changes, these cards stop working/);

  const roster = await readFile(new URL("../../assets/profemon/roster.csv", import.meta.url), "utf8");
  t.after(() => act({ action: "forget_roster" }));
  const buffer = Buffer.from(roster.replace("Ada Loopwright", "李明"));
  await page.setInputFiles("#roster-files", { name: "roster.csv", mimeType: "text/csv", buffer });
  await page.click("#roster .main");
  await page.getByText("it shows question marks in 李明.").waitFor();
});

test("the longest name and subject fit on a card, between its portrait and its QR code", async (t) => {
  const page = await newPage(t);
  await page.goto(`${home}owner#token=${ownerToken}`);
  const longest = "W".repeat(34);
  const roster = await readFile(new URL("../../assets/profemon/roster.csv", import.meta.url), "utf8");
  t.after(() => act({ action: "forget_roster" }));
  const buffer = Buffer.from(roster.replace("Ada Loopwright", longest).replace("Computer science", longest));
  await page.setInputFiles("#roster-files", { name: "roster.csv", mimeType: "text/csv", buffer });
  await page.click("#roster .main");
  await page.locator("#roster").getByText("Imported.").waitFor();
  await page.click("#cards .main");

  const card = page.locator(".card", { hasText: longest });
  const [portrait, text, code] = await Promise.all([".portrait", "p", ".qr"].map((part) => card.locator(part).boundingBox()));
  const face = await card.boundingBox();
  assert.ok(portrait.y + portrait.height <= text.y && text.y + text.height <= code.y, "the text is between the pictures");
  assert.ok(code.y + code.height < face.y + face.height, "the QR code is on the card");
  assert.equal(Math.round((code.height * 25.4) / 96), 35, "the QR code is 35 mm high");
});
