// Starts the browsers that Playwright cannot drive, each on a display of its own.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";

/** Runs `command` under a virtual display until the test ends. It is given a folder for its files. */
async function onDisplay(t, command) {
  const home = await mkdtemp(path.join(tmpdir(), "meniscus-"));
  const child = spawn(
    "xvfb-run",
    ["--auto-servernum", ...(await command(home))],
    {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, HOME: home },
    },
  );
  const exited = once(child, "exit");
  t.after(async () => {
    process.kill(-child.pid);
    await exited;
    await rm(home, { recursive: true, force: true, maxRetries: 10 });
  });
}

const firefox = (t, url) =>
  onDisplay(t, async (profile) => {
    // With no name resolved, the browser's own services stay quiet.
    const preferences = [
      "webgl.force-enabled",
      "network.dns.disabled",
      "datareporting.policy.dataSubmissionPolicyBypassNotification",
      "termsofuse.bypassNotification",
    ];
    await writeFile(
      path.join(profile, "user.js"),
      preferences.map((name) => `user_pref("${name}", true);`).join("\n"),
    );
    return ["firefox-esr", "--no-remote", "--profile", profile, url];
  });

async function webkit(t, url) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  await onDisplay(t, () => ["WebKitWebDriver", `--port=${port}`]);
  const driver = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${driver}/status`).catch(() => {})))
    await setTimeout(100, 0, { signal: t.signal });
  async function post(route, body) {
    const reply = await fetch(driver + route, {
      method: "POST",
      body: JSON.stringify(body),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return (await reply.json()).value;
  }
  const { sessionId } = await post("/session", { capabilities: {} });
  await post(`/session/${sessionId}/url`, { url });
}

const lacking = (...programs) =>
  programs.some((name) => spawnSync("which", [name]).status !== 0) &&
  `needs ${programs.join(" and ")}`;

/** Each has `open(t, url)`, and `skip` if it is not installed. */
export const OTHER_BROWSERS = {
  Firefox: { open: firefox, skip: lacking("firefox-esr", "xvfb-run") },
  WebKit: { open: webkit, skip: lacking("WebKitWebDriver", "xvfb-run") },
};
