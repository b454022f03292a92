// The site round the element: which scene is shown, the address bar, and the full view.
import "./index.js";
import { hintFor } from "./hint.js";
import { parameter, withParameter } from "./query.js";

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

/** `query` with this visit's parameters. @param {string} query */
const forThisVisit = (query) =>
  VISIT.reduce(
    (query, name) =>
      withParameter(query, name, parameter(location.search, name)),
    query,
  );

function showAddress() {
  const full = parameter(location.search, "view") === "full";
  const { classList } = document.documentElement;
  classList.toggle("full", full);
  classList.toggle("framed", window !== top);
  element.setAttribute("controls", full ? "folded" : "");
  element.setAttribute("site", location.pathname + (full ? "?view=full" : ""));

  const asked = parameter(location.search, "scene");
  const current = tabs.find((tab) => tab.dataset.scene === asked) ?? tabs[0];
  if (current.hasAttribute("aria-current")) {
    // Only the view has changed, so the scene carries on as it is.
    saveAddress();
    return;
  }
  const { scene, title = "" } = current.dataset;
  for (const tab of tabs) tab.removeAttribute("aria-current");
  current.setAttribute("aria-current", "page");
  for (const article of all("article"))
    article.hidden = article.dataset.scene !== scene;
  all("h1")[0].textContent = title;
  all("#hint")[0].textContent = hintFor(current.dataset);
  document.title = asked ? `${title} · Meniscus` : siteTitle;
  clearTimeout(addressTimer);
  addressTimer = 0;
  element.setAttribute("query", location.search);
}

/** @param {string} query */
function go(query) {
  if (addressTimer) saveAddress();
  history.pushState(null, "", `?${query}`);
  showAddress();
}

function saveAddress() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  try {
    history.replaceState(
      null,
      "",
      `?${forThisVisit(new URL(element.link()).search)}`,
    );
  } catch {
    saveAddressSoon();
  }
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
  intercept(
    tab,
    () => tab.hasAttribute("aria-current") || go(forThisVisit(tab.search)),
  );
}

function leaveFullView() {
  if (document.fullscreenElement) document.exitFullscreen();
  if (parameter(location.search, "view"))
    go(withParameter(location.search, "view"));
}

const [home] = all(".home");
// From a frame, the site opens in a tab of its own.
if (window === top) intercept(home, leaveFullView);
else home.setAttribute("target", "_blank");

element.addEventListener("fullview", async (event) => {
  if (window !== top) return;
  event.preventDefault();
  go(withParameter(location.search, "view", "full"));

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
showAddress();
