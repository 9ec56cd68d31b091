// Keys, clicks and word from other tabs, and the start.

const COMMAND_KEYS = {
  enter: "accept",
  a: "accept",
  1: "pick1",
  2: "pick2",
  3: "pick3",
  t: "take",
  n: "next",
  p: "previous",
  m: "move",
  g: "group",
  u: "ungroup",
  j: "merge",
  d: "split",
  x: "never",
  o: "order",
  r: "rename",
  f2: "rename",
  z: "undo",
  y: "redo",
  s: "save",
  "/": "find",
  "?": "help",
  escape: "dismiss",
  "ctrl+z": "undo",
  "ctrl+y": "redo",
  "ctrl+shift+z": "redo",
  "ctrl+s": "save",
  "alt+arrowup": "earlier",
  "alt+arrowdown": "later",
  "shift+home": "first",
  "shift+end": "last",
};
const WALKING_KEYS = {
  " ": (walker) => walker.toggleMark(),
  "ctrl+a": () => desk.hasList && desk.list.tickAll(),
  arrowup: (walker) => walker.step(-1),
  arrowdown: (walker) => walker.step(1),
  "shift+arrowup": (walker) => walker.step(-1, { marking: true }),
  "shift+arrowdown": (walker) => walker.step(1, { marking: true }),
  arrowleft: (walker) => (desk.behind ? desk.back() : walker.outward()),
  arrowright: (walker) => walker.inward(),
  pageup: (walker) => walker.step(-10),
  pagedown: (walker) => walker.step(10),
  home: (walker) => walker.step(-Infinity),
  end: (walker) => walker.step(Infinity),
};
// A key that is held down, or a second click, repeats only these: the others would decide something unseen.
const REPEATABLE = ["earlier", "later", "undo", "redo", "next", "previous", "toggleTree"];

/** Takes up what another tab has done. Returns whether what is on show may have changed. */
function catchUp() {
  const hasChanged = edits.catchUp();
  if (!hasChanged && !edits.isOutdated) return false;
  for (const dialog of document.querySelectorAll("#picker, #namer, #help")) dialog.close();
  if (edits.isOutdated) {
    const text =
      "The review was written again, and another tab has taken your work over. Go on there, or reload.";
    tell("This tab is out of date", make("p", {}, text), {
      button: "Reload",
      onClose: () => location.reload(),
    });
  } else {
    Object.assign(desk, { offer: null, behind: null });
    desk.refresh();
    say("Brought up to date with your work in another tab.");
  }
  return true;
}

/** A button that was pressed from the keyboard keeps the focus, so that Enter does the same again. */
function run(command, button, keepsFocus) {
  const holder = button?.closest("#panel, #actions");
  if (!keepsFocus) desk.focus();
  commands[command](button);
  if (keepsFocus && !button.isConnected) holder?.querySelector(`[data-command="${command}"]`)?.focus();
  if (document.activeElement === document.body) desk.focus();
}

// The browser's word of a change may come late, so each key and click looks first, and is dropped if there was one.
for (const type of ["keydown", "click", "drop"]) {
  const guard = (event) => {
    if (event.target.closest?.("#notice") || !catchUp()) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener(type, guard, true);
}
addEventListener("storage", catchUp);

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isForControl = (key === "enter" || key === " ") && event.target.matches("button, a, input");
  if (isForControl && event.repeat && !event.target.matches("input")) event.preventDefault();
  if (isForControl || event.target.closest("dialog") || document.querySelector("dialog[open]")) return;
  const held = (event.ctrlKey || event.metaKey ? "ctrl+" : "") + (event.altKey ? "alt+" : "");
  // Some keyboards need Shift for the digits and for `/`.
  const names = [...(event.shiftKey ? [`${held}shift+${key}`] : []), held + key];
  const name = names.find((one) => one in COMMAND_KEYS || one in WALKING_KEYS);
  if (!name) return;
  event.preventDefault();
  if (name in WALKING_KEYS) {
    const { walker } = desk;
    walker.focus();
    WALKING_KEYS[name](walker);
  } else if (!event.repeat || REPEATABLE.includes(COMMAND_KEYS[name])) {
    run(COMMAND_KEYS[name]);
  }
});

document.addEventListener("click", (event) => {
  event.target.closest("[data-close]")?.closest("dialog").close();
  const button = event.target.closest("[data-command]");
  const command = button?.dataset.command;
  if (!button) return;
  if (event.detail > 1 && !REPEATABLE.includes(command)) desk.focus();
  // After a click with the mouse, Enter should answer the question and not press that button again.
  else run(command, button, !event.detail);
});

addEventListener("beforeunload", (event) => {
  if (!edits.store.isKept && !edits.work.isSaved) event.preventDefault();
});

desk.refresh();
desk.focus();
say(
  (edits.work.edits.length
    ? `Picked up where you left off, with ${counted(edits.work.edits.length, "change")}.`
    : "Nothing on your site changes until you save the lock file.") + (edits.store.isKept ? "" : NOT_KEPT),
);
if (edits.work.leftOut.length) tellLeftOut(edits.work.leftOut, () => edits.forgetLeftOut());
