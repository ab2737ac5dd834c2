// Reads the Tape aloud. Its button shows only in a browser that can speak.

import { say } from "./dialog.js";
import { forTheTable } from "./print.js";

let playing = null;

function label(text) {
  const words = document.querySelector("#play-tape span");
  if (words) words.textContent = text;
}

function stop() {
  playing = null;
  speechSynthesis.cancel();
  label("Play the Tape");
}

// A sentence at a time, because some browsers cut a long utterance short.
function play(text) {
  const sentences = text.replace(/([.?!])\s+/g, "$1\n").split("\n").filter((each) => each.trim());
  const tape = (playing = sentences.map((each) => new SpeechSynthesisUtterance(each)));
  label("Stop the Tape");
  for (const sentence of tape) {
    sentence.lang = "en-GB";
    sentence.onend = () => playing === tape && sentence === tape.at(-1) && stop();
    sentence.onerror = () => {
      if (playing !== tape) return;
      stop();
      say("This browser could not read the Tape aloud.");
    };
    speechSynthesis.speak(sentence);
  }
}

if (window.speechSynthesis) {
  document.documentElement.dataset.speaks = "";
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#play-tape")) return;
    if (playing) stop();
    else play(forTheTable(document.querySelector("[data-tape] .written")).innerText); // each block ends a line
  });
  addEventListener("pagehide", () => playing && stop());
}
