import assert from "node:assert/strict";
import { test } from "node:test";
import { PLAIN_HOST } from "./chromium.js";
import { SMALL, visit, waitForFrames } from "./harness.js";
import { NEEDS_VIRTUAL_BOARD, enrol, inputsFile, setJoinCode, startBoard, startClub, startPlayer } from "./native.js";
import { startTlsProxy } from "./tls-proxy.js";
import { Visitor } from "./visitor.js";

const ADAS_CARD = "0A 1B 2C 3D";
const roomLink = (player) => player.said.next((line) => line.match(/The room is open: (.*)/)?.[1]);
const isTold = (player, words) => player.said.next((line) => line.includes(words));

test("a Profemon battle against a native player outlasts a reload, and location waits for its switch", NEEDS_VIRTUAL_BOARD, async (t) => {
  const [club, ball] = [await startClub(t), await startBoard(t, "profeball")];
  const ned = startPlayer(t, "profemon", club.link, "Ned", ball.device);
  const nedIsAt = (screen) => ned.states.next(({ players }) => players[0].screen === screen);
  await nedIsAt("menu");
  ball.tell(`card ${ADAS_CARD}`);
  await nedIsAt("captured");
  ball.tap("a");

  const geolocation = { latitude: 51.5, longitude: -0.25 };
  const wendy = await Visitor.create(t, SMALL, { geolocation, permissions: ["geolocation"] });
  await wendy.open(`${club.link}?game=profemon`);
  await wendy.join("Wendy");
  await wendy.sees(/^Profemon/);
  await wendy.press("ArrowUp z");
  await waitForFrames(wendy.page);
  await wendy.page.keyboard.type(`${ADAS_CARD}\n`);
  assert.ok((await wendy.told("scanned")).captured);

  await wendy.press("Escape ArrowUp Enter");
  await wendy.choose("More");
  await wendy.pointAt("Captures keep my location");
  assert.ok(!wendy.sent.all.some(({ type }) => type === "locate"));
  await wendy.press("Enter");
  assert.deepEqual(await wendy.sent.next((message) => message.location), geolocation);
  await wendy.press("Enter");
  await wendy.sent.next(({ type, location }) => type === "locate" && !location);
  await wendy.press("Escape");
  await wendy.choose("Profemon");

  await wendy.sees(/^Profemon/);
  await wendy.press("ArrowDown ArrowDown z ArrowDown ArrowDown z");
  await wendy.told("offers");
  ball.tap("up");
  ball.tap("a");
  await nedIsAt("battle-menu");
  ball.tap("down");
  ball.tap("a");
  await wendy.heard.next(({ message }) => message?.offers?.[0]?.name === "Ned");
  await wendy.catchUp();
  await wendy.press("z");
  await ned.states.next(({ players }) => players[0].rows?.[0] === "Wendy");
  ball.tap("a");
  await Promise.all([nedIsAt("selection"), wendy.told("paired")]);
  ball.tap("a");
  // The socket hears before the ball does, and until then a push would back out of the pairing.
  await wendy.catchUp();
  await wendy.told("started", () => wendy.press("z"));

  // Up points at the first move, and up again uses it.
  const pushUp = () => (ball.tap("up"), wendy.press("ArrowUp"));
  let turn = await wendy.told("turn", pushUp);
  await wendy.reload();
  await isTold(ned, "Wendy has lost the connection, or is reloading");
  const { fighting } = await wendy.told("standing");
  assert.deepEqual([fighting.turn, fighting.fighters], [2, turn.beats.at(-1).fighters]);
  await isTold(ned, "Wendy is back");
  while (turn.won === null) turn = await wendy.told("turn", pushUp);
  await nedIsAt(turn.won ? "lost" : "won");
  const { battle } = ned.states.all.findLast(({ players }) => players[0].battle).players[0];
  assert.deepEqual([battle.opponent_hp, battle.player_hp], turn.beats.at(-1).fighters.map(({ hp }) => hp));
});

