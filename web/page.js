// The site round the element: which scene is shown, the address bar, and the full view.
import "./index.js";
import { hintFor } from "./hint.js";
import { keepOffline } from "./offline.js";
import { linkIn, parameter, sceneOf, withParameter } from "./query.js";
import { connectUndoKeys } from "./undo.js";
import { keep, linkOf, newWork, workOf } from "./works.js";

/** Safari allows 100 changes of address in 10 seconds. */
const ADDRESS_INTERVAL_MS = 300;
/** Parameters of the visit, which a scene's own link leaves out. */
const VISIT = ["view", "backend", "scale"];

/** @param {string} selector */
const all = (selector) => [
  .../** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(selector)
  ),
];
const element = /** @type {import("./meniscus.d.ts").MeniscusScene} */ (
  all("meniscus-scene")[0]
);
const tabs = /** @type {HTMLAnchorElement[]} */ (all("nav a"));
const siteTitle = document.title;
let addressTimer = 0;
/** The id of the work that is shown. */
let work = "";

/** A link with this visit's parameters. @param {string} query */
const forThisVisit = (query) =>
  VISIT.reduce(
    (query, name) =>
      withParameter(query, name, parameter(location.search, name)),
    query,
  );

/** Chromium drops an entry's state if its address changes just as it is being reloaded. */
function reloadedWork() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return !work && visit?.type === "reload"
    ? workOf(sceneOf(linkIn(location)))
    : null;
}

function showAddress() {
  const view = parameter(location.search, "view");
  const [full, backdrop] = [view === "full", view === "backdrop"];
  const { classList } = document.documentElement;
  classList.toggle("full", full || backdrop);
  classList.toggle("backdrop", backdrop);
  classList.toggle("framed", window !== top);
  element.controls = full ? "folded" : !backdrop;
  element.site = location.pathname + (full ? "?view=full" : "");

  const asked = history.state?.work ?? reloadedWork() ?? newWork();
  // If only the view has changed, the scene carries on as it is.
  if (asked === work) saveAddress();
  else showWork(asked);
}

/** @param {string} asked */
function showWork(asked) {
  if (work) keepWork();
  work = asked;
  clearTimeout(addressTimer);
  addressTimer = 0;
  const kept = linkOf(work);
  const link = kept ? forThisVisit(kept) : linkIn(location);
  const scene = sceneOf(link);
  for (const tab of tabs) {
    tab.removeAttribute("aria-current");
    if (tab.dataset.scene !== scene) continue;
    const { title = "" } = tab.dataset;
    tab.setAttribute("aria-current", "page");
    all("h1")[0].textContent = title;
    all("#hint")[0].textContent = hintFor(tab.dataset);
    document.title = parameter(link, "scene")
      ? `${title} · Meniscus`
      : siteTitle;
  }
  for (const article of all("article"))
    article.hidden = article.dataset.scene !== scene;
  element.setAttribute("query", link);
  replaceAddress(link);
}

/** @param {string} link @param {string} itsWork */
function go(link, itsWork = work) {
  if (addressTimer) saveAddress();
  history.pushState({ work: itsWork }, "", `?${link}`);
  showAddress();
}

/** Gives the link that it kept. */
function keepWork() {
  const link = linkIn(new URL(element.link()));
  keep(work, sceneOf(link), link);
  return link;
}

/** Returns whether the browser allowed it. @param {string} link */
function replaceAddress(link) {
  try {
    history.replaceState({ work }, "", link && `?${link}`);
    return true;
  } catch {
    return false;
  }
}

function saveAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  if (!replaceAddress(forThisVisit(keepWork()))) saveAddressSoon();
}

function saveAddressSoon() {
  addressTimer ||= window.setTimeout(saveAddress, ADDRESS_INTERVAL_MS);
}

/** Follows a plain click on `link` without leaving the page. @param {HTMLElement} link @param {() => void} follow */
function intercept(link, follow) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)
      return;
    event.preventDefault();
    follow();
  });
}

for (const tab of tabs) {
  intercept(tab, () => {
    if (tab.hasAttribute("aria-current")) return;
    go(forThisVisit(tab.search), workOf(sceneOf(tab.search)) ?? newWork());
  });
}

function leaveFullView() {
  if (document.fullscreenElement) document.exitFullscreen();
  if (parameter(location.search, "view"))
    go(withParameter(linkIn(location), "view"));
}

const [home] = all(".home");
// From a frame, the site opens in a tab of its own.
if (window === top) intercept(home, leaveFullView);
else home.setAttribute("target", "_blank");

element.addEventListener("fullview", async (event) => {
  if (window !== top) return;
  event.preventDefault();
  go(withParameter(linkIn(location), "view", "full"));

  // An iPhone has no such call, and there the full view is all there is.
  await document.documentElement.requestFullscreen?.().catch(() => {});
  if (!document.fullscreenElement) return;
  const left = () =>
    document.fullscreenElement ||
    (document.removeEventListener("fullscreenchange", left), leaveFullView());
  document.addEventListener("fullscreenchange", left);
});
element.addEventListener("change", saveAddressSoon);
addEventListener("popstate", showAddress);
addEventListener("pagehide", keepWork);
// Until the panel is built, a place in it lies past the scene, which does not start out of sight.
history.scrollRestoration = "manual";
connectUndoKeys(document, element);
showAddress();
element.ready.then(
  () => keepOffline(element.backend),
  () => {},
);
