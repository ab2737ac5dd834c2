// A slip tells of a report or an envelope until this browser has opened it or put it away.

const opened = () => JSON.parse(localStorage.getItem("opened") ?? "[]");

export function showArrivals(root) {
  for (const slip of root.querySelectorAll("[data-arrival]")) slip.hidden = opened().includes(slip.id);
}

function putAway(slip) {
  slip.hidden = true;
  localStorage.setItem("opened", JSON.stringify([...new Set([...opened(), slip.id])].slice(-200)));
}

for (const slip of document.querySelectorAll("[data-arrival]")) {
  if (slip.querySelector("a").pathname === location.pathname) putAway(slip);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-arrival] :is(a, button)")) putAway(target.closest("[data-arrival]"));
});
