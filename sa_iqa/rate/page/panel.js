// Beside the image: how well the model has learned, how far the raters agree, and what was passed over.

import { $, element, number, quiet, spoken } from "./shared.js";

const WORTH_MORE = 0.02; // A smaller gain from twice the answers is not worth giving them.
const drawn = new Map();

// Drawing again only after a change keeps the user's selection and place.
export function whenChanged(id, data, draw) {
  const text = JSON.stringify(data);
  if (drawn.get(id) !== text) $(id).replaceChildren(...draw());
  drawn.set(id, text);
}

export function showStatus(study, status) {
  const { learning, saving, rated } = status;
  const estimates = learning?.estimates ?? {};
  const missing = study.fewest - rated;
  whenChanged("estimates", [estimates, Math.max(0, missing)], () => {
    const names = Object.keys(estimates);
    if (names.length) return names.map((name) => estimate(study, name, estimates[name]));
    if (!learning) return [quiet("Learning while you rate is turned off.")];
    const wait = missing > 0 ? `After ${missing} more` : "Soon";
    return [element("p", {}, `${wait}, you will see here how well a model can predict the answers.`)];
  });
  $("learning").textContent = learning?.error ?? (learning?.doing ? `${learning.doing}…` : learning ? "Up to date." : "");
  $("learning").classList.toggle("warning", Boolean(learning?.error));

  $("save").disabled = missing > 0 || Boolean(saving.doing);
  $("saved").hidden = !saving.model;
  whenChanged("saving", [saving.doing, saving.error, saving.model], () => [savingText(saving)]);
  $("saving").classList.toggle("warning", Boolean(saving.error));
  whenChanged("score-command", saving.command, () => [saving.command ?? ""]);
  whenChanged("train-command", status.command, () => [status.command]);

  const raters = Object.keys(status.raters);
  whenChanged("known-raters", raters, () => raters.map((value) => element("option", { value })));
  whenChanged("agreement", [status.raters, status.agreement], () => (raters.length > 1 ? agreement(study, status) : []));
  $("bad").hidden = !status.passed_over.length;
  whenChanged("passed-over", status.passed_over, () =>
    status.passed_over.map((text) => element("li", { className: "quiet warning" }, text)),
  );
}

function savingText({ doing, error, model, report, warnings }) {
  if (error) return `${model ? "Saved, but the ranking stopped." : "Not saved."} ${error}`;
  if (model) return [`Saved in ${model}. Its report is ${report}.`, ...warnings].join("\n");
  return doing ? `Training takes a few minutes, and you can go on rating.\n${doing}` : "";
}

function estimate(study, name, found) {
  const { value, interval, doubled, n } = found;
  const format = (figure) => (study.pairs ? `${Math.round(100 * figure)}%` : figure.toFixed(2));
  const chance = study.pairs ? 0.5 : 0;
  const box = element("div", { className: "estimate" }, element("p", {}, `Agreement on ${spoken(name)}`));
  if (value === null) {
    box.append(quiet(study.pairs ? "All the answers are ties so far." : "All the ratings are the same so far."));
    return box;
  }
  const range = interval ? `${format(interval[0])} to ${format(interval[1])}` : "";
  let advice = "More answers will show whether they still help.";
  if (!interval || interval[0] <= chance) advice = "This could still be chance. Keep rating.";
  else if (doubled !== null && doubled - value >= WORTH_MORE)
    advice = `More still help. With ${number(2 * n)}, expect about ${format(doubled)}.`;
  else if (doubled !== null) advice = "It is levelling off, so more would add little.";
  const meaning = study.pairs
    ? `The share of ${number(n)} pairs that it orders as rated, each unseen, with a 95% interval.`
    : `Its rank correlation (SRCC) with ${number(n)} ratings, each unseen, with a 95% interval. 1 is perfect.`;
  const figure = element("p", { className: "figure" }, element("b", {}, format(value)), range);
  box.append(figure, ...(found.curve.length > 1 ? [curve(found, chance)] : []), element("p", {}, advice), quiet(meaning));
  return box;
}

function curve({ curve: points, doubled, value }, chance) {
  const shape = (tag, attributes, ...children) => {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, each] of Object.entries(attributes)) made.setAttribute(name, each);
    made.append(...children);
    return made;
  };
  const last = points.at(-1)[0];
  const lowest = Math.min(chance, ...points.map(([, figure]) => figure));
  const x = (labels) => 4 + (260 * labels) / (doubled === null ? last : 2 * last);
  const y = (figure) => 60 - (56 * (figure - lowest)) / (1 - lowest);
  const line = (kind, each) => shape("polyline", { class: kind, points: each.map(([a, b]) => `${x(a)},${y(b)}`).join(" ") });
  return shape(
    "svg",
    { viewBox: "0 0 268 76", role: "img", "aria-label": "The agreement by the number of answers" },
    shape("line", { class: "chance", x1: 0, x2: 268, y1: y(chance), y2: y(chance) }),
    shape("text", { x: 0, y: 74 }, "fewer answers"),
    shape("text", { x: 268, y: 74, "text-anchor": "end" }, doubled === null ? "now" : "twice as many"),
    line("curve", points),
    ...(doubled === null ? [] : [line("ahead", [[last, value], [2 * last, doubled]])]),
    ...points.map(([labels, figure]) => shape("circle", { cx: x(labels), cy: y(figure), r: 3 })),
  );
}

function agreement(study, status) {
  const found = study.dimensions.map((name) => status.agreement[name]);
  const format = (alpha) => (typeof alpha === "number" ? alpha.toFixed(2) : "–");
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  const rows = Object.entries(status.raters).map(([name, count]) =>
    row("td", [name, number(count), ...found.map((each) => format(each.raters[name]))]),
  );
  const shared = Math.min(...found.map((each) => each.shared));
  return [
    element(
      "table",
      {},
      row("th", ["", "rated", ...study.dimensions.map(spoken)]),
      ...rows,
      row("td", ["in common", number(shared), ...found.map((each) => format(each.alpha))]),
    ),
    quiet("Agreement with the others, as Krippendorff’s alpha: 1 is perfect, and 0 is chance."),
  ];
}
