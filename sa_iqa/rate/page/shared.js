// Requests and elements. Text only ever becomes a text node, so no name or prompt is read as HTML.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const quiet = (text) => element("p", { className: "quiet" }, text);
export const spoken = (dimension) => dimension.replaceAll("_", " ");
export const number = (count) => count.toLocaleString("en");

export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function request(path, body) {
  const posted = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, body ? posted : {}).catch(() => {
    throw new Refusal(0, "The server has stopped. Run the same command again, and open the address that it prints.");
  });
  if (response.ok) return response;
  const { error, detail } = await response.json().catch(() => ({}));
  throw new Refusal(response.status, error ?? detail?.[0]?.msg ?? `The server answered ${response.status}.`);
}

export const ask = async (path, body) => (await request(path, body)).json();