test("a Simon challenge from a plain HTTP page wakes a virtual board, and both get one sequence", NEEDS_VIRTUAL_BOARD, async (t) => {
  const [club, ring] = [await startClub(t), await startBoard(t, "cpx")];
  const ned = startPlayer(t, "simon", club.link, "Ned", ring.device);
  await ned.states.next(({ players }) => players[0].phase === "idle");
  const wendy = await Visitor.create(t);
  const download = wendy.page.waitForResponse("**/arcade_bg.wasm");
  await wendy.open(`http://${PLAIN_HOST}:${club.port}/`);
  assert.equal(await (await download).headerValue("content-encoding"), "gzip", "Brotli is offered only on secure origins");
  await wendy.join("Wendy");
  assert.equal(await wendy.page.evaluate(() => isSecureContext), false);
  await wendy.sees(/withholds the microphone, your location, serial ports and offline use/);
  await wendy.choose("Ned");
  await wendy.choose("Invite to Simon");

  // Ned sees only his ring: amber in every other place is a challenge, and pure blue is a digit.
  const count = (leds, color) => leds.filter((led) => color.test(led)).length;
  const [AMBER, BLUE, GREEN] = [/^(?!00)..(?!00)..00$/, /^0000(?!00)/, /^00(?!00)..00$/];
  const readDigit = async () => {
    const digit = await ring.looks.next(({ leds }) => count(leds, BLUE));
    await ring.looks.next(({ leds }) => !count(leds, BLUE));
    return digit;
  };
  await ring.looks.next(({ leds }) => count(leds, AMBER) === 5);
  ring.tap("a");
  const first = await readDigit();
  const other = (first % 9) + 1;
  const playNed = async () => {
    ring.tell(`digit${first} down`);
    for (const digit of [await readDigit(), await readDigit()]) {
      ring.tell(`digit${digit} down`);
      await ring.looks.next(({ leds }) => count(leds, GREEN) === digit);
      // If the same digit came again during its own echo, the ring would have no change to show.
      await ring.looks.next(({ leds }) => !count(leds, GREEN));
    }
    for (let shown = 0; shown < 3; shown++) await readDigit();
    ring.tell(`digit${other} down`);
  };
  const playWendy = async () => {
    await wendy.sees(/Round 1: type/);
    await wendy.press(`${first}`);
    await wendy.sees(/Round 2: type/);
    await wendy.press(`${other}`);
  };
  await Promise.all([playNed(), playWendy()]);

  const duel = await ned.states.next(({ club: { duel } }) => duel?.own_score && duel.rival_score && duel);
  assert.deepEqual([duel.rival.name, duel.own_score.level, duel.rival_score.level], ["Wendy", 2, 1]);
  await wendy.sees(/Ned wins the duel with level 2/);
});

test("a Loser Corps match from a room's link outlasts a hidden tab and a reload, and ends in the room", async (t) => {
  const club = await startClub(t);
  const romp = (at) => ["right", "a", "b", "left"].map((key, step) => `${at + 30 * step} ${key} down\n${at + 30 * step + 40} ${key} up\n`);
  const inputs = inputsFile(t, Array.from({ length: 20 }, (_, round) => romp(round * 150)).flat().join(""));
  const ned = startPlayer(t, "loser-corps", club.link, "Ned", ["--set", "minutes=1", "--inputs", inputs]);
  const wendy = await Visitor.create(t, { width: 320, height: 240 });
  await wendy.open(await roomLink(ned));
  await wendy.join("Wendy");
  const start = await ned.states.next((state) => state.time > 30 && state.players[1]);
  await ned.states.next(({ players }) => players[1].x !== start.x && players[1].shots.length, () => wendy.press("ArrowLeft x"));

  await wendy.setHidden(true);
  await isTold(ned, "Wendy has switched to another tab. The match waits");
  await wendy.setHidden(false);
  const { time } = ned.states.last;
  await ned.states.next((state) => state.time > time + 60);

  await wendy.reload();
  await isTold(ned, "Wendy has lost the connection, or is reloading");
  const { room } = await wendy.heard.next((message) => message.type === "leg" && message.state && message);
  assert.deepEqual(room.seats.map((seat) => seat.is_out), [false, false]);

  // In steps, since a loaded machine stretches the minute.
  for (const time of [1200, 2400, 3599]) await ned.states.next((state) => state.time >= time);
  const result = await ned.states.next((state) => state.screen === "result" && state);
  assert.deepEqual([result.time, result.players.length], [3600, 2]);
  // The result screen ignores B at first, and a second B would leave the room. Rollback keeps the
  // players within a few ticks of each other, so after two of Ned's seconds one press is enough.
  for (let tick = 0; tick < 120; tick++) await ned.states.next((state) => state.screen === "result");
  await wendy.press("x");
  await wendy.sees(new RegExp(`^Room ${room.code}`));
  assert.equal(await ned.ended, 0);
  assert.deepEqual([...ned.said.all, ...wendy.warnings].filter((line) => line.includes("differ")), []);
});

