// The sign-ins that this browser shares with the arcade, whose keyring.rs defines the format.

const KEY = "breadboard-arcade/clubs.json";
const VERSION = 1;

/** @typedef {{club: string, club_name: string, name: string, token: string}} SignIn */

/** @typedef {{version: number, sign_ins: SignIn[], join_keys?: Record<string, string>}} Keyring */

/** Stands in for a kept join key where storage is blocked. */
const pageJoinKey = [...crypto.getRandomValues(new Uint32Array(4))].map((word) => word.toString(16).padStart(8, "0")).join("");

/** Throws if storage is blocked, or holds what must not be written over. @returns {Keyring} */
function load() {
  const text = localStorage.getItem(KEY);
  if (text === null) return { version: VERSION, sign_ins: [] };
  const keyring = JSON.parse(text.replace(/^\uFEFF/, ""));
  /** @param {SignIn} signIn */
  const isWhole = ({ club, club_name, name, token }) => [club, club_name, name, token].every((part) => typeof part === "string");
  if (keyring.version !== VERSION || !keyring.sign_ins.every(isWhole)) throw new Error("damaged, or from a newer arcade");
  return keyring;
}

/** Changes the stored keyring, and gives it unless that failed. @param {(keyring: Keyring) => void} change */
function edit(change) {
  try {
    const keyring = load();
    change(keyring);
    localStorage.setItem(KEY, `${JSON.stringify(keyring, null, 2)}\n`);
    // Otherwise a browser may erase it, as Safari does after a week away.
    navigator.storage?.persist?.().catch(() => false);
    return keyring;
  } catch {
    return undefined;
  }
}

/** The latest sign-in at this club. @param {string} club */
export function recall(club) {
  try {
    return load().sign_ins.find((signIn) => signIn.club === club);
  } catch {
    return undefined;
  }
}

/** The secret to join with. It is kept until the club answers, so that a second try completes the first. @param {string} club */
export function joinKey(club) {
  const keyring = edit((keyring) => (keyring.join_keys = { [club]: pageJoinKey, ...keyring.join_keys }));
  return keyring?.join_keys?.[club] ?? pageJoinKey;
}

/** Says whether it was kept. @param {SignIn} signIn */
export function keep(signIn) {
  const kept = edit((keyring) => {
    // Someone else's token for the same club stays, since it may be their only copy.
    const others = keyring.sign_ins.filter((old) => old.club !== signIn.club || (old.name !== signIn.name && old.token !== signIn.token));
    keyring.sign_ins = [signIn, ...others];
    delete keyring.join_keys?.[signIn.club];
    if (Object.keys(keyring.join_keys ?? {}).length === 0) delete keyring.join_keys;
  });
  return kept !== undefined;
}
