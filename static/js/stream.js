// The page's one stream. Whenever it may have missed something, the page fetches itself again.

import { parse, update } from "./regions.js";
import { forget, owner } from "./shelves.js";

const root = document.documentElement;
const page = () => document.getElementById("page");
const SILENCE = 25_000; // the server speaks at least every 10 s
let source, timer;
let failures = 0;

function connect({ behind }) {
  close();
  if (document.hidden) return; // browsers allow only six connections to a host
  source = new EventSource(`${page().dataset.stream}?since=${page().dataset.stamp}`);
  expectWord();
  const on = (name, handle) =>
    source.addEventListener(name, async ({ data }) => {
      const stream = source;
      expectWord();
      handle?.(JSON.parse(data));
      if (behind || name === "stale") {
        behind = false;
        if (!(await catchUp())) return lost();
      }
      if (stream !== source) return;
      failures = 0;
      if (root.dataset.link === "offline") document.dispatchEvent(new Event("reconnected"));
      root.dataset.link = "live";
    });
  on("ping");
  on("stale");
  on("regions", ({ html, stamp }) => update(parse(html), stamp));
  source.addEventListener("dismissed", dismissed);
  source.addEventListener("error", () => {
    // Closed means refused, not cut off: the page will say why.
    if (source.readyState === EventSource.CLOSED) catchUp();
    lost();
  });
}

// The seat has changed. If this device has lost it, what it kept for that seat goes too.
async function dismissed() {
  close();
  const home = await fetch(page().dataset.home, { method: "HEAD" }).catch(() => null);
  if (home?.status === 404) forget(owner);
  location.reload();
}

function close() {
  clearTimeout(timer);
  source?.close();
  source = null;
}

function expectWord() {
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

function lost() {
  close();
  root.dataset.link = "offline";
  const delay = Math.min(300 * 2 ** failures++, 4000) * (0.75 + Math.random() / 2);
  timer = setTimeout(() => connect({ behind: true }), delay);
}

export async function catchUp() {
  try {
    const response = await fetch(location.href);
    const gone = [403, 404].includes(response.status) || response.redirected;
    // An unsaved draft is worth more than the page that says why it cannot be saved.
    if (gone && !document.querySelector("[data-unsaved]")) location.reload();
    if (gone || !response.ok) return false;
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("page");
    if (fresh.dataset.seat !== owner) location.reload(); // another tab has switched seats
    else update([fresh], Number(fresh.dataset.stamp));
    return true;
  } catch {
    return false;
  }
}

if (page()) {
  connect({ behind: false });
  document.addEventListener("visibilitychange", () => connect({ behind: true }));
  document.addEventListener("outdated", catchUp);
  addEventListener("online", () => connect({ behind: true }));
  addEventListener("offline", lost);
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && connect({ behind: true }));
}
