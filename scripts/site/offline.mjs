// The service worker, with the digest of every file that the site needs offline.
import { hash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

/** The device check is of use only where a fault can be reported. */
const KEPT = /^(?!check|golden|example).*\.(html|css|js|wasm|svg|avif)$/;

/** @param {string} out Holds the finished site. @param {string[]} target */
export async function writeWorker(out, target) {
  const names = (await readdir(out, { recursive: true }))
    .filter((name) => KEPT.test(name))
    .sort();
  const entry = async (/** @type {string} */ name) => {
    const digest = hash(
      "sha256",
      await readFile(path.join(out, name)),
      "base64",
    );
    // A host may rewrite its pages. Anything else that differs is of another release, and is refused.
    const integrity = name.endsWith(".html") ? undefined : `sha256-${digest}`;
    return { url: name.replaceAll(path.sep, "/"), revision: digest, integrity };
  };
  await build({
    entryPoints: { worker: "web/worker/index.js" },
    outdir: out,
    bundle: true,
    minify: true,
    target,
    define: {
      FILES: JSON.stringify(await Promise.all(names.map(entry))),
      "process.env.NODE_ENV": '"production"',
    },
  });
}
