// Drives Firefox and WebKit over WebDriver, since Playwright needs builds of its own for those.

import { spawn } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";
const PATIENCE_MS = 60_000;
const CACHE = process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache");
const OLD_FIREFOX = path.join(CACHE, "puzzlepress/firefox-102/bin");

const firefox = (binary) => ({
  command: (port) => [
    path.join(OLD_FIREFOX, "geckodriver"),
    "--port",
    port,
    "--websocket-port",
    "0",
  ],
  capabilities: { "moz:firefoxOptions": { binary, args: ["-headless"] } },
});

/** `scripts/setup-browser` installs them. */
export const BROWSERS = {
  "Firefox 102": firefox(path.join(OLD_FIREFOX, "FirefoxApp/firefox")),
  "Firefox ESR": firefox("/usr/lib/firefox-esr/firefox-esr"),
  WebKit: {
    command: (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`],
    capabilities: {},
  },
};

async function freePort() {
  const server = net.createServer();
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return String(port);
}

/** Tries again and again, until `attempt` gives something. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      const result = await attempt();
      if (result) return result;
      throw new Error(`it never came true: ${attempt}`);
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export class Driver {
  static async start(name) {
    const driver = new Driver();
    const port = await freePort();
    const [program, ...words] = BROWSERS[name].command(port);
    driver.process = spawn(program, words, { stdio: "ignore", detached: true });
    driver.base = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${driver.base}/status`));
    const capabilities = { alwaysMatch: BROWSERS[name].capabilities };
    const { sessionId } = await driver.send("/session", { capabilities }).catch((error) => {
      process.kill(-driver.process.pid);
      throw error;
    });
    driver.base += `/session/${sessionId}`;
    return driver;
  }

  async stop() {
    await fetch(this.base, { method: "DELETE" }).catch(() => {});
    process.kill(-this.process.pid);
  }

  async send(route, body) {
    const options = body && {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
    };
    const { value } = await (await fetch(this.base + route, options)).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  /** Runs a function in the page. */
  run(action, ...args) {
    return this.send("/execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  async visit(url) {
    await this.send("/url", { url });
    await eventually(() => this.run(() => !document.querySelector(".play:not([data-ready])")));
  }

  text(selector) {
    return this.run((it) => document.querySelector(it).textContent, selector);
  }

  /** Where an element is on the screen, once it is in view. */
  middleOf(selector, shouldScroll = true) {
    const find = (it, shouldScroll) => {
      const element = document.querySelector(it);
      if (shouldScroll) element.scrollIntoView({ block: "center", behavior: "instant" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
    };
    return this.run(find, selector, shouldScroll);
  }

  /** Presses at the first point, and lets go at the last. */
  press(first, ...others) {
    const move = (point) => ({ type: "pointerMove", duration: 50, ...point });
    const actions = [move(first), { type: "pointerDown", button: 0 }, ...others.map(move)];
    actions.push({ type: "pointerUp", button: 0 }, { type: "pause", duration: 450 });
    return this.send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async click(selector) {
    await this.press(await this.middleOf(selector));
  }

  async type(selector, text) {
    const found = await this.send("/element", { using: "css selector", value: selector });
    await this.send(`/element/${found[ELEMENT]}/value`, { text });
  }

  async screenshot(file) {
    fs.writeFileSync(file, Buffer.from(await this.send("/screenshot"), "base64"));
  }
}
