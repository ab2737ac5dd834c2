// Keeps the screen on during a fight. Browsers offer this only over HTTPS and on localhost.

let asked = null;

function follow() {
  const wanted = !document.hidden && document.querySelector("[data-awake]");
  if (wanted) {
    asked ??= navigator.wakeLock.request("screen").catch(() => null); // refused on a low battery
  } else {
    asked?.then((lock) => lock?.release());
    asked = null;
  }
}

if (navigator.wakeLock) {
  new MutationObserver(follow).observe(document.body, { childList: true, subtree: true });
  document.addEventListener("visibilitychange", follow); // hiding the page ends the lock
  follow();
}
