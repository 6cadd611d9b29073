const [back, play, step, time, clock] = ["back", "play", "step", "time", "clock"]
  .map((id) => document.getElementById(id));
const sections = [...document.querySelectorAll("section")];
const framesOf = (section) => JSON.parse(section.dataset.frames);
const last = Math.max(...sections.map((section) => framesOf(section).length - 1));
let timer = null;

function showWord(word, now, ended) {
  const life = JSON.parse(word.dataset.life);
  const [near, far] = life.found.map((turn) => (turn !== null && turn <= now ? turn : Infinity));
  const turns = life.turns.filter((turn) => turn <= now);
  const early = life.early && turns.length > 0;
  const states = {
    frontier: Math.min(near, far) <= now && !turns.length,
    expanded: turns.length > 0,
    far: far < near,
    met: Math.max(near, far) <= now,
    odd: early || turns.length > 1,
    current: turns.includes(now) && !ended,
  };
  for (const [name, on] of Object.entries(states)) word.classList.toggle(name, on);
  word.querySelector(".turn").textContent = turns[0] ?? "";
  word.querySelector(".badge").textContent = turns.length > 1 ? `×${turns.length}` : early ? "▼" : "";
}

function show(move) {
  time.value = move;
  const now = Number(time.value);
  clock.textContent = `move ${now} of ${last}`;
  for (const section of sections) {
    const frames = framesOf(section);
    const ended = now >= frames.length - 1;
    section.classList.toggle("ended", ended);
    section.querySelector(".status").textContent = frames[Math.min(now, frames.length - 1)];
    for (const word of section.querySelectorAll(".word")) showWord(word, now, ended);
    for (const mark of section.querySelectorAll("[data-turn]")) {
      mark.classList.toggle("later", Number(mark.dataset.turn) > now);
    }
  }
}

function pause() {
  timer = clearInterval(timer);
  play.textContent = "Play";
}

function jump(move) {
  pause();
  show(move);
}

function toggle() {
  if (timer) return pause();
  if (Number(time.value) === last) show(0);
  play.textContent = "Pause";
  timer = setInterval(() => {
    show(Number(time.value) + 1);
    if (Number(time.value) === last) pause();
  }, 700);
}

play.onclick = toggle;
back.onclick = () => jump(Number(time.value) - 1);
step.onclick = () => jump(Number(time.value) + 1);
time.oninput = () => jump(time.value);
const keys = { " ": toggle, ArrowLeft: back.onclick, ArrowRight: step.onclick, Home: () => jump(0), End: () => jump(last) };
document.onkeydown = (event) => {
  const pressesButton = event.key === " " && event.target.tagName === "BUTTON";
  if (!keys[event.key] || pressesButton) return;
  event.preventDefault();
  keys[event.key]();
};
time.max = last;
show(last);
