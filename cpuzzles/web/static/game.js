// The page knows no rules: it sends each move to Python, and draws the view that comes back.

const HOLD_MS = 400;
const PATIENCE_MS = 700;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SPOKEN = { flag: "flagged", wrong: "wrongly flagged", exploded: "exploded mine", 0: "empty" };

const byId = (id) => document.getElementById(id);
const board = byId("board");
const form = byId("settings");
const isPressed = (id) => byId(id).getAttribute("aria-pressed") === "true";
const say = (text) => (byId("message").textContent = text);

let key = null;
let cells = [];
let cursor = null;
let clock = { seconds: 0, since: null };

// Requests go one at a time, so that quick clicks arrive in the order they were made.
let queue = Promise.resolve();
let waiting = 0;

function send(pathOf, body, onReply) {
  board.setAttribute("aria-busy", String(++waiting > 0));
  queue = queue.then(async () => {
    const slow = setTimeout(() => say("Working…"), PATIENCE_MS);
    try {
      const response = await fetch(pathOf(), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ ...body, heat: isPressed("heat") }),
      });
      const reply = await response.json();
      if (response.ok) onReply(reply);
      else say(`${reply.error[0].toUpperCase()}${reply.error.slice(1)}`);
    } catch {
      say("The game's server has stopped. Run `cpuzzles play minesweeper` again.");
    } finally {
      clearTimeout(slow);
      board.setAttribute("aria-busy", String(--waiting > 0));
    }
  });
}

const ask = (action, body, onReply) => send(() => `/games/${key}/${action}`, body, onReply);

function newGame() {
  const { height, width, mines, no_guess } = form.elements;
  const plan = { height: height.value, width: width.value, mines: mines.value, no_guess: no_guess.checked };
  send(() => "/games", plan, (view) => {
    key = view.key;
    lay(view.cells);
    draw(view);
    moveCursor(cells[0][0]);
  });
}

function lay(rows) {
  cells = rows.map((row, r) => row.map((_, c) => {
    const cell = document.createElement("div");
    cell.setAttribute("role", "gridcell");
    cell.tabIndex = -1;
    cell.title = `r${r + 1}c${c + 1}`;
    cell.place = { row: r, column: c };
    return cell;
  }));
  board.replaceChildren(...cells.map((row) => {
    const line = document.createElement("div");
    line.setAttribute("role", "row");
    line.append(...row);
    return line;
  }));
}

function draw(view) {
  view.cells.forEach((row, r) => row.forEach((shows, c) => {
    const cell = cells[r][c];
    cell.dataset.shows = shows;
    cell.textContent = /^[1-8]$/.test(shows) ? shows : "";
    cell.className = cell.style.backgroundColor = "";
    cell.setAttribute("aria-label", `${cell.title}: ${SPOKEN[shows] ?? shows}`);
  }));
  for (const [r, c, percent, colour] of view.heat ?? []) {
    cells[r][c].textContent = percent;
    cells[r][c].style.backgroundColor = colour;
    cells[r][c].setAttribute("aria-label", `${cells[r][c].title}: hidden, ${percent}% chance of a mine`);
  }
  board.dataset.state = view.state;
  byId("left").value = view.mines_left;
  clock = { seconds: view.seconds, since: view.state === "playing" ? performance.now() : null };
  tick();
  say({
    ready: view.no_guess ? "Open any cell. This board can be cleared without a guess." : "Open any cell: the first is safe.",
    playing: isPressed("heat") && !view.heat ? "The heat map takes too long to work out here." : "",
    won: `You won, in ${view.seconds.toFixed(1)} seconds.`,
    lost: "That was a mine. Press N for a new game.",
  }[view.state]);
}

function tick() {
  byId("timer").value = Math.floor(clock.seconds + (clock.since === null ? 0 : (performance.now() - clock.since) / 1000));
}

function moveCursor(cell) {
  if (cursor) cursor.tabIndex = -1;
  cursor = cell;
  cursor.tabIndex = 0;
  cursor.focus();
}

function play(cell, flagging) {
  const isOpen = /^\d$/.test(cell.dataset.shows);
  moveCursor(cell);
  ask(isOpen ? "chord" : flagging ? "flag" : "open", cell.place, draw);
}

function hint() {
  ask("hint", {}, ({ text, cell, reasons }) => {
    for (const marked of board.querySelectorAll(".reason, .advised")) marked.className = "";
    for (const [r, c] of reasons) cells[r][c].className = "reason";
    if (cell) {
      moveCursor(cells[cell[0]][cell[1]]);
      cursor.className = "advised";
    }
    say(text);
  });
}

function toggle(id) {
  byId(id).setAttribute("aria-pressed", String(!isPressed(id)));
  if (id === "heat") ask("view", {}, draw);
}

function listenToPointers() {
  let hold = null;
  let held = false;
  let touching = false;
  board.addEventListener("pointerdown", ({ target, pointerType }) => {
    held = false;
    touching = pointerType !== "mouse";
    if (!touching || !target.place) return;
    hold = setTimeout(() => {
      held = true;
      play(target, !isPressed("flagging"));
    }, HOLD_MS);
  });
  for (const name of ["pointerup", "pointercancel"]) board.addEventListener(name, () => clearTimeout(hold));
  board.addEventListener("click", ({ target }) => {
    if (target.place && !held) play(target, isPressed("flagging"));
  });
  board.addEventListener("auxclick", ({ target, button }) => {
    if (target.place && button === 1) ask("chord", target.place, draw);
  });
  board.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (event.target.place && !touching) play(event.target, true); // a long touch raises this too
  });
}

function listenToKeys() {
  const anywhere = { h: hint, p: () => toggle("heat"), n: () => form.requestSubmit() };
  const onBoard = { enter: () => play(cursor, false), " ": () => play(cursor, false), f: () => play(cursor, true) };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
    const name = event.key.toLowerCase();
    const step = event.target.place && STEPS[event.key];
    const action = anywhere[name] ?? (event.target.place && onBoard[name]);
    if (step) moveCursor(cells[cursor.place.row + step[0]]?.[cursor.place.column + step[1]] ?? cursor);
    else if (action) action();
    else return;
    event.preventDefault();
  });
}

async function setUpForm() {
  const settings = await (await fetch("/settings")).json();
  const { level, height, width, mines, no_guess } = form.elements;
  const fields = [height, width, mines];
  const fill = (values) => fields.forEach((field, index) => (field.value = values[index]));
  const nameTheLevel = () => {
    const match = settings.presets.find(([, values]) => values.every((value, index) => value === +fields[index].value));
    level.value = match ? match[0] : "custom";
  };
  level.append(...[...settings.presets.map(([name]) => name), "custom"].map((name) => new Option(name)));
  height.max = width.max = settings.longest_side;
  no_guess.checked = settings.no_guess;
  fill([settings.height, settings.width, settings.mines]);
  nameTheLevel();
  for (const field of fields) field.addEventListener("input", nameTheLevel);
  level.addEventListener("change", () => {
    const preset = settings.presets.find(([name]) => name === level.value);
    if (preset) fill(preset[1]);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    newGame();
  });
}

await setUpForm();
listenToPointers();
listenToKeys();
byId("hint").addEventListener("click", hint);
for (const id of ["flagging", "heat"]) byId(id).addEventListener("click", () => toggle(id));
setInterval(tick, 250);
newGame();
