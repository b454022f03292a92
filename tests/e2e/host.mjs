// A static host that can be made to behave as real ones do, and someone else's page to embed in.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { DIST } from "./support.mjs";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Serves the built site on a port of its own, and gives its URL.
 * @param {object} [options]
 * @param {string} [options.folder] Where the site is, such as "/a/b/".
 * @param {Record<string, string | Buffer>} [options.files] More files, by name.
 * @param {(reply: { name: string, body?: Buffer, headers: object }) => unknown} [options.alter] Changes a reply.
 */
export async function host(t, { folder = "/", files = {}, alter } = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(folder.length) || "index.html";
    const body = pathname.startsWith(folder)
      ? (files[name] ?? (await readFile(path.join(DIST, name)).catch(() => {})))
      : undefined;
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    const reply = { name, body, headers: { "content-type": type } };
    await alter?.(reply);
    response.writeHead(reply.body ? 200 : 404, reply.headers).end(reply.body);
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  // It is not closed, since the test's pages close after this and may still be fetching.
  t.after(() => server.unref());
  return `http://127.0.0.1:${server.address().port}${folder}`;
}

/** A page that loads the element from `script`. */
export const pageWith = (body, script = "meniscus.js") =>
  `<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="icon.svg">
  <script type="module" src="${script}"></script>${body}`;

/** The URL of a page with `body` and no margin, beside the built site. */
export async function embed(t, body, files = {}) {
  const page = pageWith(`<style>body { margin: 0 }</style>${body}`);
  return `${await host(t, { files: { "page.html": page, ...files } })}page.html`;
}
