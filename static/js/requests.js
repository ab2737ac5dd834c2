// Every request that htmx makes: its token and one-time key on the way out, and what its answer
// does to the page. An answer is regions, a dialog, or the plain text of a refusal.

import { closeDialogOf, openDialog, say } from "./dialog.js";
import { morph, parse, update } from "./regions.js";
import { catchUp } from "./stream.js";

const root = document.documentElement;
const DOUBLE_TAP = 300;
const PATIENCE = [4000, 8000, 15000]; // for each try
const keys = new Map(); // by what was sent; kept until it is known to have arrived
let saving = 0;

const token = () => document.cookie.match(/(?:^|; )backchannel_csrf=([^;]+)/)?.[1] ?? "";
const pause = (delay) => new Promise((resume) => setTimeout(resume, delay));

// Unlike crypto.randomUUID, this works over plain HTTP.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");

// Trying again is safe, because the server applies each key once.
async function persist(url, request) {
  for (const [attempt, patience] of PATIENCE.entries()) {
    try {
      request.headers["X-CSRFToken"] = token();
      const response = await fetch(url, { ...request, signal: AbortSignal.timeout(patience) });
      if (response.status !== 403 || request.headers["X-CSRFToken"] === token()) return response;
    } catch (error) {
      if (attempt === PATIENCE.length - 1) throw error;
      await pause(400);
    }
  }
  throw new Error("The token keeps changing");
}

function show(ctx) {
  const { sourceElement: source, response, text } = ctx;
  if (!response.headers.get("Content-Type")?.startsWith("text/html")) return say(text);
  if (response.status >= 500) return say("The server is not answering. Try again.");
  const elements = parse(text);
  const stamp = response.headers.get("Regions-Stamp");
  if (stamp) {
    closeDialogOf(source);
    if (source.matches("[data-clears]")) source.querySelector("input").value = "";
    update(elements, Number(stamp));
    if (!source.closest(".side-log")) document.querySelector(".side-log")?.scrollTo(0, 0);
    if (response.headers.has("Already-Applied")) catchUp();
  } else if (elements[0]?.id === "dialog-body") {
    openDialog(elements[0]);
  } else if (elements[0]?.id === "odds" && source.isConnected) {
    morph(document.getElementById("odds"), elements[0]);
  }
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { request, sourceElement: source } = ctx;
  if (request.method !== "POST") return;
  if (source.matches("[data-newest]")) {
    request.body.set("newest", document.querySelector("#log > .card")?.dataset.order ?? "");
  }
  // Every tap on a plus or a minus counts. Elsewhere the same request twice over is a slip.
  ctx.sent = source.matches("[data-counts], .autosave *") ? newKey() : `${request.action} ${request.body}`;
  if (!keys.has(ctx.sent)) keys.set(ctx.sent, newKey());
  ctx.began = Date.now();
  request.headers["Submission-Key"] = keys.get(ctx.sent);
  ctx.fetch = persist;
  saving++;
  root.dataset.save = "saving";
  say();
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const ownBusiness = ctx.sourceElement.closest(".autosave") && ctx.response.status >= 400;
  if (!ownBusiness && !ctx.hx.redirect) show(ctx);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const answered = ctx.text !== undefined && ctx.response.status < 500;
  if (!ctx.sent) {
    const opening = ctx.request.method === "GET" && !ctx.request.signal.aborted;
    if (opening && ctx.text === undefined) say("No connection to the server.");
    return;
  }
  // A key that may or may not have arrived is kept a while, for the tap that tries again.
  const keep = answered ? ctx.began + DOUBLE_TAP - Date.now() : 60_000;
  const key = ctx.request.headers["Submission-Key"];
  setTimeout(() => keys.get(ctx.sent) === key && keys.delete(ctx.sent), keep);
  if (ctx.text === undefined) say("No connection, so that may not have been saved. Try it again.");
  saving--;
  const failed = !answered || ctx.response.status >= 400;
  if (failed || !saving) root.dataset.save = failed || document.querySelector("[data-refused]") ? "failed" : "saved";
});

// The second tap of a double tap must not land on whatever the first one brought up.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && event.target.closest("button:not([data-counts])")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

// An ordinary form may have waited in its tab while the token changed.
document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field && token()) field.value = token();
});
