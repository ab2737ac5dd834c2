// The page's one dialog, and its one notice for refusals that have no field to stand beside.

import { localise } from "./regions.js";

export const dialog = document.getElementById("dialog");
const notice = document.getElementById("notice");
let noticeTimer;

const placeOf = (field) => `${field.form.getAttribute("hx-post")} ${field.name}`;

// The server cannot fill in a file field when it sends a form back.
function keepFiles(body) {
  for (const field of body.querySelectorAll("[type=file]:not([aria-invalid=true])")) {
    const earlier = [...dialog.querySelectorAll("[type=file]")].find((each) => placeOf(each) === placeOf(field));
    if (earlier) field.files = earlier.files;
  }
}

export function openDialog(body) {
  if (dialog.open) keepFiles(body);
  document.getElementById("dialog-body").replaceWith(localise(body));
  htmx.process(body);
  if (!dialog.open) dialog.showModal();
  const wanted = body.querySelector("[aria-invalid=true]") ?? body.querySelector("[autofocus]");
  (wanted ?? body.querySelector("#dialog-title")).focus();
  if (wanted?.type === "number") wanted.select();
  body.querySelector(".error")?.scrollIntoView({ block: "center" });
}

export function closeDialogOf(element) {
  const inside = dialog.contains(element ?? null);
  if (inside) dialog.close();
  return inside;
}

export function say(message) {
  clearTimeout(noticeTimer);
  notice.hidden = !message;
  if (!message) return;
  (dialog.open ? dialog : document.body).append(notice); // a modal dialog covers all else
  notice.textContent = message;
  noticeTimer = setTimeout(say, 10_000);
}

// A drag that began in a field and ended on the backdrop is not a tap on the backdrop.
let pressed;
dialog.addEventListener("pointerdown", ({ target }) => (pressed = target));
dialog.addEventListener("click", ({ target }) => {
  if ((target === dialog && pressed === dialog) || target.closest("[data-close]")) dialog.close();
});
dialog.addEventListener("close", () => document.body.append(notice));
notice.addEventListener("click", () => say());
