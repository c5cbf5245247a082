// Installs the service worker, and moves to a new build only between games or when asked to.

const offer = /** @type {HTMLElement} */ (document.querySelector("#update"));

/** A page with blocked storage throws at the mere mention of it. */
async function workers() {
  return navigator.serviceWorker;
}

/** @param {ServiceWorker} waiting */
function switchTo(waiting) {
  if (waiting.state !== "installed") return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}

/** @returns {Promise<boolean>} whether a newer build was waiting, so that the page is about to reload */
export async function takeWaitingUpdate() {
  const registration = await workers()
    .then((container) => container?.getRegistration())
    .catch(() => undefined);
  if (!registration?.waiting || !registration.active) return false;
  switchTo(registration.waiting);
  return true;
}

async function register() {
  const registration = await (await workers())?.register("service-worker.js", { updateViaCache: "none" });
  if (!registration) return;
  const offerWaiting = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    offer.hidden = false;
    offer.onclick = ({ target }) => {
      if (target instanceof HTMLButtonElement && target.value === "reload") switchTo(waiting);
      offer.hidden = true;
      document.querySelector("canvas")?.focus();
    };
  };
  const follow = () => registration.installing?.addEventListener("statechange", offerWaiting);
  registration.addEventListener("updatefound", follow);
  follow();
  offerWaiting();
}

/** Without it the arcade plays all the same, but needs its server. */
export function keepOffline() {
  register().catch((error) => console.warn(`The arcade cannot be kept for offline play: ${error.message}`));
}

/** On a first visit it is fetched before the service worker is there to see it. */
export function keepInterpreterOffline() {
  workers()
    .then((container) => container?.ready)
    .then((registration) => registration?.active?.postMessage("keep the interpreter"))
    .catch((error) => console.warn(`Cartridges cannot be kept for offline play: ${error.message}`));
}
