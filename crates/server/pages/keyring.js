// The sign-ins that this browser shares with the arcade, whose keyring.rs defines the format.

const KEY = "breadboard-arcade/clubs.json";
const VERSION = 1;

/** @typedef {{club: string, club_name: string, name: string, token: string}} SignIn */

/** Throws if storage is blocked, or holds what must not be written over. @returns {SignIn[]} */
function load() {
  const text = localStorage.getItem(KEY);
  if (text === null) return [];
  const { version, sign_ins } = JSON.parse(text.replace(/^\uFEFF/, ""));
  /** @param {SignIn} signIn */
  const isWhole = ({ club, club_name, name, token }) => [club, club_name, name, token].every((part) => typeof part === "string");
  if (version !== VERSION || !sign_ins.every(isWhole)) throw new Error("damaged, or from a newer arcade");
  return sign_ins;
}

/** The latest sign-in at this club. @param {string} club */
export function recall(club) {
  try {
    return load().find((signIn) => signIn.club === club);
  } catch {
    return undefined;
  }
}

/** Says whether it was kept. @param {SignIn} signIn */
export function keep(signIn) {
  try {
    // Someone else's token for the same club stays, since it may be their only copy.
    const others = load().filter((old) => old.club !== signIn.club || (old.name !== signIn.name && old.token !== signIn.token));
    localStorage.setItem(KEY, `${JSON.stringify({ version: VERSION, sign_ins: [signIn, ...others] }, null, 2)}\n`);
    return true;
  } catch {
    return false;
  }
}
