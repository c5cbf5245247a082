// Firefox and WebKit, each driven through its own WebDriver server.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { Builder } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { until } from "../test/log.js";

export const BROWSERS = {
  firefox: {
    server: process.env.GECKODRIVER ?? "geckodriver",
    capabilities: { browserName: "firefox", "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } } },
  },
  webkit: { server: "WebKitWebDriver", capabilities: { browserName: "MiniBrowser" } },
};

/** Gives the driver, and a function that closes the browser. */
export async function startBrowser({ server, capabilities }) {
  const port = await findFreePort("127.0.0.1");
  const env = { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1", WAYLAND_DISPLAY: undefined };
  const child = spawn(server, [`--port=${port}`], { env, stdio: "ignore" });
  await once(child, "spawn");
  const address = `http://127.0.0.1:${port}`;
  try {
    await until(() => `${server} answer`, () => fetch(`${address}/status`).catch(() => false));
    const driver = await new Builder().disableEnvironmentOverrides().usingServer(address).withCapabilities(capabilities).build();
    return { driver, stop: () => driver.quit().finally(() => child.kill()) };
  } catch (error) {
    child.kill();
    throw error;
  }
}
