// Makes requests to the club. Paths are relative, since a proxy may serve the club under a
// sub-path.

/**
 * @typedef {{id: number, player: string, text: string}} ScoreRow
 * @typedef {{key: string, title: string, game_title: string | null, measure: string, rows: ScoreRow[]}} ScoreTable
 */

/** The club's address, ending in a slash. */
export const HOME = new URL(".", location.href).href;

export class Refusal extends Error {
  /** @param {string} text @param {string} [reason] */
  constructor(text, reason) {
    super(text);
    this.reason = reason;
  }
}

/** @param {string} path @param {RequestInit} [options] */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Refusal("The club cannot be reached.");
  });
  if (response.ok) return response;
  // An error response from a proxy is not JSON.
  const { text, reason } = await response.json().catch(() => ({}));
  throw new Refusal(text ?? `The club answered ${response.status} ${response.statusText}.`, reason);
}

/** @param {object} body @returns {RequestInit} */
export function posting(body) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

/**
 * Returns the header that carries a token or a join code.
 * @param {string} secret The secret as it was typed or pasted.
 */
export function bearing(secret) {
  // Encode the secret as UTF-8: a header holds only bytes, and a secret may have any character.
  const bytes = new TextEncoder().encode(secret.replace(/\s/g, ""));
  return { Authorization: `Bearer ${String.fromCharCode(...bytes)}` };
}

/** @param {unknown} error */
export function isWrongToken(error) {
  return error instanceof Refusal && error.reason === "token";
}