test("a phone joins past a join code and a taken name, and its link signs in a second device", async (t) => {
  const club = await startClub(t);
  const names = ["Ned", ...Array.from({ length: 9 }, (_, number) => `Member ${number}`)];
  await Promise.all(names.map((name) => enrol(club, name)));
  setJoinCode(club, "swordfish");
  const phone = await Visitor.create(t, { width: 360, height: 640 }, { hasTouch: true, isMobile: true });
  await phone.open(club.link);
  for (const [hint, text] of [
    ["What should the others call you?", "ned"],
    ["needs its join code", "halibut"],
    ["not this club's join code", "swordfish"],
    ["The name ned is taken", "Zoë 李"],
  ]) {
    await phone.type(hint, text);
    await phone.page.getByRole("button", { name: "OK" }).tap();
  }
  const token = await phone.heard.next((message) => message.token);
  await phone.sees(/You are Zoë 李\./);
  await phone.swipe(180, 440, 130);
  await phone.swipe(180, 440, 130);
  await phone.sees(/Member \d(, .*)?$/);
  await phone.page.touchscreen.tap(180, 400);
  await phone.sees(/^(Member \d|Ned)\nAway/);
  await phone.setHidden(true);

  const laptop = await Visitor.create(t);
  await laptop.open(club.link);
  await laptop.type("Your name", "");
  await laptop.open(`${club.link}#token=${token}`);
  assert.equal(await laptop.heard.next(({ type, name }) => type === "welcome" && name), "Zoë 李");
  await laptop.page.waitForURL(club.link);
  await phone.setHidden(false);
  await phone.sees(/Play here instead$/);
});

test("the static site and a native player meet over wss, and come back after the club restarts", async (t) => {
  const club = await startClub(t);
  const proxy = await startTlsProxy(t, club.port);
  const wary = startPlayer(t, "simon", proxy.link, "Wary");
  const ned = startPlayer(t, "t3/tic-tac", proxy.link, "Ned", ["--inputs", inputsFile(t, "0 a down\n1 a up")], { SSL_CERT_FILE: proxy.certificate });
  const code = new URL(await roomLink(ned)).searchParams.get("room");
  const wendy = await Visitor.create(t, SMALL, { ignoreHTTPSErrors: true });
  await visit(wendy.page, `?club=${proxy.link}`);
  await wendy.join("Wendy");
  assert.deepEqual(wendy.sockets, [`${proxy.link.replace("https", "wss")}socket`]);
  await wendy.choose("Join a room by its code");
  await wendy.answer("Room code", code.toLowerCase());
  // Ned's tap came while the two were still getting in step.
  await wendy.sees(/Your turn/);
  await wendy.press("z");
  await ned.states.next(({ board }) => board.includes(1) && board.includes(2));
  assert.notEqual(await wary.ended, 0, "a certificate that nothing vouches for is refused");
  assert.match(wary.said.last, /certificate/i);

  await club.stop();
  await wendy.sees(/The connection to the club is lost/);
  await startClub(t, club);
  await wendy.sees(/You are Wendy/);
  assert.equal(new URL(wendy.page.url()).searchParams.get("club"), proxy.link);
});
