// A text without the parts that only its keepers read.
export function forTheTable(written) {
  if (!("forTheTable" in written.dataset)) return written;
  const cut = document.createElement("div");
  cut.className = "written for-the-table";
  cut.innerHTML = written.dataset.forTheTable;
  return cut;
}

// The choice stays until the next one. A phone may lay the pages out after `afterprint`, so undoing it
// there would put the GM's secrets on a handout.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-print]");
  if (!button) return;
  document.documentElement.toggleAttribute("data-handout", button.dataset.print === "handout");
  for (const old of document.querySelectorAll(".for-the-table")) old.remove();
  for (const written of document.querySelectorAll("[data-for-the-table]")) written.after(forTheTable(written));
  button.closest("dialog")?.close();
  // A picture that has not been scrolled to has not been fetched, and would print as a blank.
  const late = [...document.querySelectorAll("main img")].filter((each) => !each.complete);
  if (late.length) await Promise.allSettled(late.map((each) => Object.assign(each, { loading: "eager" }).decode()));
  print();
});
