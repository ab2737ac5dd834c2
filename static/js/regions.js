// Puts regions into the page. Each is an element with an id, and comes with a stamp; an older
// one never replaces a newer, whichever way each arrived.

import { showArrivals } from "./arrivals.js";

const page = () => document.getElementById("page");
const shown = new Map(); // id → { stamp, element }
const dismissed = new Set(JSON.parse(sessionStorage.getItem("dismissed") ?? "[]"));
const announced = new Set();
const LOG_LENGTH = 200;
let held = null; // updates that wait for a finger to lift

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.children];
}

export function update(elements, stamp) {
  if (held) return void held.push([elements, stamp]);
  for (const element of elements) place(element, stamp);
  announce(elements);
}

export function morph(target, element) {
  localise(element);
  if (element.matches("[data-text]")) return; // its box takes it when nothing typed is in the way
  htmx.swap({ text: element.outerHTML, target, swap: "outerMorph", sourceElement: target });
}

function place(element, stamp) {
  const target = document.getElementById(element.id);
  if (stamp < Math.max(stampOf(target), shown.get(element.id)?.stamp ?? 0)) return;
  // An entry may have been taken back from this seat, and its words must not linger.
  if (element.id === "refetch-everything") document.getElementById("announcer").textContent = "";
  if ("refetch" in element.dataset) return void (target && document.dispatchEvent(new Event("outdated")));
  shown.set(element.id, { stamp, element });
  if (!target) return void (element.dataset.order && addCard(element));
  morph(target, element);
  // That may have put back an older copy of something inside it.
  for (const [id, newer] of [...shown]) {
    if (newer.stamp <= stamp || id === element.id) continue;
    const inside = document.getElementById(id);
    if (inside ? target.contains(inside) : newer.element.dataset.order) place(newer.element, newer.stamp);
  }
}

function stampOf(node) {
  let stamp = Number(page()?.dataset.stamp ?? 0);
  for (; node; node = node.parentElement) stamp = Math.max(stamp, shown.get(node.id)?.stamp ?? 0);
  return stamp;
}

function addCard(card) {
  const log = document.getElementById("log");
  if (!log || "past" in log.dataset) return;
  const next = [...log.children].find((each) => Number(each.dataset.order) < Number(card.dataset.order));
  if (!next && log.children.length) return; // older than all that this page shows
  log.insertBefore(localise(card.cloneNode(true)), next ?? null);
  htmx.process(log);
  if (log.children.length > LOG_LENGTH) log.lastElementChild.remove();
}

// Each new entry and question is read out once, however often its region arrives.
function announce(elements) {
  const news = [];
  for (const element of elements) {
    const fresh = Number(element.dataset.order) > Number(page()?.dataset.stamp);
    const parts = fresh ? [element.querySelector(".story")] : element.querySelectorAll("[data-announce]");
    for (const part of parts) {
      const id = part.closest("[id]").id;
      if (!announced.has(id)) news.push(part.textContent.replace(/\s+/g, " ").trim());
      announced.add(id);
    }
  }
  if (news.length) document.getElementById("announcer").textContent = news.join(". ");
}

// The server knows neither the viewer's time zone nor which cards they have put away.
export function localise(root) {
  for (const time of root.querySelectorAll("time")) {
    const at = new Date(time.dateTime);
    const today = Date.now() - at < 18 * 3600 * 1000;
    const style = today ? { hour: "2-digit", minute: "2-digit", hourCycle: "h23" } : { day: "numeric", month: "short" };
    time.textContent = at.toLocaleString(undefined, style);
    time.title = at.toLocaleString();
  }
  for (const card of root.querySelectorAll("[data-dismissable]")) card.hidden = dismissed.has(card.id);
  showArrivals(root);
  document.dispatchEvent(new CustomEvent("arriving", { detail: root }));
  return root;
}

document.addEventListener("click", ({ target }) => {
  const card = target.closest("[data-dismiss]")?.closest("[data-dismissable]");
  if (!card) return;
  card.hidden = true;
  dismissed.add(card.id);
  sessionStorage.setItem("dismissed", JSON.stringify([...dismissed].slice(-20)));
});

// Nothing moves between a finger's coming down and its click.
function release() {
  const waiting = held ?? [];
  held = null;
  for (const [elements, stamp] of waiting) update(elements, stamp);
}
let timer;
const releaseIn = (delay) => {
  clearTimeout(timer);
  timer = setTimeout(release, delay);
};
document.addEventListener("pointerdown", () => ((held ??= []), releaseIn(1500)), true);
document.addEventListener("pointerup", () => releaseIn(100), true);
document.addEventListener("pointercancel", () => releaseIn(0), true);
document.addEventListener("click", () => releaseIn(0), true);
