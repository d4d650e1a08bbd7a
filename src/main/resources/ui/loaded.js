import { reason } from "./api.js";
import { fill, h, notice } from "./dom.js";

/** A part of the page that shows the answer to its latest request, or why there is none. */
export class Loaded {
  element = h("div");
  #latest = 0;

  /** @param {string} subject such as "The properties" */
  constructor(subject) {
    this.subject = subject;
  }

  /**
   * The old content stays, dimmed, until the answer arrives.
   * @template T
   * @param {Promise<T>} answer
   * @param {(value: T) => import("./dom.js").Child[]} render
   */
  async show(answer, render) {
    const request = ++this.#latest;
    if (!this.element.hasChildNodes()) fill(this.element, notice("quiet", "Loading…"));
    this.element.setAttribute("aria-busy", "true");
    const children = await answer.then(
      (value) => () => render(value),
      (error) => () => [notice("error", `${this.subject} cannot be read: ${reason(error)}.`)],
    );
    if (request !== this.#latest) return;
    this.element.removeAttribute("aria-busy");
    this.element.replaceChildren(...h("div", {}, ...children()).childNodes);
  }

  clear() {
    this.#latest++;
    this.element.removeAttribute("aria-busy");
    this.element.replaceChildren();
  }
}
