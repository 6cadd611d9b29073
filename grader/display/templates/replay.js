// It only shows what Python worked out. Every text goes in as text.
document.querySelectorAll(".replay[data-script]").forEach((root) => {
  const { moments, turns, opening } = JSON.parse(root.dataset.script);
  delete root.dataset.script;
  const one = (selector) => root.querySelector(selector);
  const all = (selector) => [...root.querySelectorAll(selector)];
  const [slider, stride, play] = [one("input"), one("select"), one("[data-do=play]")];
  const last = moments.length - 1;
  const SHAPES = "●■▲◆★▼✚◐";
  const holders = moments.flatMap((moment) => moment[5]).filter((change) => change[3].length);
  const marked = [...new Set(holders.map((change) => change[1]))];
  let timer = null;

  function element(tag, text, className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
  }

  function mark(name, node) {
    const index = marked.indexOf(name);
    node.textContent = index < 0 ? "" : SHAPES[index % SHAPES.length];
    node.style.color = node.style.fill = `var(--c${(index + (index >> 3)) % 4})`;
    return node;
  }

  function callsAt(now) {
    const calls = [];
    moments.slice(0, now + 1).forEach(([, , name, depth, enters, changes], time) => {
      if (enters || !calls[depth]) calls[depth] = { name, variables: new Map() };
      calls.length = depth + 1;
      for (const [level, variable, text, nodes] of changes) {
        if (text === null) calls[level].variables.delete(variable);
        else calls[level].variables.set(variable, { text, nodes, time });
      }
    });
    // The recording follows the outermost calls, and the one that is running.
    return calls.filter((call, depth) => depth < 3 || depth === calls.length - 1);
  }

  function showVariables(calls, now) {
    one(".variables").replaceChildren(...calls.flatMap((call) => [
      element("div", `in ${call.name}`, "call"),
      ...[...call.variables].map(([name, { text, time }]) => {
        const row = element("div", `${name} = ${text}`, time === now ? "changed" : "");
        row.prepend(mark(name, element("b", "")));
        return row;
      }),
    ]));
    scrollTo(one(".changed"), one(".variables"));
  }

  function showNodes(calls, taken) {
    const variables = calls.flatMap((call) => [...call.variables]);
    for (const node of all(".node")) {
      const holding = variables.filter(([, { nodes }]) => nodes.includes(node.dataset.node));
      const names = [...new Set(holding.map(([name]) => name))];
      node.dataset.heldBy = names.join(" ");
      node.classList.toggle("current", node.dataset.node === taken);
      const shape = () => document.createElementNS(node.namespaceURI, "tspan");
      node.querySelector(".marks").replaceChildren(...names.map((name) => mark(name, shape())));
    }
  }

  function scrollTo(row, pane) {
    if (row) pane.scrollTop = row.offsetTop + (row.offsetHeight - pane.clientHeight) / 2;
  }

  function showLine(file, line, isOpening) {
    one(".now")?.classList.remove("now");
    for (const source of all("[data-file]")) {
      source.hidden = source.dataset.file !== file;
      const row = source.hidden ? null : source.children[line - 1];
      row?.classList.add("now");
      if (row) scrollTo((isOpening && source.querySelector(".at-fault")) || row, source.parentNode);
    }
  }

  function show(time) {
    slider.value = time;
    const now = Number(slider.value);
    const [file, line, name, , , , remark] = moments[now];
    const turn = turns.findLastIndex(([begins]) => begins <= now);
    const calls = callsAt(now);
    const taken = turns[turn]?.[2];
    one(".status").textContent = [
      turn < 0 ? "Before the first turn." : `Turn ${turn + 1} of ${turns.length}${taken && file ? `: ${taken}` : ""}.`,
      file && `▸ Line ${line} of ${file.split("/").pop()} has just run.`,
      remark && `${name} ${remark}.`,
    ].filter(Boolean).join(" ");
    showLine(file, line, now === opening);
    showVariables(calls, now);
    showNodes(calls, taken);
  }

  /** The site's editor listens, and moves to the same line. */
  function go(time) {
    show(time);
    const [file, line] = moments[slider.value];
    const text = one(".now span")?.firstChild?.textContent ?? "";
    root.dispatchEvent(new CustomEvent("replayed", { bubbles: true, detail: { file, line, text } }));
  }

  function next(way) {
    const now = Number(slider.value);
    const stops = [0, ...turns.map(([, ends]) => ends), last];
    if (stride.value === "line") return now + way;
    return (way > 0 ? stops.find((stop) => stop > now) : stops.findLast((stop) => stop < now)) ?? now;
  }

  function jump(time) {
    timer = clearInterval(timer);
    play.textContent = "Play";
    go(time);
  }

  const actions = {
    back: () => jump(next(-1)),
    step: () => jump(next(1)),
    opening: () => jump(opening),
    play() {
      if (timer) return jump(slider.value);
      if (Number(slider.value) === last) show(0);
      play.textContent = "Pause";
      const tick = () => (next(1) >= last ? jump(last) : go(next(1)));
      timer = setInterval(tick, stride.value === "line" ? 200 : 900);
    },
  };
  const keys = { " ": actions.play, ArrowLeft: actions.back, ArrowRight: actions.step, Home: () => jump(0), End: () => jump(last) };
  if (last < 0) return;
  for (const button of all("button")) button.onclick = actions[button.dataset.do];
  slider.oninput = () => jump(slider.value);
  stride.onchange = () => root.focus({ preventScroll: true }); // Or the arrow keys choose again.
  const listener = root.parentNode === document.body ? document : root;
  listener.onkeydown = (event) => {
    if (!keys[event.key] || event.target.closest("summary, button") && event.key === " ") return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  };
  slider.max = last;
  show(opening);
  requestAnimationFrame(() => show(slider.value)); // A notebook lays it out only now.
});
