// Pinch, drag and zoom for a picture's own page. The view is kept in custom properties of the root
// element, where a live update of the page cannot reset it.

const root = document.documentElement;
const stage = document.getElementById("stage");
const MEDIUM = 1600; // pixels; the longest side of the copy that loads first
const SLOP = 8; // pixels that a finger may slide in a tap
const DOUBLE_TAP = 350; // ms
const STEP = 60; // pixels for an arrow key

let zoom = 1; // 1 fits the stage
let middle = { x: 0.5, y: 0.5 }; // the part of the picture at the middle of the stage
let size = { x: 1, y: 1 }; // of the picture on screen
let placing = ""; // the method and address that the next tap sends its spot to

const within = (value, low, high) => Math.min(Math.max(value, low), high);

function draw() {
  const [width, height] = ["width", "height"].map((name) => Number(stage.querySelector("img").getAttribute(name)));
  const room = { x: stage.clientWidth, y: stage.clientHeight };
  const fit = Math.min(room.x / width, room.y / height);
  zoom = within(zoom, 1, Math.max(2, 2 / fit));
  size = { x: width * fit * zoom, y: height * fit * zoom };
  for (const axis of ["x", "y"]) {
    const half = Math.min(0.5, room[axis] / size[axis] / 2);
    middle[axis] = within(middle[axis], half, 1 - half) || 0.5;
    root.style.setProperty(`--size-${axis}`, `${size[axis]}px`);
    root.style.setProperty(`--shift-${axis}`, `${room[axis] / 2 - middle[axis] * size[axis]}px`);
  }
  if (Math.max(size.x, size.y) * devicePixelRatio > MEDIUM) root.dataset.sharp = "";
}

// Where on the screen, measured from the middle of the stage.
function offsetOf({ clientX, clientY }) {
  const box = stage.getBoundingClientRect();
  return { x: clientX - box.left - box.width / 2, y: clientY - box.top - box.height / 2 };
}

const spotAt = (offset) => ({ x: middle.x + offset.x / size.x, y: middle.y + offset.y / size.y });

// Zooms, and carries what was under one point of the screen to another.
function move(factor, from = { x: 0, y: 0 }, to = from) {
  const spot = spotAt(from);
  zoom *= factor;
  draw();
  middle = { x: spot.x - to.x / size.x, y: spot.y - to.y / size.y };
  draw();
}

function startPlacing(request) {
  placing = request;
  root.toggleAttribute("data-placing", Boolean(request));
  if (request) stage.focus();
}

function place({ x, y }) {
  if (x < 0 || x > 1 || y < 0 || y > 1) return;
  const [method, address] = placing.split(" ");
  startPlacing("");
  htmx.ajax(method, `${address}?x=${(x * 100).toFixed(2)}&y=${(y * 100).toFixed(2)}`, { source: stage });
}

const fingers = new Map();
let slid = 0;
let pressed;
let lastTap = { at: -Infinity };

// The middle of the fingers, and how far apart they are.
function grip() {
  const [a, b = a] = fingers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

stage.addEventListener("pointerdown", (event) => {
  if (event.button) return;
  stage.setPointerCapture(event.pointerId);
  fingers.set(event.pointerId, offsetOf(event));
  slid = fingers.size > 1 ? Infinity : 0;
  pressed = event.target.closest("[data-pin]");
});

stage.addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  const before = grip();
  fingers.set(event.pointerId, offsetOf(event));
  const after = grip();
  slid += Math.hypot(after.x - before.x, after.y - before.y);
  move(after.spread / before.spread, before, after);
});

stage.addEventListener("pointercancel", ({ pointerId }) => fingers.delete(pointerId));
stage.addEventListener("pointerup", (event) => {
  if (!fingers.delete(event.pointerId) || slid > SLOP) return;
  const tap = { ...offsetOf(event), at: event.timeStamp };
  const twice = tap.at - lastTap.at < DOUBLE_TAP && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 4 * SLOP;
  lastTap = twice ? { at: -Infinity } : tap;
  if (placing) {
    place(spotAt(tap));
  } else if (pressed) {
    document.getElementById("pins").open = true;
    // After the tap has moved the focus to the stage.
    setTimeout(() => document.querySelector(`[data-find="${pressed.dataset.pin}"]`)?.focus(), 50);
  } else if (twice) {
    move(zoom > 1 ? 1 / zoom : 3, tap);
  }
});

// A pinch on a trackpad comes as the wheel with Ctrl, in small steps.
stage.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    move(Math.exp(-within(pixels, -200, 200) / 400), offsetOf(event));
  },
  { passive: false },
);

const ARROWS = { ArrowLeft: [STEP, 0], ArrowRight: [-STEP, 0], ArrowUp: [0, STEP], ArrowDown: [0, -STEP] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5, 0: 0 };

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("dialog[open], input, textarea, select")) return;
  if (key in ZOOMS) move(ZOOMS[key]);
  else if (key in ARROWS) move(1, undefined, { x: ARROWS[key][0], y: ARROWS[key][1] });
  else if (key === "Enter" && placing && target === stage) place(middle);
  else if (key === "Escape") placing ? startPlacing("") : document.querySelector("[data-leave]").click();
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-zoom], [data-spot], [data-find], [data-leave]");
  const { zoom: factor, spot, find, leave } = control?.dataset ?? {};
  if (factor) move(Number(factor));
  if (spot) startPlacing(spot === placing ? "" : spot);
  if (find) {
    const pin = document.getElementById(`spot-${find}`);
    move(Math.max(1, 3 / zoom));
    middle = { x: parseFloat(pin.getAttribute("x")) / 100, y: parseFloat(pin.getAttribute("y")) / 100 };
    draw();
  }
  // Another picture adds nothing to the history, so closing goes back to where the first was opened.
  const other = event.target.closest("[data-turn], .slip[data-at-once] a");
  if (other) {
    event.preventDefault();
    location.replace(other.href);
  }
  if (leave === "" && history.length > 1 && document.referrer.startsWith(location.origin)) {
    event.preventDefault();
    history.back();
  }
});

new ResizeObserver(draw).observe(stage);
stage.addEventListener("load", draw, true); // the picture may have been swapped for another shape
