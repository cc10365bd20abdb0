// The page's course. It moves on only when the server has said that an answer is on the disk.

import { showStatus } from "./panel.js";
import { showReview } from "./review.js";
import { $, ask, element, number, spoken } from "./shared.js";
import { isZoomed, load, loadAhead, pan, show, zoom } from "./stage.js";

const POLL_MILLISECONDS = 1000;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const study = await ask("study");
const choices = study.pairs
  ? [
      { answer: "a", keys: ["1", "a", "ArrowLeft"], label: "A is better" },
      { answer: "tie", keys: ["2", "t", "ArrowDown"], label: "A tie" },
      { answer: "b", keys: ["3", "b", "ArrowRight"], label: "B is better" },
    ]
  : ["Bad", "Poor", "Fair", "Good", "Excellent"].map((label, at) => ({ answer: at + 1, keys: [`${at + 1}`], label }));
const captions = [...(study.edits ? ["Source"] : []), ...(study.pairs ? ["A", "B"] : study.edits ? ["Result"] : [])];

let rater = sessionStorage.getItem(`rater ${location.pathname}`) ?? study.rater;
let queue = null;
let current = null; // The item on the screen with the dimension that is asked, and whether it is being checked again.
let screen = null;
let history = [];
let status = null;
let busy = Promise.resolve();
let alertPasses = false; // Whether the alert is about the connection, and goes once that is back.
let answersAtSave = null;

const forRater = (path, name = rater) => ask(`${path}?rater=${encodeURIComponent(name)}`);
const note = (text) => ($("note").textContent = text);
const said = (answer) => choices.find((choice) => choice.answer === answer)?.label ?? answer;

function warn(text, passes = false) {
  $("alert").textContent = text;
  $("alert").hidden = !text;
  alertPasses = passes;
}

// Actions run one after another. A failure leaves the screen as it is.
function act(work, failure = "") {
  busy = busy.then(work).catch((error) => warn(`${failure} ${error.message}`.trim(), error.status === 0));
}

// A key that was pressed before an image appeared was not meant for that image.
function actOnShown(work, failure) {
  const seen = screen === "rating" && current.item.id;
  act(() => screen === "rating" && current.item.id === seen && work(), failure);
}

function setScreen(name) {
  screen = name;
  for (const each of ["rating", "finished", "review"]) $(each).hidden = each !== name;
  if (name !== "rating") $("question").textContent = name === "review" ? "What the model learned" : "All done";
}

function setQueue(next) {
  queue = next;
  const skipped = queue.skipped ? `, ${number(queue.skipped)} skipped` : "";
  $("count").textContent = `${number(queue.done)} of ${number(queue.total)}${skipped}`;
  Object.assign($("progress"), { max: queue.total || 1, value: queue.done + queue.skipped });
  $("undo").disabled = $("undo-last").disabled = !history.length && !queue.last;
}

async function present(item, dimension, again = false) {
  $("stage").classList.add("waiting");
  const images = await load(item).finally(() => $("stage").classList.remove("waiting"));
  dimension ??= study.dimensions.find((name) => !Object.hasOwn(item.answers, name));
  current = { item, dimension, again };
  setScreen("rating");
  show(item, images, captions);
  $("prompt").textContent = item.prompt;
  $("prompt").hidden = !item.prompt;
  $("question").replaceChildren(...question(dimension));
  $("dimensions").hidden = study.dimensions.length < 2;
  $("dimensions").replaceChildren(
    ...study.dimensions.map((name) => {
      const given = Object.hasOwn(item.answers, name) ? ` ${item.answers[name]}` : "";
      return element("span", { ariaCurrent: name === dimension ? "step" : null }, spoken(name) + given);
    }),
  );
  for (const { button, answer } of choices) button.classList.toggle("given", item.answers[dimension] === answer);
  loadAhead(queue.items);
}

function question(dimension) {
  const name = element("b", {}, spoken(dimension));
  if (!study.pairs) return [study.edits && dimension !== "edit" ? "Rate the edit’s " : "Rate the ", name];
  if (dimension === "preference") return ["Which do you prefer?"];
  return dimension === "edit" ? ["Which is the better ", name, "?"] : ["Which has the better ", name, "?"];
}

async function advance(next) {
  setQueue(next);
  while (queue.items.length) {
    try {
      return await present(queue.items.find(({ id }) => id === current?.item.id) ?? queue.items[0]);
    } catch (error) {
      if (error.status !== 410) throw error;
      note("Passed over an image that cannot be read");
      setQueue(await forRater("queue"));
    }
  }
  current = null;
  setScreen("finished");
  $("finished-text").textContent = `${number(queue.done)} of ${number(queue.total)} are answered, in ${study.table}.`;
  $("unskip").hidden = !queue.skipped;
}

async function answer(given) {
  const { item, dimension, again } = current;
  const before = Object.hasOwn(item.answers, dimension) ? item.answers[dimension] : null;
  let next;
  try {
    next = await ask("answer", { rater, item: item.id, dimension, answer: given, before });
    history.push({ item, dimension, answer: given, before });
    warn("");
    note(`Saved: ${said(given)}, for ${item.names.slice(study.edits ? 1 : 0).join(" and ")}`);
  } catch (error) {
    if (error.status !== 409) throw error;
    warn(`Not changed. ${error.message}`);
    next = await forRater("queue");
  }
  item.answers = { ...item.answers, [dimension]: given };
  if (again) setQueue(next);
  await (again ? openReview() : advance(next)).catch((error) => warn(error.message, true));
}

