// The choice stays until the next one. A phone may lay the pages out after `afterprint`, so undoing it
// there would put the GM's secrets on a handout.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-print]");
  if (!button) return;
  document.documentElement.toggleAttribute("data-handout", button.dataset.print === "handout");
  button.closest("dialog")?.close();
  print();
});
