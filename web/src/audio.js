// Browsers keep sound off until a gesture. The game opens its output before any, out of Rust's
// reach, so the page catches that output and starts it. The game reads `data-audio` on the page.
// Import this before arcade.js, which takes hold of AudioContext as it loads.

/** For audio that is not the game's output. */
export const PlainAudioContext = window.AudioContext;

/**
 * An iPhone's silent switch mutes a page unless it asks for "playback", which shuts the microphone out.
 * @param {"playback" | "play-and-record"} type
 */
export function setAudioSession(type) {
  if ("audioSession" in navigator) Object.assign(/** @type {object} */ (navigator.audioSession), { type });
}

setAudioSession("playback");

if (window.AudioContext) {
  document.documentElement.dataset.audio = "unopened";
  window.AudioContext = class extends AudioContext {
    /** @param {AudioContextOptions} [options] */
    constructor(options) {
      super(options);
      const report = () => (document.documentElement.dataset.audio = this.state);
      this.addEventListener("statechange", report);
      report();
      const resume = () => this.state !== "closed" && this.resume();
      for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"]) {
        window.addEventListener(gesture, resume, { capture: true });
      }
    }
  };
}