async function skip() {
  const { item, dimension, again } = current;
  if (again) return openReview();
  const next = await ask("skip", { rater, item: item.id, skipped: true });
  history.push({ item, dimension, skipped: true });
  warn("");
  note(`Skipped ${item.names.at(-1)}`);
  await advance(next);
}

// After a reload the page has no history of its own, and goes back through the rater's rows in the table.
function lastInTable() {
  const item = queue.last;
  const dimension = item && study.dimensions.findLast((name) => Object.hasOwn(item.answers, name));
  return item && { item, dimension, answer: item.answers[dimension], before: null };
}

async function undo() {
  const step = history.at(-1) ?? lastInTable();
  if (!step) return;
  const { item, dimension, before } = step;
  let next;
  try {
    next = await (step.skipped
      ? ask("skip", { rater, item: item.id, skipped: false })
      : ask("answer", { rater, item: item.id, dimension, answer: before, before: step.answer }));
  } catch (error) {
    if (error.status === 409) history.pop();
    throw error;
  }
  history.pop();
  setQueue(next);
  warn("");
  note(step.skipped ? "Took back the skip" : `Took back: ${said(step.answer)}`);
  const answers = { ...item.answers, [dimension]: before };
  if (before == null) delete answers[dimension];
  await present({ ...item, answers }, dimension, before != null);
}

async function openReview() {
  // A poll may come in meanwhile, and its count would claim more than these galleries hold.
  const { saving } = status;
  const galleries = await forRater("review");
  const checkAgain = (item, dimension) => act(() => present(item, dimension, true));
  showReview(study, saving, galleries, checkAgain);
  if (screen === "review") return;
  setScreen("review");
  $("review").focus();
}

async function resume() {
  await advance(await forRater("queue"));
}

function setStatus(next) {
  const wasSaving = status?.saving.doing;
  showStatus(study, (status = next));
  // Someone who has gone on rating meanwhile is not interrupted.
  if (wasSaving && status.saving.model && history.length === answersAtSave) act(openReview);
}

async function save() {
  answersAtSave = history.length;
  setStatus(await ask("save", {}));
  $("saving").scrollIntoView({ block: "nearest" });
}

async function poll() {
  try {
    setStatus(await ask("status"));
    if (alertPasses) {
      warn("");
      act(resume);
    } else if (screen === "review") act(() => screen === "review" && openReview());
  } catch (error) {
    if ($("alert").hidden || alertPasses || error.status === 401) warn(error.message, true);
  }
  setTimeout(poll, POLL_MILLISECONDS);
}

const actions = {
  undo: () => screen !== "review" && act(undo, "Not undone."),
  skip: () => actOnShown(skip, "Not skipped."),
  unskip: () => act(async () => advance(await ask("skip", { rater, item: null, skipped: false }))),
  zoom: () => screen === "rating" && zoom(!isZoomed()),
  save: () => $("save").disabled || act(save),
  review: () => status?.saving.model && act(screen === "review" ? resume : openReview),
  back: () => (screen === "rating" && isZoomed() ? zoom(false) : act(current?.again && screen !== "review" ? openReview : resume)),
  name: () => $("rater").select(),
};
const buttons = { "undo-last": "undo", "open-review": "review" };
for (const id of ["undo", "undo-last", "skip", "unskip", "zoom", "save", "open-review", "back"]) {
  $(id).onclick = actions[buttons[id] ?? id];
}
for (const choice of choices) {
  const onclick = () => actOnShown(() => answer(choice.answer), "Not saved.");
  choice.button = element("button", { onclick }, element("kbd", {}, choice.keys[0]), choice.label);
}
$("answers").append(...choices.map(({ button }) => button));

document.addEventListener("keydown", (event) => {
  if (event.target === $("rater")) {
    if (event.key === "Escape") $("rater").value = rater;
    if (event.key === "Escape" || event.key === "Enter") {
      $("rater").blur();
      scrollTo(0, 0);
    }
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // On a French keyboard the top row gives digits only with Shift.
  const key = event.code.match(/^Digit(\d)$/)?.[1] ?? (event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (screen === "rating" && isZoomed() && key in ARROWS) {
    pan(...ARROWS[key].map((step) => 80 * step));
    return event.preventDefault();
  }
  const choice = screen === "rating" && choices.find(({ keys }) => keys.includes(key));
  const { undo, skip, unskip, zoom, save, review, back, name } = actions;
  const keys = { u: undo, Backspace: undo, s: screen === "finished" ? unskip : skip, z: zoom, m: save, r: review };
  const action = choice ? choice.button.onclick : { ...keys, n: name, Escape: back }[key];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action(); // A key that is held down would rate images that nobody looks at.
});

$("rater").value = rater;
$("rater").onblur = () => {
  const name = $("rater").value.trim() || rater;
  act(async () => {
    $("rater").value = rater;
    if (name === rater) return;
    const next = await forRater("queue", name);
    [rater, history, current] = [next.rater, [], null];
    sessionStorage.setItem(`rater ${location.pathname}`, ($("rater").value = rater));
    note(`Rating as ${rater}`);
    await advance(next);
  });
};
// Another tab may have gone on meanwhile.
addEventListener("focus", () => act(() => screen !== "review" && !current?.again && resume()));

act(resume);
busy.then(poll); // The first poll starts the model, which would hold up the first image.
