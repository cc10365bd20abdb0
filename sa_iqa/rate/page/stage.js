// The images on the screen: loading them ahead, and showing them at full size.

import { $, element, request } from "./shared.js";

const KEPT = 12;
const loaded = new Map();
const stage = $("stage");
const panes = () => [...stage.querySelectorAll(".pane")];
let shown = null;
let loadingAhead = Promise.resolve();

async function fetchImage(item, place, size) {
  const response = await request(`image/${item.id}/${place}?size=${size}`);
  const address = URL.createObjectURL(await response.blob());
  const image = element("img", { src: address, alt: item.names[place], draggable: false });
  const [width, height] = response.headers.get("X-Size").split(" ");
  image.style.setProperty("--width", `${width}px`);
  image.style.setProperty("--height", `${height}px`);
  await image.decode().finally(() => URL.revokeObjectURL(address));
  return image;
}

export function load(item) {
  const images = loaded.get(item.id) ?? Promise.all(item.names.map((_, place) => fetchImage(item, place, "screen")));
  images.catch(() => loaded.get(item.id) === images && loaded.delete(item.id));
  loaded.delete(item.id);
  loaded.set(item.id, images);
  if (loaded.size > KEPT) loaded.delete(loaded.keys().next().value);
  return images;
}

// One item at a time, which leaves the browser a connection for the next answer.
export function loadAhead(items) {
  for (const item of items) loadingAhead = loadingAhead.then(() => load(item)).catch(() => {});
}

export function show(item, images, captions) {
  if (shown?.id === item.id) return;
  shown = item;
  const figures = images.map((image, place) => {
    const caption = captions[place] ? [element("figcaption", {}, captions[place])] : [];
    return element("figure", {}, element("div", { className: "pane" }, image), ...caption);
  });
  stage.replaceChildren(...figures);
  stage.dataset.item = item.id;
  zoom(false);
  scrollTo(0, 0); // In a narrow window the panel lies below.
}

export const isZoomed = () => stage.classList.contains("zoomed");

// The point to zoom in on is given as shares of the width and the height.
export function zoom(on, x = 0.5, y = 0.5) {
  stage.classList.toggle("zoomed", on);
  $("zoom").setAttribute("aria-pressed", on);
  if (!on) return;
  panes().forEach(async (pane, place) => {
    pane.scrollTo(x * pane.scrollWidth - pane.clientWidth / 2, y * pane.scrollHeight - pane.clientHeight / 2);
    if (pane.dataset.size) return;
    pane.dataset.size = "loading";
    try {
      pane.firstChild.replaceWith(await fetchImage(shown, place, "full"));
      pane.dataset.size = "full";
    } catch {
      delete pane.dataset.size; // The page's next poll says what is wrong.
    }
  });
}

export function pan(x, y) {
  for (const pane of panes()) pane.scrollBy(x, y);
}

let dragged = 0;
stage.addEventListener("pointerdown", () => (dragged = 0));
stage.addEventListener("pointermove", (event) => {
  if (!event.buttons || !isZoomed() || event.pointerType !== "mouse" || event.target.tagName !== "IMG") return;
  dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
  pan(-event.movementX, -event.movementY);
});
stage.addEventListener("click", ({ target, offsetX, offsetY }) => {
  if (target.tagName !== "IMG" || dragged > 4) return;
  const scale = Math.min(target.width / target.naturalWidth, target.height / target.naturalHeight);
  const x = 0.5 + (offsetX - target.width / 2) / (scale * target.naturalWidth);
  const y = 0.5 + (offsetY - target.height / 2) / (scale * target.naturalHeight);
  zoom(!isZoomed(), x, y);
});
