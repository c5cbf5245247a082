// Browsers keep sound off until a gesture. The game opens its output before any, out of Rust's
// reach, so the page catches that output and starts it.

/** Call before the game starts. Keeps `data-audio` on the page up to date; the game reads it. */
export function startSoundOnFirstGesture() {
  if (!window.AudioContext) return;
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
