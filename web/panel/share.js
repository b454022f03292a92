// The ways to take a scene away.
import { copyText, h, icon } from "../dom.js";
import { urlWith } from "../query.js";
import { button, ICONS } from "./widgets.js";

/** @typedef {import("./index.js").Context} Context */

/** The present state's link, with `view` set or left out. @param {Context} context @param {string} [view] */
export const linkFor = ({ element }, view) =>
  urlWith(element.link(), "view", view);

/** @param {Context} context */
export function shareSection(context) {
  const { element, shell } = context;

  /** @param {"showLink" | "showEmbed" | "showPicture" | "showVideo"} name */
  const dialog = (name) => () =>
    import("./dialogs.js").then(
      (dialogs) => dialogs[name](context),
      () =>
        shell.notify("That could not be loaded. Reloading the page may help."),
    );

  async function copyLink() {
    const url = element.link();
    if (matchMedia("(pointer: coarse)").matches && navigator.share) {
      const refusal = await navigator.share({ url }).catch((error) => error);
      if (!refusal || refusal.name === "AbortError") return;
    }
    if (await copyText(url)) shell.notify("Link copied.");
    else await dialog("showLink")();
  }

  return h(
    "div",
    { class: "share", role: "group", "aria-label": "Take it away" },
    h(
      "div",
      {},
      button("Copy link", copyLink, ICONS.link),
      fullScreen(context),
    ),
    h(
      "div",
      { class: "toolbar" },
      button("QR code", dialog("showLink"), ICONS.qr),
      button("Embed", dialog("showEmbed"), ICONS.code),
      button("Save PNG", dialog("showPicture"), ICONS.save),
      button("Video", dialog("showVideo"), ICONS.video),
    ),
  );
}

/** A link to the full view, or from there a switch for the whole screen. @param {Context} context */
function fullScreen(context) {
  const { element, folded, follow } = context;
  const document = element.ownerDocument;
  if (folded && document.fullscreenEnabled && "requestFullscreen" in element) {
    const toggle = () =>
      (document.fullscreenElement
        ? document.exitFullscreen()
        : document.documentElement.requestFullscreen()
      ).catch(() => element.notify("The browser did not allow full screen."));
    return button("Full screen", toggle, ICONS.expand);
  }
  if (folded && document.defaultView === top) return;
  /** @param {MouseEvent} event */
  function onclick(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    // The site cancels this, and changes its view without starting the scene again.
    const request = new Event("fullview", { cancelable: true });
    if (!element.dispatchEvent(request)) event.preventDefault();
  }
  const link = h(
    "a",
    { target: "_blank", onclick },
    icon(ICONS.expand),
    "Open full screen",
  );
  follow(() => (link.href = linkFor(context, "full")));
  return link;
}
