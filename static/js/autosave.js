// Boxes that save themselves. A box shows its draft if it has one, and otherwise the saved text.
//
// A draft has the typed `value` and the `base` that the typing began from, and is stored, so any
// page of the seat can finish saving it. One save is under way at a time; the next begins from it.

import { pending, post } from "./outbox.js";
import { changed, shelf } from "./shelves.js";
import { awaitUpdate } from "./stream.js";
import { fill, isWaiting, listTexts, make, reasonIn, setOutcome } from "./tray.js";

const drafts = shelf("text");
const saved = new Map(); // by the box's id: the server's text
const heard = new Set(); // the boxes whose text has come from the server since their last save left
const drawn = new WeakMap(); // what each box held before the next keystroke
const typedIn = new Set();
const timers = new Map();
const PAUSE = 600;

const boxes = () => [...document.querySelectorAll("[data-text]")];
const isSending = (draft) => pending().some((change) => change.key === draft.sending);

function save(address) {
  clearTimeout(timers.get(address));
  const draft = drafts.get(address);
  if (!draft || draft.refusal || draft.clash || isSending(draft)) return;
  if (draft.value === draft.base) return drafts.drop(address);
  const { id, base, value, label } = draft;
  heard.delete(id);
  const { key } = post({ address, body: String(new URLSearchParams({ base, value })), label, waits: true, typed: true });
  drafts.put(address, { ...draft, sending: key });
}

const saveAll = () => drafts.all().forEach(([address]) => save(address));

document.addEventListener("input", ({ target: box }) => {
  const address = box.dataset.text;
  if (!address) return;
  const { base, sending } = drafts.get(address) ?? { base: drawn.get(box) };
  const label = box.labels[0].textContent.replace(/\s+/g, " ").trim();
  drafts.put(address, { id: box.id, label, base, value: box.value, sending });
  typedIn.add(box.id);
  clearTimeout(timers.get(address));
  timers.set(address, setTimeout(save, PAUSE, address));
});

document.addEventListener("answered", ({ detail: { change, answer } }) => {
  if (!change.typed) return;
  const sent = new URLSearchParams(change.body).get("value");
  const { sending, ...draft } = drafts.get(change.address) ?? {};
  const clash = answer.status === 409 && JSON.parse(answer.text);
  // The answer says what the server holds, unless the stream has said so since, which may be newer.
  if (draft.id && !heard.has(draft.id) && (clash || answer.status === 200)) saved.set(draft.id, clash ? clash.now : sent);
  if (answer.status === 200) {
    awaitUpdate(change.key, answer.header("Already-Applied"));
    setOutcome("saved");
  }
  if (sending !== change.key) return; // another tab has seen to it
  if (answer.status === 200) draft.base = sent;
  else if (draft.value === sent) Object.assign(draft, clash ? { clash } : { refusal: reasonIn(answer) });
  drafts.put(change.address, draft);
  if (draft.value === sent) save(change.address);
  else timers.set(change.address, setTimeout(save, PAUSE, change.address));
});

function problemWith(address, { id, label, value, clash, refusal }, apart) {
  const button = (words, onclick) => make("button", { type: "button", onclick }, words);
  const choose = (text) => () => {
    drafts.put(address, { id, label, base: clash.now, value: text });
    save(address);
  };
  const prose = (text) => make("p", { className: "prose" }, text || "(nothing)");
  const told = clash ? "Someone else changed the same words." : `Not saved. ${refusal}`;
  const parts = [make("p", { className: "error" }, apart ? `${label}: ${told}` : told)];
  if (apart) parts.push(make("small", {}, "Yours"), prose(value));
  if (clash) parts.push(make("small", {}, "Theirs. Whichever you choose, both stay in the history."), prose(clash.now));
  const buttons = clash
    ? [clash.text && button("Keep both", choose(clash.text)), button("Save mine", choose(clash.mine)), button("Use theirs", choose(clash.theirs))]
    : [button("Try again", () => retry(address)), button("Discard mine", () => drafts.drop(address))];
  return make("div", { className: "conflict stack tight" }, ...parts, make("div", { className: "buttons" }, ...buttons.filter(Boolean)));
}

function retry(address) {
  const { refusal, ...draft } = drafts.get(address);
  drafts.put(address, draft);
  save(address);
}

// Only the part that differs is replaced, so the caret stays with the words around it.
function show(box, text) {
  const old = box.value;
  if (box !== document.activeElement) return void (box.value = text);
  let [start, end] = [0, 0];
  while (start < Math.min(old.length, text.length) && old[start] === text[start]) start++;
  while (end < Math.min(old.length, text.length) - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  box.setRangeText(text.slice(start, text.length - end), start, old.length - end, "preserve");
}

function draw() {
  const inView = new Set();
  for (const box of boxes()) {
    const draft = drafts.get(box.dataset.text);
    const text = draft?.value ?? saved.get(box.id) ?? box.value;
    // The server trims a name, but its typist may be between two words.
    const trimmed = !draft && box.matches("input") && box.value.trim().replace(/\s+/g, " ") === text;
    if (box.value !== text && !trimmed) show(box, text);
    drawn.set(box, box.value);
    box.toggleAttribute("data-unsaved", Boolean(draft));
    if (!box.closest("dialog:not([open]), details:not([open])")) inView.add(box.dataset.text);
    let state = !draft && typedIn.has(box.id) ? "Saved" : "";
    if (draft && isWaiting()) state = "Not saved yet. It is kept on this device, and sent as soon as it can be.";
    const troubled = draft?.clash || draft?.refusal;
    const outcome = box.closest(".autosave").querySelector(".outcome");
    const fresh = fill(outcome, troubled ? problemWith(box.dataset.text, draft, false) : make("span", {}, state));
    if (fresh && troubled && typedIn.has(box.id)) outcome.scrollIntoView({ block: "center" });
  }
  const troubled = drafts.all().filter(([, draft]) => draft.clash || draft.refusal);
  const apart = troubled.filter(([address]) => !inView.has(address));
  listTexts(drafts.all().length, troubled.length, apart.map(([address, draft]) => problemWith(address, draft, true)));
}

document.addEventListener("arriving", ({ detail: root }) => {
  for (const each of root.querySelectorAll("[data-text], [data-text-of]")) {
    const id = each.dataset.textOf ?? each.id;
    saved.set(id, each.defaultValue ?? each.value);
    heard.add(id);
  }
  changed();
});
document.addEventListener("shelved", draw);
for (const name of ["close", "toggle"]) document.addEventListener(name, changed, true);
new MutationObserver(changed).observe(document.getElementById("page") ?? document.body, { childList: true, subtree: true });

document.addEventListener("change", ({ target }) => target.dataset.text && save(target.dataset.text));
document.addEventListener("visibilitychange", saveAll);
setInterval(() => document.activeElement.dataset.text || saveAll(), 5000); // what a closed tab left
setTimeout(saveAll);
