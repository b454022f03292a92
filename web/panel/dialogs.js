// The dialogs behind the panel's last row: a QR code, embed code, and a picture or a video to save.
import { encode } from "uqr";
import { adopt, copyText, download, h, icon } from "../dom.js";
import css from "./dialogs.css";
import { embedCode, quoted } from "./embed.js";
import { pictureForm, videoForm } from "./saving.js";
import { linkFor } from "./share.js";
import { button, ICONS } from "./widgets.js";

/** @typedef {import("./index.js").Context} Context */

/** What the largest QR code holds. */
const MAX_QR_BYTES = 2953;

/** @param {Context} context @param {string} title @param {HTMLElement[]} content */
function show({ shell, signal }, title, ...content) {
  if (signal.aborted) return;
  // Several clicks can come before this module has loaded.
  shell.panel.querySelector("dialog")?.remove();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: ({ target }) => target.remove() },
    h(
      "div",
      { class: "row" },
      h("h2", {}, title),
      button("Close", () => dialog.close()),
    ),
    ...content,
  );
  adopt(shell.panel, css);
  shell.panel.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Text that can be selected where there is no clipboard. @param {string} label @param {string} text @param {number} rows */
function copyable(label, text, rows) {
  const box = h(
    "textarea",
    {
      readonly: true,
      rows,
      "aria-label": label,
      onfocus: ({ target }) => target.select(),
    },
    text,
  );
  const status = h("span", { class: "note", role: "status" });
  async function copy() {
    const copied = await copyText(text);
    status.textContent = copied
      ? "Copied."
      : "It is selected: copy it from there.";
    if (!copied) box.focus();
  }
  const copier = button("Copy", copy);
  copier.setAttribute("aria-label", `Copy ${label.toLowerCase()}`);
  return h(
    "div",
    {},
    h("div", { class: "row" }, h("h3", {}, label), status, copier),
    box,
  );
}

/** Offers a page that opens `link`, in place of its code. @param {string} link @param {string} scene */
function linkAsFile(link, scene) {
  const page = `<!doctype html><meta charset="utf-8"><title>Meniscus</title><link rel="icon" href="data:,">
<meta http-equiv="refresh" content=${quoted(`0; url=${link}`)}>
<a href=${quoted(link)}>Open it in Meniscus</a>
`;
  const save = () =>
    download(new Blob([page], { type: "text/html" }), `meniscus-${scene}.html`);
  return h(
    "div",
    { class: "row" },
    h(
      "p",
      {},
      "This link is too long for a QR code. Send it as text, or as a file that opens it.",
    ),
    button("Save the link as a file", save, ICONS.save),
  );
}

/** @param {string} link */
function qrCode(link) {
  const { data, size } = encode(link, { ecc: "L", border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const code = icon(squares.join(""));
  code.setAttribute("viewBox", `0 0 ${size} ${size}`);
  return h(
    "div",
    {
      class: "qr",
      role: "img",
      "aria-label": "A QR code of this scene's link",
    },
    code,
  );
}

/** @param {Context} context */
export function showLink(context) {
  const full = linkFor(context, "full");
  const link = copyable("Link", context.element.link(), 2);
  show(
    context,
    "Open it on another device",
    full.length > MAX_QR_BYTES
      ? linkAsFile(full, context.session.entry.id)
      : qrCode(full),
    link,
  );
  link.querySelector("textarea")?.focus();
}

/** @param {Context} context */
export function showEmbed(context) {
  const boxes = h("div", { class: "codes" });
  const about = h("p", { class: "note" });
  /** @param {boolean} isBackdrop */
  function write(isBackdrop) {
    const code = embedCode(
      context.element.link(),
      context.session.entry.title,
      isBackdrop,
    );
    about.textContent = isBackdrop
      ? "It fills the window, behind your content. To fill a section, paste it into one with position: relative and isolation: isolate."
      : "It takes the width of its place. The iframe is for course pages and site builders that allow no scripts.";
    boxes.replaceChildren(
      copyable("Element", code.element, 4),
      copyable("React", code.react, 4),
      copyable("Iframe", code.iframe, 4),
    );
    shapes.forEach((shape, index) =>
      shape.setAttribute("aria-pressed", String(index === Number(isBackdrop))),
    );
  }
  const shapes = [
    button("Block", () => write(false)),
    button("Backdrop", () => write(true)),
  ];
  write(false);
  show(
    context,
    "Put it on your own page",
    h(
      "div",
      { class: "chips", role: "group", "aria-label": "Shape" },
      ...shapes,
    ),
    about,
    boxes,
  );
}

/** @param {Context} context */
export const showPicture = (context) =>
  show(context, "Save a PNG", ...pictureForm(context));

/** @param {Context} context */
export function showVideo(context) {
  const closing = new AbortController();
  const form = videoForm(context, closing.signal);
  show(context, "Save a video", ...form)?.addEventListener("close", () =>
    closing.abort(),
  );
}
