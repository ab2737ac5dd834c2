// Loaded before the first paint, so that a dark room never gets a white flash.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const ofSystem = () => (system.matches ? "dark" : "light");
  const show = () => (root.dataset.theme = localStorage.getItem("theme") ?? ofSystem());

  system.addEventListener("change", show);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("[data-theme-switch]")) return;
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    if (other === ofSystem()) localStorage.removeItem("theme");
    else localStorage.setItem("theme", other);
    show();
  });
  show();
}
