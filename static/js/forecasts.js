// Asks for the forecast of a planned fight that the page shows. The server names one at a time.

import { post } from "./outbox.js";

const SETTLE = 1200; // ms, so that a run of taps on a force leads to one forecast
let asked, timer;

function look() {
  const address = document.hidden ? undefined : document.querySelector("[data-forecast]")?.dataset.forecast;
  if (address === asked) return;
  asked = address;
  clearTimeout(timer);
  if (address) timer = setTimeout(post, SETTLE, { address, body: "", label: "A forecast", waits: true });
}

look();
new MutationObserver(look).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-forecast"] });
document.addEventListener("visibilitychange", look);
