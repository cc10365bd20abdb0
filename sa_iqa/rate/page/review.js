// What a saved model has learned. Only an image that has been answered comes with the model's own answer.

import { whenChanged } from "./panel.js";
import { element, number, quiet, spoken } from "./shared.js";

export function showReview(study, saving, galleries, checkAgain) {
  const ranked = saving.ranked < saving.unrated ? `${number(saving.ranked)} ranked so far, of` : "Of";
  const among = saving.unrated ? `${ranked} ${number(saving.unrated)} unrated images.` : "No image is unrated.";
  const focused = document.activeElement.dataset.card;
  whenChanged("galleries", [galleries, among], () =>
    galleries.flatMap(({ dimension, best, worst, doubted }, index) => {
      const name = study.dimensions.length > 1 ? ` on ${spoken(dimension)}` : "";
      const said = (answer) => (typeof answer === "string" && answer !== "tie" ? answer.toUpperCase() : answer);
      const doubt = (item) => {
        const verdict = `You: ${said(item.answers[dimension])} · model: ${said(item.model)}`;
        const button = card("button", item, element("span", {}, verdict));
        button.onclick = () => checkAgain(item, dimension);
        button.dataset.card = `${dimension}-${item.id}`;
        return button;
      };
      // A judge of edits gives one reward for all of its dimensions.
      const ends = study.edits && index ? [] : [["best", best], ["worst", worst]];
      return [
        ...ends.flatMap(([end, items]) =>
          gallery(end, `Ranked ${end}${study.edits ? "" : name}`, among, items.map((item) => card("div", item))),
        ),
        ...gallery(
          "doubted",
          `Your answers that it disagrees with most${name}`,
          doubted.length ? "Choose one to check it again, by a click or with Tab and Enter." : "There are none so far.",
          doubted.map(doubt),
        ),
      ];
    }),
  );
  if (focused) document.querySelector(`[data-card="${focused}"]`)?.focus({ preventScroll: true });
}

function gallery(kind, title, note, cards) {
  return [element("h2", {}, title), quiet(note), element("div", { className: `gallery ${kind}` }, ...cards)];
}

// The same elements are used again, so that a growing ranking neither flickers nor loads an image twice.
const thumbnails = new Map();

function card(tag, item, ...more) {
  const key = `${tag} ${item.id}`;
  if (!thumbnails.has(key)) thumbnails.set(key, []);
  const copies = thumbnails.get(key);
  let pictures = copies.find((each) => !each.taken);
  if (!pictures) {
    const images = item.names.map((alt, place) => element("img", { alt, src: `image/${item.id}/${place}?size=small` }));
    copies.push((pictures = element("div", {}, ...images)));
  }
  pictures.taken = true;
  queueMicrotask(() => (pictures.taken = false));
  const texts = [item.names.at(-1), item.prompt].filter(Boolean);
  const lines = texts.map((text) => element("span", { className: "quiet", title: text }, text));
  return element(tag, { className: "card" }, pictures, ...more, ...lines);
}
